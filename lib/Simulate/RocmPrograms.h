//===- RocmPrograms.h - hipshift under ROCm's names -------------*- C++ -*-===//

#ifndef HIPSHIFT_SIMULATE_ROCMPROGRAMS_H
#define HIPSHIFT_SIMULATE_ROCMPROGRAMS_H

#include "Simulate/SimulatedRocm.h"

namespace hipshift {

struct RocmProgram {
  StringLiteral Path; ///< Below the root.
  /// A compiler replaces this process, and returns only if it cannot.
  Error (*Run)(const SimulatedRocm &Rocm, ArrayRef<const char *> Args);
};

ArrayRef<RocmProgram> rocmPrograms();

/// If this process was started as one of those, does its work and returns its
/// exit status. \p Args are without the program's name.
std::optional<int> runAsRocmProgram(ArrayRef<const char *> Args);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_ROCMPROGRAMS_H
