//===- Trace.cpp - A reproducible digest of device memory -----------------===//

#include "Sim/Device/Trace.h"
#include "llvm/ADT/AddressRanges.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

namespace hipshift::sim {

static uint64_t hashWords(ArrayRef<uint64_t> Words) {
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Words.data()),
                              Words.size() * sizeof(uint64_t)));
}

/// The mappings that Linux places at random.
static AddressRanges readHostMappings() {
  constexpr uint64_t LowestRandomAddress = uint64_t(1) << 46;
  auto Maps = MemoryBuffer::getFileAsStream("/proc/self/maps");
  if (!Maps)
    stop("cannot read /proc/self/maps: " + Maps.getError().message());
  AddressRanges Mappings;
  for (StringRef Line : split((*Maps)->getBuffer(), '\n')) {
    uint64_t Begin, End;
    if (!Line.consumeInteger(16, Begin) && Line.consume_front("-") &&
        !Line.consumeInteger(16, End) && Begin >= LowestRandomAddress)
      Mappings.insert({Begin, End});
  }
  return Mappings;
}

static uint64_t hashAllocation(const Allocation &A, const DeviceMemory &Memory,
                               const AddressRanges &HostMappings) {
  constexpr size_t ChunkBytes = 64 * 1024;
  constexpr uint64_t AnyHostPointer = 0x686f'7374'2070'7472;
  uint64_t Hash = 0;
  std::vector<uint64_t> Words;
  for (size_t Done = 0; Done < A.Size; Done += ChunkBytes) {
    size_t Size = std::min(ChunkBytes, A.Size - Done);
    // Unused variables and scratch space differ by target.
    StringRef Chunk(A.Base + Done, Size);
    if (Chunk.find_first_not_of('\0') == StringRef::npos ||
        Chunk.find_first_not_of(FreshByte) == StringRef::npos)
      continue;
    Words.assign(divideCeil(Size, sizeof(uint64_t)), 0);
    std::memcpy(Words.data(), A.Base + Done, Size);
    for (uint64_t &Word : Words) {
      const char *Pointer = std::bit_cast<const char *>(Word);
      if (Memory.inArena(Pointer)) {
        std::optional<Allocation> To = Memory.find(Pointer);
        Word = To ? hashWords({To->Identity, uint64_t(Pointer - To->Base)})
                  : AnyHostPointer + 1;
      } else if (Word >> 47 == 0 && HostMappings.contains(Word)) {
        Word = AnyHostPointer;
      }
    }
    Hash = hashWords({Hash, A.Identity, Done, hashWords(Words)});
  }
  return Hash;
}

uint64_t hashDeviceMemory(const DeviceMemory &Memory) {
  AddressRanges HostMappings = readHostMappings();
  uint64_t Sum = 0;
  for (const Allocation &A : Memory.allocations())
    if (A.Kind != MemoryKind::ReadOnly && A.Kind != MemoryKind::Internal)
      Sum += hashAllocation(A, Memory, HostMappings);
  return Sum;
}

void appendToTrace(StringRef Path, uint64_t Index, uint64_t Hash,
                   StringRef Kernel) {
  std::error_code Failure;
  raw_fd_ostream Trace(Path, Failure, sys::fs::OF_Append);
  if (Failure)
    stop("cannot write the trace to '" + Path + "': " + Failure.message());
  Trace << Index << '\t' << format_hex_no_prefix(Hash, 16) << '\t' << Kernel
        << '\n';
}

} // namespace hipshift::sim
