//===- Allocation.cpp - Allocating memory and asking about it -------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

constexpr size_t PitchAlignment = 256;

Status allocate(Runtime &R, Device &D, void **Result, size_t Size,
                MemoryKind Kind, unsigned Flags) {
  if (give(Result, nullptr) != Success)
    return InvalidValue;
  if (Size == 0)
    return Success;
  bool IsOnDevice = Kind == MemoryKind::Device;
  if (!IsOnDevice || Size <= R.target().MemoryBytes - D.UsedBytes)
    *Result = R.Memory.allocate(Size, Kind, Flags, {}, D.Number);
  if (*Result && IsOnDevice)
    D.UsedBytes += Size;
  return require(*Result, OutOfMemory);
}

static Status allocate(void **Result, size_t Size, MemoryKind Kind,
                       unsigned Flags = 0) {
  return enterUnsafe([&](Runtime &R) {
    return allocate(R, R.device(), Result, Size, Kind, Flags);
  });
}

Status release(Runtime &R, void *Pointer,
               std::initializer_list<MemoryKind> Kinds) {
  auto Find = [&] {
    std::optional<Allocation> A = R.allocationOf(Pointer);
    return A && A->Base == Pointer && is_contained(Kinds, A->Kind)
               ? A
               : std::nullopt;
  };
  std::optional<Allocation> A = Find();
  if (A && !(R.PoolOf.contains(Pointer) && R.isRocm7())) {
    R.waitForDevice(A->Device);
    A = Find();
  }
  if (!A)
    return InvalidValue;
  refund(R, *A);
  R.Memory.release(*A);
  return Success;
}

static Status withAllocation(const void *Pointer, Status Otherwise,
                             function_ref<Status(const Allocation &)> Body) {
  return enter([&](Runtime &R) {
    std::optional<Allocation> A = R.allocationOf(Pointer);
    return A ? Body(*A) : Otherwise;
  });
}

namespace {
struct PointerAttributes {
  enum { Unregistered, Host, Device, Managed } Type;
  int DeviceNumber;
  const void *OnDevice, *OnHost;
  int IsManaged;
  unsigned Flags;
};
} // namespace

