//===- Release.h - The ROCm release that a program is for -------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_RELEASE_H
#define HIPSHIFT_SIM_DEVICE_RELEASE_H

#include "Sim/Device/Stop.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/VersionTuple.h"

namespace hipshift::sim {

/// HIP's headers leave no version in a program. So this takes the first of: the
/// mark that hipshift's compiler commands put on the functions of \p Code;
/// $HIPSHIFT_SIM_ROCM; the release that the compiler of \p Code belongs to; and
/// 6.4. \p Code is null in a program without device code.
VersionTuple releaseOf(const Module *Code);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_RELEASE_H
