//===- Rejections.h - What Clang does not accept ----------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_REJECTIONS_H
#define HIPSHIFT_FACTS_RECORDS_REJECTIONS_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

/// At a dependent name that lacks its `typename` or `template`.
struct MissingKeyword {
  static constexpr StringLiteral Label = "missing-keyword";

  std::string Keyword;

  auto operator<=>(const MissingKeyword &) const = default;
  void fields(auto &Visit) { Visit("keyword", Keyword); }
};

/// At the unqualified name of a member of a dependent base.
struct InheritedMember {
  static constexpr StringLiteral Label = "inherited-member";

  std::string Qualifier; ///< `this->`, or the derived class's name and `::`.

  auto operator<=>(const InheritedMember &) const = default;
  void fields(auto &Visit) { Visit("qualifier", Qualifier); }
};

/// At the `.` or `->` through which a constant expression names a static
/// member, where the object is not constant.
struct ConstantMember {
  static constexpr StringLiteral Label = "constant-member";

  auto operator<=>(const ConstantMember &) const = default;
  void fields(auto & /*Visit*/) {}
};

/// About a default argument that a template gets after its first declaration.
struct LateDefault {
  static constexpr StringLiteral Label = "late-default";
  enum class Kind {
    Moves,   ///< At the value.
    Arrives, ///< At the parameter of the first declaration.
    Stuck,   ///< At a value that may mean something else there.
  };

  Kind What;
  std::string Value;

  auto operator<=>(const LateDefault &) const = default;
  void fields(auto &Visit) { Visit("what", What)("value", Value); }
};

/// At an error of Clang's that a pragma turns off.
struct Leniency {
  static constexpr StringLiteral Label = "leniency";

  std::string Message;

  auto operator<=>(const Leniency &) const = default;
  void fields(auto &Visit) { Visit("message", Message); }
};

/// At any other error of Clang's that nvcc is known not to give.
struct Rejection {
  static constexpr StringLiteral Label = "rejection";

  std::string Message, Advice;
  /// Whether nvcc too would refuse to instantiate the template around it.
  bool IsInDeadTemplate;

  auto operator<=>(const Rejection &) const = default;
  void fields(auto &Visit) {
    Visit("message", Message)("advice", Advice)("is-in-dead-template",
                                                IsInDeadTemplate);
  }
};

/// At the start of a file whose own parse failed.
struct ParseFailure {
  static constexpr StringLiteral Label = "failure";

  std::string Reason;

  auto operator<=>(const ParseFailure &) const = default;
  void fields(auto &Visit) { Visit("reason", Reason); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_REJECTIONS_H
