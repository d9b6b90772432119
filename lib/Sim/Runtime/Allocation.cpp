//===- Allocation.cpp - Allocating memory and asking about it -------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

constexpr size_t PitchAlignment = 256;

/// hipMemPoolAttr. Those before ReleaseThreshold are of type int.
enum PoolAttribute {
  ReleaseThreshold = 4,
  Reserved,
  MostReserved,
  Used,
  MostUsed,
};

static size_t freeBytes(Runtime &R) {
  return R.Code.target().MemoryBytes - R.Memory.bytesIn(MemoryKind::Device);
}

static Status allocate(Runtime &R, void **Result, size_t Size, MemoryKind Kind,
                       unsigned Flags = 0) {
  if (!Result)
    return InvalidValue;
  *Result = nullptr;
  if (Size == 0)
    return Success;
  if (Size <= freeBytes(R))
    *Result = R.Memory.allocate(Size, Kind, Flags);
  return require(*Result, OutOfMemory);
}

static Status allocate(void **Result, size_t Size, MemoryKind Kind,
                       unsigned Flags = 0) {
  return enter(
      [&](Runtime &R) { return allocate(R, Result, Size, Kind, Flags); });
}

static Status release(Runtime &R, void *Pointer,
                      std::initializer_list<MemoryKind> Kinds) {
  if (!Pointer)
    return Success;
  std::optional<Allocation> A = R.Memory.find(Pointer);
  if (!A || A->Base != Pointer || !is_contained(Kinds, A->Kind))
    return InvalidValue;
  if (MemoryPool *Pool = R.PoolOf.lookup(Pointer); R.Pools.contains(Pool))
    Pool->Attributes[Reserved] = Pool->Attributes[Used] -= A->Size;
  R.PoolOf.erase(Pointer);
  R.Memory.release(*A);
  return Success;
}

static Status withAllocation(const void *Pointer,
                             function_ref<Status(const Allocation &)> Body) {
  return enter([&](Runtime &R) {
    std::optional<Allocation> A = R.Memory.find(Pointer);
    return A && A->sizeFrom(Pointer) ? Body(*A) : InvalidValue;
  });
}

static bool isOnHost(const Allocation &A) {
  return A.Kind == MemoryKind::Pinned || A.Kind == MemoryKind::Registered;
}

