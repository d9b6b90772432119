//===- Position.h - Where the waves of a workgroup are ----------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_POSITION_H
#define HIPSHIFT_SIM_MACHINE_POSITION_H

#include "Sim/Machine/Lane.h"

namespace hipshift::sim {

constexpr unsigned MaxGroupWaves = MaxGroupThreads / 32;

struct Wave {
  static constexpr uint32_t NoSite = UINT32_MAX;

  /// Live is empty once the wave has ended.
  LaneMask Live, Ready;
  bool IsAtBarrier = false;
  /// Where it waits or last waited. In a library's function, the user's call.
  uint32_t Site = NoSite;

  /// The lanes that are running Callee on fibers.
  LaneMask OnFibers = 0;
  Kernel::Code Callee = nullptr;
  /// Where the kernel's WaveCode goes on. It starts at 0.
  uint32_t Resume = 0;
};

struct Position {
  uint64_t Group;
  std::vector<Wave> Waves;

  bool operator<(const Position &Other) const { return Group < Other.Group; }
};

/// "at FILE:NUMBER".
std::string describeLine(const Kernel &K, LineIndex Line);

/// An indented line for each place at which waves are, each after a line break.
/// Workgroups that are alike share their lines.
std::string describePositions(const Launch &L, ArrayRef<Position> Groups);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_POSITION_H
