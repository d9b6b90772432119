//===- Layout.h - The files of a simulated ROCm -----------------*- C++ -*-===//

#ifndef HIPSHIFT_SIMULATE_LAYOUT_H
#define HIPSHIFT_SIMULATE_LAYOUT_H

#include "Core/Target.h"
#include "Simulate/SimulatedRocm.h"
#include "Toolchain/Toolchain.h"

namespace hipshift {

/// Makes the folder for \p Tools and \p Arch, or brings it up to date. Other
/// runs may be using it, or doing the same. \p Simulator is what findSimulator
/// gives.
Expected<SimulatedRocm> layOutRocm(const AmdToolchain &Tools,
                                   const Architecture &Arch,
                                   StringRef Simulator);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_LAYOUT_H
