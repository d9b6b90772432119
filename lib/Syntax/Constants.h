//===- Constants.h - Integer expressions, evaluated on tokens ---*- C++ -*-===//
//
// A name's value may be unknown. So is what is computed from it, unless the
// rest decides: `0 && x` is 0.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_CONSTANTS_H
#define HIPSHIFT_SYNTAX_CONSTANTS_H

#include "Syntax/Directives.h"

namespace hipshift {

/// A value of type int, unsigned, long or unsigned long.
struct Integer {
  int64_t Value = 0;
  bool IsUnsigned = false;
  bool IsLong = false;

  static Integer fromInt(int64_t Value) { return {Value}; }
  bool operator==(const Integer &) const = default;
};

using ValueLookup = llvm::function_ref<std::optional<Integer>(const Token &)>;
using DefinedLookup = llvm::function_ref<std::optional<bool>(StringRef)>;

/// Takes literals, names, C's operators and `defined`. Anything else, a cast
/// for one, makes the result unknown.
std::optional<Integer> evaluate(TokenRange Expression, ValueLookup ValueOf = {},
                                DefinedLookup IsDefined = {});

/// Whether \p B's own test holds. That of an #else always does.
std::optional<bool> evaluateCondition(const Branch &B, ValueLookup ValueOf,
                                      DefinedLookup IsDefined);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_CONSTANTS_H