static Status withPool(MemoryPool *Pool, function_ref<Status(Runtime &)> Body) {
  return enter([&](Runtime &R) {
    return R.Pools.contains(Pool) ? Body(R) : InvalidValue;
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
  return allocate(Result, Size, MemoryKind::Device, Flags);
}

Status hipMallocManaged(void **Result, size_t Size, unsigned Flags) {
  if (Size == 0)
    return lastStatus() = InvalidValue;
  return allocate(Result, Size, MemoryKind::Managed, Flags);
}

Status hipHostMalloc(void **Result, size_t Size, unsigned Flags) {
  return allocate(Result, Size, MemoryKind::Pinned, Flags);
}

Status hipMallocHost(void **Result, size_t Size) {
  return hipHostMalloc(Result, Size, 0);
}

Status hipMallocPitch(void **Result, size_t *Pitch, size_t Width,
                      size_t Height) {
  if (give(Pitch, alignTo(Width, PitchAlignment)) != Success)
    return lastStatus() = InvalidValue;
  return hipMalloc(Result, SaturatingMultiply(*Pitch, Height));
}

Status hipMalloc3D(PitchedPointer *Result, Size3 Extent) {
  if (give(Result, {nullptr, 0, Extent.X, Extent.Y}) != Success)
    return lastStatus() = InvalidValue;
  return hipMallocPitch(reinterpret_cast<void **>(&Result->Base),
                        &Result->Pitch, Extent.X,
                        SaturatingMultiply(Extent.Y, Extent.Z));
}

Status hipFree(void *Pointer) {
  return enter([&](Runtime &R) {
    R.Output.flush();
    return release(
        R, Pointer,
        {MemoryKind::Device, MemoryKind::Managed, MemoryKind::Pinned});
  });
}

Status hipHostFree(void *Pointer) {
  return enter(
      [&](Runtime &R) { return release(R, Pointer, {MemoryKind::Pinned}); });
}

Status hipHostRegister(void *Pointer, size_t Size, unsigned Flags) {
  return enter([&](Runtime &R) {
    if (!Pointer || Size == 0)
      return InvalidValue;
    if (R.Memory.isWritable(Pointer, 1))
      return HostMemoryAlreadyRegistered;
    R.Memory.addRegistered(Pointer, Size, Flags);
    return Success;
  });
}

Status hipHostUnregister(void *Pointer) {
  return enter([&](Runtime &R) {
    return require(release(R, Pointer, {MemoryKind::Registered}) == Success,
                   HostMemoryNotRegistered);
  });
}

Status hipHostGetDevicePointer(void **Result, void *Pointer, unsigned) {
  return withAllocation(
      Pointer, [&](const Allocation &) { return give(Result, Pointer); });
}

Status hipHostGetFlags(unsigned *Flags, void *Pointer) {
  return withAllocation(Pointer, [&](const Allocation &A) {
    return isOnHost(A) ? give(Flags, A.Flags) : InvalidValue;
  });
}

Status hipMemGetInfo(size_t *Free, size_t *Total) {
  return enter([&](Runtime &R) {
    give(Free, freeBytes(R));
    give(Total, R.Code.target().MemoryBytes);
    return Success;
  });
}

Status hipMemGetAddressRange(void **Base, size_t *Size, void *Pointer) {
  return withAllocation(Pointer, [&](const Allocation &A) {
    give(Base, A.Base);
    give(Size, A.Size);
    return Success;
  });
}

Status hipMemPtrGetInfo(void *Pointer, size_t *Size) {
  return hipMemGetAddressRange(nullptr, Size, Pointer);
}

Status hipPointerGetAttributes(PointerAttributes *Result, const void *Pointer) {
  return enter([&](Runtime &R) {
    if (!Pointer)
      return InvalidValue;
    std::optional<Allocation> A = R.Memory.find(Pointer);
    if (!A || !A->sizeFrom(Pointer))
      return give(Result, {PointerAttributes::Unregistered, -2});
    bool IsManaged = A->Kind == MemoryKind::Managed;
    return give(Result,
                {IsManaged      ? PointerAttributes::Managed
                 : isOnHost(*A) ? PointerAttributes::Host
                                : PointerAttributes::Device,
                 0, Pointer, IsManaged || isOnHost(*A) ? Pointer : nullptr,
                 IsManaged, A->Flags});
  });
}

// There is one memory, so hints about placement have nothing to move.
Status hipMemAdvise(const void *Pointer, size_t Size, int, int) {
  return withAllocation(Pointer, [&](const Allocation &A) {
    return require(Size <= A.sizeFrom(Pointer));
  });
}

Status hipMemPrefetchAsync(const void *Pointer, size_t Size, int, Stream *) {
  return hipMemAdvise(Pointer, Size, 0, 0);
}

Status hipStreamAttachMemAsync(Stream *, void *Pointer, size_t Size, unsigned) {
  return hipMemAdvise(Pointer, Size, 0, 0);
}

Status hipMallocFromPoolAsync(void **Result, size_t Size, MemoryPool *Pool,
                              Stream *S) {
  return withPool(Pool, [&](Runtime &R) {
    if (!R.findStream(S))
      return ContextIsDestroyed;
    if (Status Failure = allocate(R, Result, Size, MemoryKind::Device);
        Failure != Success || Size == 0)
      return Failure;
    R.PoolOf[*Result] = Pool;
    auto &Counts = Pool->Attributes;
    Counts[Reserved] = Counts[Used] += Size;
    for (PoolAttribute Most : {MostReserved, MostUsed})
      Counts[Most] = std::max(Counts[Most], Counts[Used]);
    return R.submit(S, {NodeType::Allocate, [] {}});
  });
}

Status hipMallocAsync(void **Result, size_t Size, Stream *S) {
  return enter([&](Runtime &R) {
    return hipMallocFromPoolAsync(Result, Size, R.CurrentPool, S);
  });
}

Status hipFreeAsync(void *Pointer, Stream *S) {
  return enter([&](Runtime &R) {
    if (!Pointer)
      return InvalidValue;
    // A graph uses the same memory each time it runs, and so keeps it.
    Stream *Queue = R.findStream(S);
    if (!Queue || Queue->Capturing.Into)
      return R.submit(S, {NodeType::Free, [] {}});
    return release(R, Pointer, {MemoryKind::Device});
  });
}

Status hipDeviceGetDefaultMemPool(MemoryPool **Pool, int Device) {
  return enter([&](Runtime &R) {
    return Device == 0 ? give(Pool, R.DefaultPool) : InvalidDevice;
  });
}

Status hipDeviceGetMemPool(MemoryPool **Pool, int Device) {
  return enter([&](Runtime &R) {
    return Device == 0 ? give(Pool, R.CurrentPool) : InvalidDevice;
  });
}

Status hipDeviceSetMemPool(int Device, MemoryPool *Pool) {
  return withPool(Pool, [&](Runtime &R) {
    return Device == 0 ? give(&R.CurrentPool, Pool) : InvalidDevice;
  });
}

Status hipMemPoolCreate(MemoryPool **Pool, const void *Properties) {
  return enter([&](Runtime &R) {
    return Properties ? give(Pool, R.Pools.add(MemoryPool())) : InvalidValue;
  });
}

Status hipMemPoolDestroy(MemoryPool *Pool) {
  return withPool(Pool, [&](Runtime &R) {
    if (Pool == R.CurrentPool)
      R.CurrentPool = R.DefaultPool;
    return require(Pool != R.DefaultPool && R.Pools.remove(Pool));
  });
}

Status hipMemPoolTrimTo(MemoryPool *Pool, size_t) {
  // Pools hold no memory in reserve.
  return withPool(Pool, [](Runtime &) { return Success; });
}

Status hipMemPoolSetAttribute(MemoryPool *Pool, int Attribute, void *Value) {
  return withPool(Pool, [&](Runtime &) {
    if (!Value || Attribute < 1 || Attribute > MostUsed ||
        Attribute == Reserved || Attribute == Used)
      return InvalidValue;
    Pool->Attributes[Attribute] = Attribute < ReleaseThreshold
                                      ? *static_cast<int *>(Value)
                                      : *static_cast<uint64_t *>(Value);
    return Success;
  });
}

Status hipMemPoolGetAttribute(MemoryPool *Pool, int Attribute, void *Value) {
  return withPool(Pool, [&](Runtime &) {
    if (Attribute < 1 || Attribute > MostUsed)
      return InvalidValue;
    uint64_t Setting = Pool->Attributes[Attribute];
    return Attribute < ReleaseThreshold
               ? give(static_cast<int *>(Value), Setting)
               : give(static_cast<uint64_t *>(Value), Setting);
  });
}

} // extern "C"

} // namespace hipshift::sim
