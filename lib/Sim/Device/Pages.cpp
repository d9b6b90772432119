//===- Pages.cpp - Memory from the operating system -----------------------===//

#include "Sim/Device/Pages.h"
#include "Sim/Device/Stop.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include <sys/mman.h>
#include <unistd.h>

namespace hipshift::sim {

static char *map(void *Where, size_t Size, int Flags, int File = -1) {
  void *Pages =
      mmap(Where, Size, PROT_READ | PROT_WRITE, Flags | MAP_NORESERVE, File, 0);
  if (Pages == MAP_FAILED)
    stop(formatv("cannot reserve {0} MiB of address space: {1}", Size >> 20,
                 sys::StrError()));
  // Most reservations are touched sparsely.
  madvise(Pages, Size, MADV_NOHUGEPAGE);
  return static_cast<char *>(Pages);
}

char *reservePages(size_t Size, uintptr_t Hint) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return map(reinterpret_cast<void *>(Hint), Size, MAP_PRIVATE | MAP_ANONYMOUS);
}

void resetPages(char *Begin, size_t Size) {
  map(Begin, Size, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED);
}

void discard(void *Begin, size_t Size) {
  char *Bytes = static_cast<char *>(Begin);
  size_t Head = std::min(Size, -reinterpret_cast<uintptr_t>(Begin) % PageBytes);
  size_t Pages = alignDown(Size - Head, PageBytes);
  std::memset(Bytes, 0, Head);
  if (Pages)
    madvise(Bytes + Head, Pages, MADV_DONTNEED);
  std::memset(Bytes + Head + Pages, 0, Size - Head - Pages);
}

void fillNow(char *Begin, size_t Size) {
  constexpr size_t HugePageBytes = 2 << 20;
  if (Size >= HugePageBytes)
    madvise(Begin, Size, MADV_HUGEPAGE);
  std::memset(Begin, FreshByte, Size);
}

void LazyFiller::fill(char *Begin, size_t Size) {
  // Linux allows a process 65530 mappings.
  constexpr size_t FileBytes = 16 << 20;
  if (File < 0) {
    File = memfd_create("hipshift-sim", MFD_CLOEXEC);
    if (File < 0 || ftruncate(File, FileBytes) != 0)
      stop("cannot create a file in memory: " + sys::StrError());
    char *Contents = map(nullptr, FileBytes, MAP_SHARED, File);
    std::memset(Contents, FreshByte, FileBytes);
    munmap(Contents, FileBytes);
  }
  for (size_t Done = 0; Done < Size; Done += FileBytes)
    map(Begin + Done, std::min(FileBytes, Size - Done), MAP_PRIVATE | MAP_FIXED,
        File);
}

} // namespace hipshift::sim
