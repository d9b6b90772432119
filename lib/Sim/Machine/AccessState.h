//===- AccessState.h - The accesses of a wave that need help ----*- C++ -*-===//
//
// Each checked instruction has a window, in which it needs no further check.
// Compiled code compares a chunk's address with that, and asks for help only if
// it lies outside, or the lanes' addresses are not as regular as expected.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_ACCESSSTATE_H
#define HIPSHIFT_SIM_MACHINE_ACCESSSTATE_H

#include "Sim/Machine/WaveCode.h"

namespace hipshift::sim {

constexpr uint64_t MaxWindowAccessBytes = 64;

/// The memory that one instruction was last seen to use, and may use.
struct Window {
  uintptr_t Begin = 0;
  /// How many aligned addresses from Begin on have room for one element, and
  /// for a chunk of them.
  uint64_t LaneStarts = 0, ChunkStarts = 0;
  uint64_t Misses = 0;
};

/// One instruction. A lane's address is Base + Scale * Index.
struct WaveAccess {
  static constexpr uint32_t Unchecked = UINT32_MAX;
  enum IndexType : uint16_t { None, Signed, Unsigned, Long };

  int64_t Scale;
  uint32_t Bytes;
  /// Into Kernel::Accesses.
  uint32_t Check;
  /// Into AccessState::Windows.
  uint32_t Number;
  IndexType Index;
  uint16_t IsWrite;
};

/// Compiled code passes a chunk through Indices and Data.
class AccessState {
public:
  alignas(32) char Indices[ChunkLanes * sizeof(uint64_t)];
  char Data[ChunkLanes * MaxChunkElementBytes];
  Window *Windows;
  /// Of the running wave.
  Lane *Lanes;
};

namespace service {

/// Checks an address outside the access's window, and may move the window.
void admit(AccessState &S, const WaveAccess &A, const char *Address,
           uint64_t Lane);
/// Loads or stores one lane at a time. Active has a bit for each from First on.
void moveChunk(AccessState &S, const WaveAccess &A, char *Base, uint64_t First,
               uint64_t Active);
/// As trackAccess. Indices has an element for each lane of the wave.
void trackWave(AccessState &S, const WaveAccess &A, char *Base,
               const char *Indices, uint64_t Bias, LaneMask Active);

} // namespace service

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_ACCESSSTATE_H
