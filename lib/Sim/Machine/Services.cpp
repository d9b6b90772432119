//===- Services.cpp - What compiled kernels call --------------------------===//

#include "Sim/Machine/Services.h"
#include "Sim/Machine/Workgroup.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

Lane *service::currentLane() { return Workgroup::currentLane(); }

uint64_t service::meet(Lane &L, uint64_t Site, uint64_t A, uint64_t B,
                       uint64_t C, uint64_t D) {
  L.Site = Site;
  L.Operands = {A, B, C, D};
  L.Owner->suspend(L);
  return L.Result;
}

void service::meetIf(Lane &L, uint64_t Site, uint64_t Condition) {
  if (!Condition)
    return;
  L.Site = Site;
  L.Owner->suspend(L);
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

static bool isWithin(const char *Address, size_t Size, const char *Begin,
                     size_t Length) {
  size_t Offset =
      reinterpret_cast<uintptr_t>(Address) - reinterpret_cast<uintptr_t>(Begin);
  return Offset <= Length && Size <= Length - Offset;
}

static bool isOnStack(const Lane &L, const char *Address, size_t Size) {
  return isWithin(Address, Size, L.StackTop - Workgroup::StackBytes,
                  Workgroup::StackBytes);
}

[[gnu::noinline]] static void checkUnusualWrite(Lane &L, const char *Address,
                                                size_t Size) {
  const Workgroup &G = *L.Owner;
  if (Size == 0 || G.memory().isWritable(Address, Size))
    return;
  constexpr size_t Near = 1 << 20;
  if (isWithin(Address, 0, L.Group->Lds - Near, 2 * Near))
    G.stopAt(L, formatv("invalid write of {0} bytes at offset {1} of {2} bytes "
                        "of shared memory",
                        Size, Address - L.Group->Lds, G.ldsBytes()));
  G.stopAt(L, formatv("invalid write of {0} bytes {1}", Size,
                      G.memory().describe(Address)));
}

/// Returns whether other lanes can see the write.
static bool checkWrite(Lane &L, const char *Address, size_t Size) {
  if (isWithin(Address, Size, L.Group->Lds, L.Owner->ldsBytes()) ||
      L.Owner->memory().isPlainlyWritable(Address, Size))
    return true;
  if (isOnStack(L, Address, Size))
    return false;
  checkUnusualWrite(L, Address, Size);
  return true;
}

void service::checkStore(Lane &L, const char *Address, uint64_t Size) {
  noteChange(L, checkWrite(L, Address, Size));
}

void service::checkAtomic(Lane &L, const char *Address, uint64_t Size) {
  checkWrite(L, Address, Size);
}

void service::noteChange(Lane &L, uint64_t HasChanged) {
  if (HasChanged)
    L.Owner->noteChange();
}

void service::checkStack(Lane &L) {
  // Host frames are larger than the GPU's, so this is generous.
  if (L.StackTop - static_cast<char *>(__builtin_frame_address(0)) >
      2 * MaxPrivateBytes)
    stopKernel(L, "stack overflow");
}

void service::stopKernel(Lane &L, const char *Message) {
  L.Owner->stopAt(L, Message);
}

uint64_t service::isShared(Lane &L, const char *Address) {
  return isWithin(Address, 0, L.Group->Lds,
                  L.Owner->dispatch().Env.Gpu.SharedMemoryBytes);
}

uint64_t service::isPrivate(Lane &L, const char *Address) {
  return isOnStack(L, Address, 0);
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
    stopKernel(L, "not simulated: s_setreg of anything but the rounding mode");
  L.Mode = (L.Mode & ~F.Mask) | (Value << F.Offset & F.Mask);
}

} // namespace hipshift::sim
