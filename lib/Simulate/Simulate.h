//===- Simulate.h - Running a command with a simulated GPU ------*- C++ -*-===//

#ifndef HIPSHIFT_SIMULATE_SIMULATE_H
#define HIPSHIFT_SIMULATE_SIMULATE_H

#include "Core/Target.h"
#include "Simulate/Activity.h"
#include "Simulate/Foreground.h"
#include "Toolchain/Toolchain.h"

namespace hipshift {

struct SimulateOptions {
  Target For; ///< With one GPU.
  // Zero leaves these to the simulator.
  unsigned ComputeUnits = 0;
  uint64_t MemoryBytes = 0;
  unsigned Devices = 0;
  unsigned Threads = 0;
  bool Checks = true;
};

struct Simulation {
  Ending How;
  Activity Ran;
};

/// This changes our own environment.
Expected<Simulation> simulate(const Command &Words, const AmdToolchain &Tools,
                              const SimulateOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_SIMULATE_H
