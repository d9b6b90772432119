//===- Constants.h - What must be constant for AMD too ----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_CONSTANTS_H
#define HIPSHIFT_FACTS_RECORDS_CONSTANTS_H

#include "Source/Edit.h"

namespace hipshift {

/// At the `x` of a vector's `v.x` that the compiler must evaluate.
struct ConstantComponent {
  static constexpr StringLiteral Label = "constant-component";

  bool IsRead; ///< Otherwise it may be written.

  auto operator<=>(const ConstantComponent &) const = default;
  void fields(auto &Visit) { Visit("is-read", IsRead); }
};

/// At the name of a const host variable that device code can read only if it is
/// constexpr.
struct HostConstant {
  static constexpr StringLiteral Label = "host-constant";

  /// False for an instance that only the host reads, and that cannot be.
  bool CanBeConstexpr;

  auto operator<=>(const HostConstant &) const = default;
  void fields(auto &Visit) { Visit("can-be-constexpr", CanBeConstexpr); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_CONSTANTS_H
