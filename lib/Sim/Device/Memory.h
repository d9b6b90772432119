//===- Memory.h - Everything that a kernel may touch ------------*- C++ -*-===//
//
// Device memory is one reserved range of host addresses. Allocations lie
// apart, and a shadow table says how far each one reaches, so
// that checking an access takes one load. Safe to use from any thread.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_DEVICE_MEMORY_H
#define HIPSHIFT_SIM_DEVICE_MEMORY_H

#include "Sim/Device/Pages.h"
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
  /// The one that was current when it was made.
  int Device;
  /// Whether the running kernel, which is on another device, must not touch it.
  bool IsHidden = false;

  bool isOnHost() const {
    return Kind == MemoryKind::Managed || Kind == MemoryKind::Pinned ||
           Kind == MemoryKind::Registered;
  }
  /// Whether it belongs to Device alone.
  bool isOnDevice() const {
    return Kind == MemoryKind::Device || Kind == MemoryKind::Variable;
  }

  /// The bytes from Address to the end.
  size_t sizeFrom(const void *Address) const {
    return Base + Size - static_cast<const char *>(Address);
  }
};

class DeviceMemory {
public:
  DeviceMemory();

  /// Null if there is no room. Without a name, the identity is the position in
  /// the program's sequence of allocations. Named and internal memory is
  /// zeroed, and all other holds FreshByte.
  char *allocate(size_t Size, MemoryKind Kind, unsigned Flags = 0,
                 StringRef Name = {}, int Device = 0);
  void addRegistered(void *Base, size_t Size, unsigned Flags, int Device);
  void release(const Allocation &A);
  void setHidden(const void *Base, bool IsHidden);

  /// The allocation that holds Address, or ends there.
  std::optional<Allocation> find(const void *Address) const;
  std::vector<Allocation> allocations() const;

  /// Describes Address for a report: "at offset 400 of an allocation of...".
  std::string describe(const void *Address) const;

  bool inArena(const void *Address) const {
    return offsetOf(Address) < ArenaBytes;
  }

  /// Fast checks that accept nearly all valid accesses. If false, ask the next
  /// two.
  bool isPlainlyReadable(const void *Address, size_t Size) const {
    return Size <= MaxReach && endOf(Address, Size) <= std::abs(reach(Address));
  }
  bool isPlainlyWritable(const void *Address, size_t Size) const {
    return Size <= MaxReach && endOf(Address, Size) <= reach(Address);
  }
  bool isReadable(const void *Address, size_t Size) const;
  bool isWritable(const void *Address, size_t Size) const;

private:
  static constexpr size_t ArenaBytes = size_t(512) << 30;
  static constexpr size_t Granule = 256;
  static constexpr size_t MaxReach = INT16_MAX;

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
  int reach(const void *Address) const {
    return inArena(Address) ? Reach[offsetOf(Address) / Granule] : 0;
  }
  /// Counted from the start of Address's granule.
  int endOf(const void *Address, size_t Size) const {
    return offsetOf(Address) % Granule + Size;
  }
  /// Enters A in the table.
  void mark(const Allocation &A);
  char *findRoom(Region &R, size_t Size);
  const Allocation *lastAtOrBefore(const void *Address) const;

  char *Arena;
  /// For each granule, the allocated bytes from its start, up to MaxReach.
  /// Negative if they are read-only.
  int16_t *Reach;

  mutable std::mutex Mutex;
  /// Separate, so that allocating in one does not shift addresses in another.
  Region ForHost, ForSmall, ForKernels, ForProgram;
  std::map<const char *, Allocation> Live;
  size_t LiveBytes = 0;
  LazyFiller Lazy;
  uint64_t Serial = 0;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_MEMORY_H
