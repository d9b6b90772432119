//===- WaveCode.h - A kernel that runs a whole wave at a time ---*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_WAVECODE_H
#define HIPSHIFT_SIM_MACHINE_WAVECODE_H

#include "Sim/Machine/Position.h"

namespace hipshift::sim {

class AccessState;

/// The lanes that one of the host's vectors holds.
constexpr unsigned ChunkLanes = 8;
constexpr unsigned MaxChunkElementBytes = 16;

/// Larger kernels stay on fibers.
constexpr size_t MaxWaveInstructions = 40'000;
constexpr size_t MaxWavePrivateBytes = 32 * 1024;

/// What the code reads of its wave.
struct WaveRegisters {
  const char *Arguments;
  const GroupRegisters *Group;
  /// The local variables of each lane in turn.
  char *Private;
  alignas(32) std::array<uint32_t, MaxLanes> X, Y, Z, Index;
  std::array<Lane *, MaxLanes> Lanes;
};

struct WaveCode {
  /// Runs the lanes W.Ready from W.Resume on. It returns at a barrier, a poll
  /// or a call on fibers, or else at the end, with no lane ready.
  void (*Run)(Wave &W, const WaveRegisters &Registers, char *Frame,
              AccessState &Accesses);
  uint64_t FrameBytes;
  /// Of each lane.
  uint64_t PrivateBytes;
  uint64_t CheckedAccesses;
  /// Whether Run may return before the end.
  uint64_t Suspends;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_WAVECODE_H
