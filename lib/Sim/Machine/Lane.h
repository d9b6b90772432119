//===- Lane.h - The state of one GPU thread ---------------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_LANE_H
#define HIPSHIFT_SIM_MACHINE_LANE_H

#include "Sim/Machine/Kernel.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/bit.h"

namespace hipshift::sim {

class Workgroup;

/// What compiled code reads of its workgroup.
struct GroupRegisters {
  Dim3 Id;
  char *Lds;
  const char *Arguments;
  const void *ImplicitArguments;
  const void *DispatchPacket;
};

/// What compiled code reads of its lane.
struct LaneRegisters {
  Dim3 Id;
  /// The position in the wave.
  uint32_t Index;
  const GroupRegisters *Group;
};

struct Lane : LaneRegisters {
  Workgroup *Owner;

  /// Null until the lane first runs.
  char *StackTop;
  char *StackPointer;

  /// Where it waits, and the sites of the calls that led there.
  uint32_t Site;
  std::vector<uint32_t> Calls;
  std::array<uint64_t, 4> Operands;
  uint64_t Result;

  /// The hardware's MODE register, of which the rounding fields matter.
  uint32_t Mode;
  uint64_t Clock;
};

/// One bit for each lane of a wave.
using LaneMask = uint64_t;

template <typename Callback> void forEachLane(LaneMask Mask, Callback Visit) {
  for (; Mask; Mask &= Mask - 1)
    Visit(unsigned(countr_zero(Mask)));
}

/// A value for each lane, at even distances. Lanes may share one.
struct Column {
  char *First;
  size_t Stride;

  uint64_t &operator[](unsigned Position) const {
    return *reinterpret_cast<uint64_t *>(First + Position * Stride);
  }
};

struct ExchangeColumns {
  std::array<Column, std::tuple_size_v<decltype(Lane::Operands)>> Operands;
  Column Results;
};

/// Carries out a cross-lane instruction: sets each active lane's result from
/// the operands of all.
void exchange(const Site &S, const Target &T, const ExchangeColumns &Values,
              LaneMask Active);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_LANE_H
