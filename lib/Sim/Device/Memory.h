//===- Memory.h - Everything that a kernel may write ------------*- C++ -*-===//
//
// Device memory is one reserved range of host addresses. Allocations start out
// zeroed and lie apart, and a shadow table says how far each one reaches, so
// that checking a write takes one load. Safe to use from any thread.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_DEVICE_MEMORY_H
#define HIPSHIFT_SIM_DEVICE_MEMORY_H

#include "Sim/Device/Stop.h"
#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace hipshift::sim {

enum class MemoryKind {
  Device,
  Managed,
  Pinned,
  /// The program's own memory, made known by hipHostRegister.
  Registered,
  /// A __device__ or __constant__ variable.
  Variable,
  /// Strings, vtables and other constants.
  ReadOnly,
  /// From malloc in a kernel.
  Heap,
  /// The runtime's own buffers.
  Internal,
};

struct Allocation {
  char *Base;
  size_t Size;
  MemoryKind Kind;
  /// The same in every run and on every target, unlike Base.
  uint64_t Identity;
  unsigned Flags;

  /// The bytes from Address to the end.
  size_t sizeFrom(const void *Address) const {
    return Base + Size - static_cast<const char *>(Address);
  }
};

/// Reserves zeroed memory that costs nothing until it is touched.
char *reservePages(size_t Size, uintptr_t Hint = 0);

class DeviceMemory {
public:
  DeviceMemory();

  /// Null if there is no room. Without a name, the identity is the position in
  /// the program's sequence of allocations.
  char *allocate(size_t Size, MemoryKind Kind, unsigned Flags = 0,
                 StringRef Name = {});
  void addRegistered(void *Base, size_t Size, unsigned Flags);
  void release(const Allocation &A);

  /// The allocation that holds Address, or ends there.
  std::optional<Allocation> find(const void *Address) const;
  std::vector<Allocation> allocations() const;
  size_t bytesIn(MemoryKind Kind) const;

  /// Describes Address for a report: "at offset 400 of an allocation of...".
  std::string describe(const void *Address) const;

  bool inArena(const void *Address) const {
    return offsetOf(Address) < ArenaBytes;
  }

  /// A fast check that accepts nearly all valid writes. If false, ask
  /// isWritable.
  bool isPlainlyWritable(const void *Address, size_t Size) const {
    size_t Offset = offsetOf(Address);
    return Offset < ArenaBytes && Size <= MaxReach &&
           Offset % Granule + Size <= Reach[Offset / Granule];
  }
  bool isWritable(const void *Address, size_t Size) const;

private:
  static constexpr size_t ArenaBytes = size_t(512) << 30;
  static constexpr size_t Granule = 256;
  static constexpr size_t MaxReach = UINT16_MAX;

  /// Addresses are reused as late as possible, to expose use after free.
  struct Region {
    size_t Begin, End;
    /// Alignment of allocations, and the least space between them.
    size_t Spacing;
    size_t Next = Begin;
  };

  size_t offsetOf(const void *Address) const {
    return reinterpret_cast<uintptr_t>(Address) -
           reinterpret_cast<uintptr_t>(Arena);
  }
  char *findRoom(Region &R, size_t Size);
  const Allocation *lastAtOrBefore(const void *Address) const;

  char *Arena;
  /// For each granule, the writable bytes from its start, up to MaxReach.
  uint16_t *Reach;

  mutable std::mutex Mutex;
  /// Separate, so that allocating in one does not shift addresses in another.
  Region ForHost, ForKernels, ForProgram;
  std::map<const char *, Allocation> Live;
  std::map<MemoryKind, size_t> Bytes;
  uint64_t Serial = 0;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_MEMORY_H
