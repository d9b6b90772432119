//===- Addresses.cpp - The services that judge an address -----------------===//

#include "Sim/Machine/Services.h"
#include "Sim/Machine/Workgroup.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

StringRef Workgroup::localsOf(const Lane &L) const {
  if (!Now.Loops)
    return {};
  size_t Bytes = Now.Loops->PrivateBytes;
  return {OfWaves[threadOf(L) / Job->Env.Gpu.Lanes].Private + L.Index * Bytes,
          Bytes};
}

bool Workgroup::isPrivate(const Lane &L, const char *Address,
                          size_t Size) const {
  StringRef Locals = localsOf(L);
  return isWithin(Address, Size, L.StackTop - StackBytes, StackBytes) ||
         (Now.Loops && isWithin(Address, Size, Locals.data(), Locals.size()));
}

uint64_t service::isShared(Lane &L, const char *Address) {
  return isWithin(Address, 0, L.Group->Lds,
                  L.Owner->dispatch().Env.Gpu.SharedMemoryBytes);
}

uint64_t service::isPrivate(Lane &L, const char *Address) {
  return L.Owner->isPrivate(L, Address, 0);
}

void service::checkStack(Lane &L, uint64_t Line) {
  // Host frames are larger than the GPU's, so this is generous.
  if (L.StackTop - static_cast<char *>(__builtin_frame_address(0)) >
      2 * MaxPrivateBytes)
    stopKernel(L, "stack overflow", Line);
}

static size_t sizeOf(LdsRange Range, const Workgroup &G) {
  return std::min<size_t>(Range.End, G.ldsBytes()) - Range.Begin;
}

static bool isInBounds(const Lane &L, const char *Address, size_t Size,
                       const Access &A) {
  const Workgroup &G = *L.Owner;
  if (A.Shared)
    return isWithin(Address, Size, L.Group->Lds + A.Shared->Begin,
                    sizeOf(*A.Shared, G));
  bool IsRead = A.Kind == AccessKind::Read;
  return (IsRead ? G.memory().isPlainlyReadable(Address, Size)
                 : G.memory().isPlainlyWritable(Address, Size)) ||
         isWithin(Address, Size, L.Group->Lds, G.ldsBytes()) ||
         L.Owner->isPrivate(L, Address, Size) ||
         (IsRead ? G.isArgument(Address, Size) ||
                       G.memory().isReadable(Address, Size)
                 : G.memory().isWritable(Address, Size));
}

StringRef Workgroup::extentAround(const char *Address, const Access &A) const {
  if (A.Shared)
    return {Registers.Lds + A.Shared->Begin, sizeOf(*A.Shared, *this)};
  for (StringRef Own : {StringRef(Registers.Lds, LdsBytes),
                        StringRef(WaveMemory.data(), WaveMemory.size()),
                        StringRef(Registers.Arguments, kernel().ArgumentBytes)})
    if (isWithin(Address, 1, Own.data(), Own.size()))
      return Own;
  std::optional<Allocation> Found = Memory.find(Address);
  // A kernel may free what it has allocated.
  return Found && Found->Kind != MemoryKind::Heap
             ? StringRef(Found->Base, Found->Size)
             : StringRef();
}

static std::string describe(const Lane &L, const char *Address,
                            std::optional<LdsRange> Shared) {
  constexpr size_t Near = 1 << 20;
  if (!Shared && isWithin(Address, 0, L.Group->Lds - Near, 2 * Near))
    Shared.emplace();
  if (!Shared)
    return L.Owner->isPrivate(L, Address, 0)
               ? "in a local variable"
               : L.Owner->memory().describe(Address);
  return formatv(
      "at offset {0} of {1} bytes of {2}shared memory",
      Address - L.Group->Lds - Shared->Begin, sizeOf(*Shared, *L.Owner),
      Shared->Begin && Shared->End == LdsRange::Open ? "dynamic " : "");
}

[[noreturn, gnu::cold, gnu::noinline]] static void
stopAtFault(Lane &L, const char *Address, size_t Size, const Access &A) {
  std::string What = formatv("{0} of {1} bytes {2}",
                             A.Kind == AccessKind::Read ? "read" : "write",
                             Size, describe(L, Address, A.Shared));
  if (!isInBounds(L, Address, Size, A))
    L.Owner->stopAt(L, "invalid " + What, A.Line);
  What += formatv(", whose type needs an alignment of {0}", A.Alignment);
  if (A.Shared && A.Shared->Begin % A.Alignment)
    What += formatv("; on AMD the array starts at byte {0}, so declare it with "
                    "__align__({1})",
                    A.Shared->Begin, A.Alignment);
  L.Owner->stopAt(L, "misaligned " + What, A.Line);
}

void service::checkAccess(Lane &L, const char *Address, uint64_t Size,
                          uint64_t Index) {
  const Access &A = L.Owner->kernel().Accesses[Index];
  if (Size && (reinterpret_cast<uintptr_t>(Address) & (A.Alignment - 1) ||
               !isInBounds(L, Address, Size, A)))
    stopAtFault(L, Address, Size, A);
}

static StringRef nameOf(AccessKind Kind) {
  return Kind == AccessKind::Read    ? "a read"
         : Kind == AccessKind::Write ? "a write"
                                     : "an atomic";
}

void Workgroup::track(const Lane &First, const char *Address, size_t Size,
                      unsigned Count, uint32_t Index) {
  if (!isWithin(Address, Size * Count, Registers.Lds, LdsBytes))
    return;
  const Access &Later = kernel().Accesses[Index];
  std::optional<Race> R =
      Races.track(Address - Registers.Lds, Size * Count, Later.Kind,
                  {threadOf(First), Index}, Size);
  if (!R)
    return;
  const Access &Earlier = kernel().Accesses[R->Earlier.Access];
  const Lane &L = Now.Lanes[R->Later.Thread];
  stopAt(L,
         formatv("race {0}: thread {1} made {2} {3}, and no barrier comes "
                 "before {4} by another wave",
                 describe(L, Registers.Lds + R->Offset, Later.Shared),
                 Now.Lanes[R->Earlier.Thread].Id.str(), nameOf(Earlier.Kind),
                 describeLine(kernel(), Earlier.Line), nameOf(Later.Kind)),
         Later.Line);
}

void service::trackAccess(Lane &L, const char *Address, uint64_t Size,
                          uint64_t Index) {
  L.Owner->track(L, Address, Size, 1, Index);
}

void service::forgetAccesses(Lane &L) { L.Owner->races().forget(); }

} // namespace hipshift::sim
