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

/// At the start of a file whose own parse failed.
struct ParseFailure {
  static constexpr StringLiteral Label = "failure";

  std::string Reason;

  auto operator<=>(const ParseFailure &) const = default;
  void fields(auto &Visit) { Visit("reason", Reason); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_REJECTIONS_H
