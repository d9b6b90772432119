//===- Target.h - The GPUs that can be simulated ----------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_TARGET_H
#define HIPSHIFT_SIM_DEVICE_TARGET_H

#include "Sim/Device/Stop.h"
#include "Targets/Gpu.h"
#include <cstdint>

namespace hipshift::sim {

constexpr unsigned MaxLanes = 64;
constexpr unsigned MaxGroupThreads = 1024;
constexpr unsigned MaxUnitThreads = 2048;
constexpr unsigned MaxPrivateBytes = 128 * 1024;

/// The sizes and speeds of one product.
struct Board {
  /// As HIP counts them: on RDNA, pairs of compute units.
  unsigned ComputeUnits;
  uint64_t MemoryBytes;
  int ClockKHz, MemoryClockKHz, MemoryBusBits, L2Bytes;
};

struct Target : Gpu, Board {
  int Major, Minor;
  /// Of the program's wavefronts: RDNA runs code for 64 lanes too.
  unsigned Lanes;
  bool UsesXnack, UsesSramEcc;

  bool isRDNA() const { return Major >= 10; }
  /// The name with its features, as in gcnArchName.
  std::string id() const;
};

/// The GPU that runs code for a target id, which may be generic. Stops the run
/// if there is none. \p Features are LLVM's, as "+wavefrontsize64,-sramecc".
Target getTarget(StringRef Id, StringRef Features = "");

/// How many workgroups of this size one compute unit holds at a time. Registers
/// never limit it, since none are allocated.
unsigned groupsPerUnit(const Target &T, unsigned Threads, uint64_t LdsBytes);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_TARGET_H
