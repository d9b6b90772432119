//===- Memory.cpp - Everything that a kernel may write --------------------===//

#include "Sim/Device/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"
#include <sys/mman.h>

namespace hipshift::sim {

constexpr size_t PageBytes = 4096;

/// Far from where Linux puts things, so that addresses repeat from run to run.
constexpr uintptr_t ArenaHint = 0x2000'0000'0000;

char *reservePages(size_t Size, uintptr_t Hint) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  auto *Wanted = reinterpret_cast<void *>(Hint);
  void *Pages = mmap(Wanted, Size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Pages == MAP_FAILED)
    stop(formatv("cannot reserve {0} MiB of address space: {1}", Size >> 20,
                 sys::StrError()));
  // Most reservations are touched sparsely.
  madvise(Pages, Size, MADV_NOHUGEPAGE);
  return static_cast<char *>(Pages);
}

/// Zeroes the range, and gives its whole pages back to the system.
static void discard(void *Begin, size_t Size) {
  char *Bytes = static_cast<char *>(Begin);
  size_t Head = std::min(Size, -reinterpret_cast<uintptr_t>(Begin) % PageBytes);
  size_t Pages = alignDown(Size - Head, PageBytes);
  std::memset(Bytes, 0, Head);
  if (Pages)
    madvise(Bytes + Head, Pages, MADV_DONTNEED);
  std::memset(Bytes + Head + Pages, 0, Size - Head - Pages);
}

DeviceMemory::DeviceMemory()
    : Arena(reservePages(ArenaBytes, ArenaHint)),
      Reach(reinterpret_cast<uint16_t *>(
          reservePages(ArenaBytes / Granule * sizeof(uint16_t)))),
      ForHost{16 * PageBytes, ArenaBytes / 8 * 6, 16 * PageBytes},
      ForKernels{ForHost.End, ArenaBytes / 8 * 7, Granule},
      ForProgram{ForKernels.End, ArenaBytes, PageBytes} {}

const Allocation *DeviceMemory::lastAtOrBefore(const void *Address) const {
  auto After = Live.upper_bound(static_cast<const char *>(Address));
  return After == Live.begin() ? nullptr : &std::prev(After)->second;
}

char *DeviceMemory::findRoom(Region &R, size_t Size) {
  if (Size > R.End - R.Begin)
    return nullptr;
  auto Padded = [&](size_t N) { return alignTo(N, R.Spacing) + R.Spacing; };
  for (size_t Start : {R.Next, R.Begin}) {
    while (Start + Padded(Size) <= R.End) {
      size_t End = Start + Padded(Size);
      const Allocation *Last = lastAtOrBefore(Arena + End - 1);
      if (!Last || Last->Base + Last->Size < Arena + Start) {
        R.Next = End;
        return Arena + Start;
      }
      Start = Padded(offsetOf(Last->Base) + Last->Size);
    }
  }
  return nullptr;
}

char *DeviceMemory::allocate(size_t Size, MemoryKind Kind, unsigned Flags,
                             StringRef Name) {
  std::scoped_lock Lock(Mutex);
  Region &R = Kind == MemoryKind::Heap                        ? ForKernels
              : Kind == MemoryKind::Internal || !Name.empty() ? ForProgram
                                                              : ForHost;
  char *Base = findRoom(R, Size);
  if (!Base)
    return nullptr;
  uint64_t Identity = &R == &ForHost ? ++Serial : xxh3_64bits(Name);
  Live[Base] = {Base, Size, Kind, Identity, Flags};
  Bytes[Kind] += Size;
  if (Kind != MemoryKind::ReadOnly)
    for (size_t Done = 0; Done < Size; Done += Granule)
      Reach[offsetOf(Base + Done) / Granule] = std::min(Size - Done, MaxReach);
  return Base;
}

void DeviceMemory::addRegistered(void *Base, size_t Size, unsigned Flags) {
  std::scoped_lock Lock(Mutex);
  char *Begin = static_cast<char *>(Base);
  Live[Begin] = {Begin, Size, MemoryKind::Registered, ++Serial, Flags};
  Bytes[MemoryKind::Registered] += Size;
}

void DeviceMemory::release(const Allocation &A) {
  std::scoped_lock Lock(Mutex);
  Live.erase(A.Base);
  Bytes[A.Kind] -= A.Size;
  if (A.Kind == MemoryKind::Registered)
    return;
  discard(A.Base, alignTo(A.Size, A.Kind == MemoryKind::Heap ? 1 : PageBytes));
  discard(Reach + offsetOf(A.Base) / Granule,
          divideCeil(A.Size, Granule) * sizeof(uint16_t));
}

std::optional<Allocation> DeviceMemory::find(const void *Address) const {
  std::scoped_lock Lock(Mutex);
  const Allocation *A = lastAtOrBefore(Address);
  if (!A || Address > A->Base + A->Size)
    return std::nullopt;
  return *A;
}

std::vector<Allocation> DeviceMemory::allocations() const {
  std::scoped_lock Lock(Mutex);
  auto Values = make_second_range(Live);
  return {Values.begin(), Values.end()};
}

size_t DeviceMemory::bytesIn(MemoryKind Kind) const {
  std::scoped_lock Lock(Mutex);
  auto Found = Bytes.find(Kind);
  return Found == Bytes.end() ? 0 : Found->second;
}

bool DeviceMemory::isWritable(const void *Address, size_t Size) const {
  std::optional<Allocation> A = find(Address);
  return A && A->Kind != MemoryKind::ReadOnly && Size <= A->sizeFrom(Address);
}

std::string DeviceMemory::describe(const void *Address) const {
  std::scoped_lock Lock(Mutex);
  size_t Near = ForHost.Spacing / 2;
  const char *Byte = static_cast<const char *>(Address);
  const Allocation *A = lastAtOrBefore(Address);
  if (!A || Byte > A->Base + A->Size + Near)
    A = lastAtOrBefore(Byte + Near);
  if (A && Byte <= A->Base + A->Size + Near)
    return formatv("at offset {0} of {1} of {2} bytes", Byte - A->Base,
                   A->Kind == MemoryKind::ReadOnly ? "a constant"
                                                   : "an allocation",
                   A->Size);
  return formatv("at {0:x}, in {1}", reinterpret_cast<uintptr_t>(Address),
                 inArena(Address) ? "freed or unallocated device memory"
                                  : "no device allocation");
}

} // namespace hipshift::sim
