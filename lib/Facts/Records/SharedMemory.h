//===- SharedMemory.h - Variables in shared memory --------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_SHAREDMEMORY_H
#define HIPSHIFT_FACTS_RECORDS_SHAREDMEMORY_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

/// At the name of a variable in the GPU's memory whose construction or
/// destruction does something.
struct SharedObject {
  static constexpr StringLiteral Label = "shared-object";

  bool IsShared = true; ///< Otherwise it is a global.

  auto operator<=>(const SharedObject &) const = default;
  void fields(auto &Visit) { Visit("is-shared", IsShared); }
};

/// At a call that sets a kernel's attribute, or a large launch or variable.
struct KernelUse {
  static constexpr StringLiteral Label = "kernel";

  uint64_t SharedBytes; ///< Of the kernel's variables, and of the launch.
  /// The most dynamic bytes that an opt-in can ask for.
  std::optional<int64_t> MostRequested;
  bool IsRequestExact = false;

  auto operator<=>(const KernelUse &) const = default;
  void fields(auto &Visit) {
    Visit("shared-bytes", SharedBytes)("most-requested", MostRequested)(
        "is-request-exact", IsRequestExact);
  }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_SHAREDMEMORY_H
