//===- Names.h - What a name refers to --------------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_NAMES_H
#define HIPSHIFT_FACTS_RECORDS_NAMES_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

/// At a name that both CUDA and the project could declare.
struct NameUse {
  static constexpr StringLiteral Label = "name";

  bool IsProjects;

  auto operator<=>(const NameUse &) const = default;
  void fields(auto &Visit) { Visit("is-projects", IsProjects); }
};

/// At the name of an intrinsic whose result has the other signedness in HIP.
struct SignUse {
  static constexpr StringLiteral Label = "sign";

  bool CanShow; ///< Whether the code around could tell.

  auto operator<=>(const SignUse &) const = default;
  void fields(auto &Visit) { Visit("can-show", CanShow); }
};

/// At the symbol of an operator that the root overloads. At the overload's
/// `operator` if it has a use that is not plain text of the root.
struct OperatorUse {
  static constexpr StringLiteral Label = "operator";

  /// The `operator` of the root's function that it calls, if it calls one.
  std::optional<Span> Keyword;
  std::vector<Span> Operands;
  bool IsDependent = false;

  auto operator<=>(const OperatorUse &) const = default;
  void fields(auto &Visit) {
    Visit("keyword", Keyword)("operands", Operands)("is-dependent",
                                                    IsDependent);
  }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_NAMES_H
