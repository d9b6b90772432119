//===- Services.cpp - What compiled kernels call --------------------------===//

#include "Sim/Machine/Services.h"
#include "Sim/Machine/Matrix.h"
#include "Sim/Machine/Workgroup.h"

namespace hipshift::sim {

Lane *service::currentLane() { return Workgroup::currentLane(); }

uint64_t service::meet(Lane &L, uint64_t Site, uint64_t A, uint64_t B,
                       uint64_t C, uint64_t D) {
  L.Site = Site;
  L.Operands = {A, B, C, D};
  return L.Owner->suspend(L);
}

uint64_t service::meetIf(Lane &L, uint64_t Site, uint64_t Condition) {
  if (!Condition)
    return 0;
  L.Site = Site;
  return L.Owner->suspend(L);
}

void service::exchangeInWave(Lane &L, uint64_t Site,
                             const ExchangeColumns &Values, LaneMask Active) {
  const sim::Site &S = L.Owner->kernel().Sites[Site];
  if (S.Op == Operation::Matrix)
    multiplyMatrices(L, S, Values.Operands[0], Active);
  else
    exchange(S, L.Owner->dispatch().Env.Gpu, Values, Active);
}

void service::enterCall(Lane &L, uint64_t Site) { L.Calls.push_back(Site); }

void service::leaveCall(Lane &L) { L.Calls.pop_back(); }

void service::globalBarrier(Lane &L, uint64_t Site, uint64_t Others) {
  std::atomic<uint64_t> &Arrivals = L.Owner->dispatch().GlobalBarrierArrivals;
  uint64_t Complete = alignTo(++Arrivals, Others + 1);
  L.Owner->noteChange();
  while (Arrivals < Complete)
    meetIf(L, Site, true);
}

void service::noteChange(Lane &L, uint64_t HasChanged) {
  if (HasChanged)
    L.Owner->noteChange();
}

void service::stopKernel(Lane &L, const char *Message, uint64_t Line) {
  L.Owner->stopAt(L, Message, Line);
}

void service::stopIf(Lane &L, uint64_t Condition, const char *Message,
                     uint64_t Line) {
  if (Condition)
    stopKernel(L, Message, Line);
}

char *service::allocate(Lane &L, uint64_t Size) {
  if (Size == 0 || Size > L.Owner->dispatch().Env.Gpu.MemoryBytes)
    return nullptr;
  return L.Owner->memory().allocate(Size, MemoryKind::Heap);
}

void service::release(Lane &L, char *Address) {
  if (!Address)
    return;
  DeviceMemory &Memory = L.Owner->memory();
  std::optional<Allocation> A = Memory.find(Address);
  if (!A || A->Base != Address || A->Kind != MemoryKind::Heap)
    L.Owner->stopAt(L, "invalid free " + Memory.describe(Address));
  Memory.release(*A);
}

uint64_t service::readClock(Lane &L) {
  constexpr uint64_t CyclesPerRead = 4096;
  // A loop that watches the clock is not in deadlock.
  L.Owner->noteChange();
  L.Owner->noteLaneState();
  L.Clock += CyclesPerRead;
  return (L.Owner->dispatch().Index << 36) + L.Clock;
}

uint64_t service::readWallClock(Lane &L) {
  return readClock(L) / (L.Owner->dispatch().Env.Gpu.ClockKHz / WallClockKHz);
}

namespace {
/// The operand of s_getreg and s_setreg.
struct RegisterField {
  explicit RegisterField(uint64_t Bits)
      : IsMode((Bits & 63) == 1), Offset(Bits >> 6 & 31),
        Mask(maskTrailingOnes<uint32_t>((Bits >> 11 & 31) + 1) << Offset) {}

  bool IsMode;
  unsigned Offset;
  uint32_t Mask;
};
} // namespace

uint64_t service::getRegister(Lane &L, uint64_t Field) {
  // Other registers say where the wave runs; 0 means the first compute unit.
  RegisterField F(Field);
  return F.IsMode ? (L.Mode & F.Mask) >> F.Offset : 0;
}

void service::setRegister(Lane &L, uint64_t Field, uint64_t Value) {
  constexpr uint32_t RoundingFields = 0xf;
  RegisterField F(Field);
  if (!F.IsMode || F.Mask & ~RoundingFields)
    L.Owner->stopAt(
        L, "not simulated: s_setreg of anything but the rounding mode");
  L.Owner->noteLaneState();
  L.Mode = (L.Mode & ~F.Mask) | (Value << F.Offset & F.Mask);
}

} // namespace hipshift::sim
