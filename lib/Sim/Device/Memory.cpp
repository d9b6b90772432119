//===- Memory.cpp - Everything that a kernel may touch --------------------===//

#include "Sim/Device/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

namespace hipshift::sim {

/// Far from where Linux puts things, so that addresses repeat from run to run.
constexpr uintptr_t ArenaHint = 0x2000'0000'0000;

/// Below this size, an allocation is not worth a mapping of its own.
constexpr size_t LargeBytes = 1 << 20;

/// Memory that is filled at once is faster to use. Beyond this much, a program
/// probably sizes a pool by the device and leaves most of it untouched.
constexpr size_t MaxEagerBytes = size_t(1) << 30;

/// With this many allocations, further small ones share their pages.
constexpr size_t ManyAllocations = 4096, SmallBytes = 4 * PageBytes;

DeviceMemory::DeviceMemory()
    : Arena(reservePages(ArenaBytes, ArenaHint)),
      Reach(reinterpret_cast<int16_t *>(
          reservePages(ArenaBytes / Granule * sizeof(int16_t)))),
      ForHost{16 * PageBytes, ArenaBytes / 8 * 6, 16 * PageBytes},
      ForSmall{ForHost.End, ArenaBytes / 16 * 13, Granule},
      ForKernels{ForSmall.End, ArenaBytes / 8 * 7, Granule},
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

void DeviceMemory::mark(const Allocation &A) {
  int Sign = A.IsHidden ? 0 : A.Kind == MemoryKind::ReadOnly ? -1 : 1;
  for (size_t Done = 0; Done < A.Size; Done += Granule)
    Reach[offsetOf(A.Base + Done) / Granule] =
        int16_t(Sign * int(std::min(A.Size - Done, MaxReach)));
}

static bool hasOwnMapping(const Allocation &A) {
  return A.Size >= LargeBytes && A.Kind != MemoryKind::Heap;
}

char *DeviceMemory::allocate(size_t Size, MemoryKind Kind, unsigned Flags,
                             StringRef Name, int Device) {
  std::scoped_lock Lock(Mutex);
  bool IsProgram = Kind == MemoryKind::Internal || !Name.empty();
  Region &R = Kind == MemoryKind::Heap                             ? ForKernels
              : IsProgram                                          ? ForProgram
              : Size < SmallBytes && Live.size() > ManyAllocations ? ForSmall
                                                                   : ForHost;
  char *Base = findRoom(R, Size);
  if (!Base)
    return nullptr;
  uint64_t Identity =
      IsProgram || Kind == MemoryKind::Heap ? xxh3_64bits(Name) : ++Serial;
  Allocation &A = Live[Base] = {Base, Size, Kind, Identity, Flags, Device};
  LiveBytes += Size;
  mark(A);
  if (IsProgram)
    return Base;
  if (hasOwnMapping(A) && LiveBytes > MaxEagerBytes)
    Lazy.fill(Base, Size);
  else
    fillNow(Base, Size);
  return Base;
}

void DeviceMemory::addRegistered(void *Base, size_t Size, unsigned Flags,
                                 int Device) {
  std::scoped_lock Lock(Mutex);
  char *Begin = static_cast<char *>(Base);
  Live[Begin] = {Begin, Size, MemoryKind::Registered, ++Serial, Flags, Device};
}

void DeviceMemory::release(const Allocation &A) {
  std::scoped_lock Lock(Mutex);
  if (!Live.erase(A.Base) || A.Kind == MemoryKind::Registered)
    return;
  LiveBytes -= A.Size;
  if (hasOwnMapping(A))
    resetPages(A.Base, A.Size);

  // With the free space around it, or a page of the table is never given back.
  constexpr size_t TablePageSpan = PageBytes / sizeof(*Reach) * Granule;
  char *Begin = Arena + alignDown(offsetOf(A.Base), TablePageSpan);
  char *End = Arena + alignTo(offsetOf(A.Base) + A.Size, TablePageSpan);
  if (const Allocation *Before = lastAtOrBefore(A.Base))
    Begin = std::max(Begin, Before->Base + alignTo(Before->Size, Granule));
  if (auto After = Live.upper_bound(A.Base); After != Live.end())
    End = std::min(End, After->second.Base);
  discard(Begin, End - Begin);
  discard(Reach + offsetOf(Begin) / Granule,
          (End - Begin) / Granule * sizeof(*Reach));
}

void DeviceMemory::setHidden(const void *Base, bool IsHidden) {
  std::scoped_lock Lock(Mutex);
  if (auto Found = Live.find(static_cast<const char *>(Base));
      Found != Live.end()) {
    Found->second.IsHidden = IsHidden;
    mark(Found->second);
  }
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

bool DeviceMemory::isReadable(const void *Address, size_t Size) const {
  std::optional<Allocation> A = find(Address);
  return A && !A->IsHidden && Size <= A->sizeFrom(Address);
}

bool DeviceMemory::isWritable(const void *Address, size_t Size) const {
  std::optional<Allocation> A = find(Address);
  return A && !A->IsHidden && A->Kind != MemoryKind::ReadOnly &&
         Size <= A->sizeFrom(Address);
}

std::string DeviceMemory::describe(const void *Address) const {
  std::scoped_lock Lock(Mutex);
  size_t Near = ForHost.Spacing / 2;
  const char *Byte = static_cast<const char *>(Address);
  const Allocation *A = lastAtOrBefore(Address);
  if (!A || Byte > A->Base + A->Size + Near)
    A = lastAtOrBefore(Byte + Near);
  if (A && A->IsHidden)
    return formatv("in the memory of device {0}, with no peer access enabled",
                   A->Device);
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
