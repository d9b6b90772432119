//===- Habits.h - Undefined behaviour that nvcc tolerates -------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_HABITS_H
#define HIPSHIFT_FACTS_RECORDS_HABITS_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

/// At the `}` of a function or lambda that can end without returning its
/// result.
struct MissingReturn {
  static constexpr StringLiteral Label = "missing-return";

  std::string Value; ///< What it could return, or empty.

  auto operator<=>(const MissingReturn &) const = default;
  void fields(auto &Visit) { Visit("value", Value); }
};

/// At the name of a variable of device code that may be passed or returned
/// before it is set.
struct UnsetVariable {
  static constexpr StringLiteral Label = "unset-variable";

  bool CanInitialize; ///< False if a jump may cross its declaration.

  auto operator<=>(const UnsetVariable &) const = default;
  void fields(auto &Visit) { Visit("can-initialize", CanInitialize); }
};

/// At a cast through which device code uses memory as a second type, where the
/// optimiser may reorder the accesses.
struct TypePun {
  static constexpr StringLiteral Label = "type-pun";

  std::string Written, Read;

  auto operator<=>(const TypePun &) const = default;
  void fields(auto &Visit) { Visit("written", Written)("read", Read); }
};

/// At the operator of a shift in device code whose count can reach the width.
struct WideShift {
  static constexpr StringLiteral Label = "wide-shift";

  /// Absent if a macro hides where the operand starts or ends.
  std::optional<Span> Value, Count;

  auto operator<=>(const WideShift &) const = default;
  void fields(auto &Visit) { Visit("value", Value)("count", Count); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_HABITS_H
