//===- Compilers.h - hipcc and amdclang++ for the simulator -----*- C++ -*-===//
//
// They leave the work to Clang's own driver, so that dependency files, archives
// and relocatable device code behave as on a machine with a GPU. The driver is
// told to keep device code as bitcode for its linker to optimise, and is given
// a linker that makes no machine code.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIMULATE_COMPILERS_H
#define HIPSHIFT_SIMULATE_COMPILERS_H

#include "Simulate/SimulatedRocm.h"

namespace hipshift {

constexpr StringLiteral DeviceLinkerPath = "libexec/hipshift/lld";

// Each replaces this process with Clang, unless it fails or has only to print.

Error runClang(const SimulatedRocm &Rocm, ArrayRef<const char *> Args);
Error runClangCxx(const SimulatedRocm &Rocm, ArrayRef<const char *> Args);
Error runHipcc(const SimulatedRocm &Rocm, ArrayRef<const char *> Args);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_COMPILERS_H
