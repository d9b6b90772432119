//===- Target.h - The GPUs that can be simulated ----------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_TARGET_H
#define HIPSHIFT_SIM_DEVICE_TARGET_H

#include "Sim/Device/Stop.h"
#include <cstdint>

namespace hipshift::sim {

constexpr unsigned MaxLanes = 64;
constexpr unsigned MaxGroupThreads = 1024;
constexpr unsigned MaxUnitThreads = 2048;
constexpr unsigned MaxLdsBytes = 64 * 1024;
constexpr unsigned MaxPrivateBytes = 128 * 1024;

struct Target {
  StringRef Name;
  /// What the runtime appends to the name in gcnArchName.
  StringRef Features;
  int Major, Minor;
  unsigned Lanes;
  /// As HIP counts them: on RDNA, pairs of compute units.
  unsigned ComputeUnits;
  uint64_t MemoryBytes;
  int ClockKHz, MemoryClockKHz, MemoryBusBits, L2Bytes;

  bool isRDNA() const { return Major >= 10; }
};

/// Stops the run if there is no such target.
Target getTarget(StringRef Name);

/// How many workgroups of this size one compute unit holds at a time. Registers
/// never limit it, since none are allocated.
unsigned groupsPerUnit(const Target &T, unsigned Threads, uint64_t LdsBytes);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_TARGET_H