extern "C" {

Status hipMalloc(void **Result, size_t Size) {
  return allocate(Result, Size, MemoryKind::Device);
}

Status hipExtMallocWithFlags(void **Result, size_t Size, unsigned Flags) {
  constexpr unsigned Signal = 2, LastKind = 4;
  if (Flags > LastKind || (Flags == Signal && Size != sizeof(uint64_t)))
    return answer(InvalidValue);
  return allocate(Result, Size, MemoryKind::Device, Flags);
}

Status hipMallocManaged(void **Result, size_t Size, unsigned Flags) {
  if (Size == 0 || (Flags != AttachGlobal && Flags != AttachHost))
    return answer(InvalidValue);
  return allocate(Result, Size, MemoryKind::Managed, Flags);
}

Status hipHostMalloc(void **Result, size_t Size, unsigned Flags) {
  constexpr unsigned CoherentAndNot = 0xc000'0000;
  if (Size && (Flags & CoherentAndNot) == CoherentAndNot)
    return answer(InvalidValue);
  return allocate(Result, Size, MemoryKind::Pinned, Flags);
}

Status hipHostAlloc(void **Result, size_t Size, unsigned Flags) {
  constexpr unsigned CudaFlags = 7, Uncached = 0x1000'0000;
  return enterUnsafe([&](Runtime &R) {
    if (Flags & ~(CudaFlags | (R.isRocm7() ? Uncached : 0)))
      return InvalidValue;
    return allocate(R, R.device(), Result, Size, MemoryKind::Pinned, Flags);
  });
}

Status hipMallocHost(void **Result, size_t Size) {
  return hipHostMalloc(Result, Size, 0);
}

Status hipMallocPitch(void **Result, size_t *Pitch, size_t Width,
                      size_t Height) {
  if (Width > SIZE_MAX - PitchAlignment ||
      give(Pitch, alignTo(Width, PitchAlignment)) != Success)
    return answer(InvalidValue);
  return hipMalloc(Result, SaturatingMultiply(*Pitch, Height));
}

Status hipMemAllocPitch(void **Result, size_t *Pitch, size_t Width,
                        size_t Height, unsigned ElementSize) {
  if (!Width || !Height || !is_contained({4U, 8U, 16U}, ElementSize))
    return answer(InvalidValue);
  return hipMallocPitch(Result, Pitch, Width, Height);
}

Status hipMalloc3D(PitchedPointer *Result, Size3 Extent) {
  if (give(Result, {nullptr, 0, Extent.X, Extent.Y}) != Success)
    return answer(InvalidValue);
  return hipMallocPitch(reinterpret_cast<void **>(&Result->Base),
                        &Result->Pitch, Extent.X,
                        SaturatingMultiply(Extent.Y, Extent.Z));
}

Status hipFree(void *Pointer) {
  return enterUnsafe([&](Runtime &R) {
    if (!Pointer)
      return Success;
    return release(
        R, Pointer,
        {MemoryKind::Device, MemoryKind::Managed, MemoryKind::Pinned});
  });
}

Status hipHostRegister(void *Pointer, size_t Size, unsigned Flags) {
  constexpr unsigned CudaFlags = 15, Uncached = 0x8000'0000;
  return enterUnsafe([&](Runtime &R) {
    if (!Pointer || Size == 0 ||
        Flags & ~(CudaFlags | (R.isRocm7() ? Uncached : 0)))
      return InvalidValue;
    if (R.allocationOf(Pointer))
      return HostMemoryAlreadyRegistered;
    R.Memory.addRegistered(Pointer, Size, Flags, R.device().Number);
    return Success;
  });
}

Status hipHostUnregister(void *Pointer) {
  return enterUnsafe([&](Runtime &R) {
    if (!Pointer)
      return InvalidValue;
    return require(release(R, Pointer, {MemoryKind::Registered}) == Success,
                   HostMemoryNotRegistered);
  });
}

Status hipHostGetDevicePointer(void **Result, void *Pointer, unsigned Flags) {
  return withAllocation(Pointer, InvalidValue, [&](const Allocation &) {
    return Flags == 0 ? give(Result, Pointer) : InvalidValue;
  });
}

Status hipHostGetFlags(unsigned *Flags, void *Pointer) {
  return withAllocation(Pointer, InvalidValue, [&](const Allocation &A) {
    return A.Kind == MemoryKind::Pinned || A.Kind == MemoryKind::Managed
               ? give(Flags, A.Flags)
               : InvalidValue;
  });
}

Status hipMemGetInfo(size_t *Free, size_t *Total) {
  return enter([&](Runtime &R) {
    give(Free, R.target().MemoryBytes - R.device().UsedBytes);
    give(Total, R.target().MemoryBytes);
    return Success;
  });
}

Status hipMemGetAddressRange(void **Base, size_t *Size, void *Pointer) {
  return withAllocation(Pointer, NotFound, [&](const Allocation &A) {
    give(Base, A.Base);
    give(Size, A.Size);
    return Success;
  });
}

Status hipMemPtrGetInfo(void *Pointer, size_t *Size) {
  return withAllocation(Pointer, InvalidValue, [&](const Allocation &A) {
    return give(Size, A.Size);
  });
}

Status hipPointerGetAttributes(PointerAttributes *Result, const void *Pointer) {
  return enter([&](Runtime &R) {
    if (!Pointer && !R.isRocm7())
      return InvalidValue;
    std::optional<Allocation> A = R.allocationOf(Pointer);
    if (!A)
      return give(Result, {PointerAttributes::Unregistered, -2});
    bool IsManaged = A->Kind == MemoryKind::Managed;
    return give(Result, {IsManaged       ? PointerAttributes::Managed
                         : A->isOnHost() ? PointerAttributes::Host
                                         : PointerAttributes::Device,
                         A->Device, Pointer, A->isOnHost() ? Pointer : nullptr,
                         IsManaged, A->Flags});
  });
}

} // extern "C"

} // namespace hipshift::sim
