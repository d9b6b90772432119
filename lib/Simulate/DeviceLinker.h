//===- DeviceLinker.h - Linking device code into bitcode --------*- C++ -*-===//

#ifndef HIPSHIFT_SIMULATE_DEVICELINKER_H
#define HIPSHIFT_SIMULATE_DEVICELINKER_H

#include "Support/LLVM.h"

namespace hipshift {

/// Takes the arguments that Clang gives lld for a GPU's code. Like lld, it
/// refuses symbols that are undefined or defined twice. Unlike lld, it writes
/// bitcode, and so has no code to generate.
Error linkDeviceCode(ArrayRef<const char *> Args);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_DEVICELINKER_H
