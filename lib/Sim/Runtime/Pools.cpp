//===- Pools.cpp - Stream-ordered allocation ------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

/// hipMemPoolAttr. Those before ReleaseThreshold are of type int.
enum PoolAttribute {
  ReleaseThreshold = 4,
  Reserved,
  MostReserved,
  Used,
  MostUsed,
};

namespace {
struct PoolProperties {
  int AllocationType, HandleTypes;
  MemoryLocation Place;
};

struct AccessDescription {
  MemoryLocation Place;
  int Rights;
};
} // namespace

constexpr int NoAccess = 0, ReadAndWrite = 3;

void refund(Runtime &R, const Allocation &A) {
  if (A.Kind == MemoryKind::Device)
    R.Devices[A.Device].UsedBytes -= A.Size;
  if (MemoryPool *Pool = R.PoolOf.lookup(A.Base); R.Pools.contains(Pool))
    Pool->Attributes[Reserved] = Pool->Attributes[Used] -= A.Size;
  R.PoolOf.erase(A.Base);
}

static Status withPool(MemoryPool *Pool, function_ref<Status(Runtime &)> Body) {
  return enter([&](Runtime &R) {
    return R.Pools.contains(Pool) ? Body(R) : InvalidValue;
  });
}

static Status allocateFrom(Runtime &R, MemoryPool &Pool, void **Result,
                           size_t Size, Stream &S) {
  if (Status Failure = allocate(R, R.Devices[Pool.DeviceNumber], Result, Size,
                                MemoryKind::Device);
      Failure != Success || Size == 0)
    return Failure;
  R.PoolOf[*Result] = &Pool;
  auto &Counts = Pool.Attributes;
  Counts[Reserved] = Counts[Used] += Size;
  for (PoolAttribute Most : {MostReserved, MostUsed})
    Counts[Most] = std::max(Counts[Most], Counts[Used]);
  return R.submit(S, Command{NodeType::Allocate});
}

extern "C" {

Status hipMallocFromPoolAsync(void **Result, size_t Size, MemoryPool *Pool,
                              Stream *Handle) {
  return withPool(Pool, [&](Runtime &R) {
    Stream *S = R.findStream(Handle);
    return S ? allocateFrom(R, *Pool, Result, Size, *S)
             : refuseStream(R, InvalidHandle);
  });
}

Status hipMallocAsync(void **Result, size_t Size, Stream *Handle) {
  return enter([&](Runtime &R) {
    Stream *S = R.findStream(Handle);
    return S ? allocateFrom(R, *R.Devices[S->DeviceNumber].CurrentPool, Result,
                            Size, *S)
             : refuseStream(R, InvalidHandle);
  });
}

Status hipFreeAsync(void *Pointer, Stream *Handle) {
  return enter([&](Runtime &R) {
    if (!Pointer)
      return require(R.isRocm7());
    Stream *S = R.findStream(Handle);
    if (!S)
      return refuseStream(R, InvalidHandle);
    // A graph uses the same memory each time it runs, and so keeps it.
    if (S->Capturing.Into)
      return R.submit(*S, Command{NodeType::Free});
    if (!R.PoolOf.contains(Pointer))
      return release(R, Pointer, {MemoryKind::Device, MemoryKind::Managed});
    // The pool could hand it to the stream's later work at once.
    Allocation A = *R.Memory.find(Pointer);
    refund(R, A);
    return R.submit(*S, Command{NodeType::Free,
                                {.Run = [&R, A] { R.Memory.release(A); },
                                 .Buffers = {{A.Base, true}},
                                 .HeldBytes = A.Size}});
  });
}

Status hipDeviceGetDefaultMemPool(MemoryPool **Pool, int Number) {
  return withDevice(
      Number, [&](Runtime &, Device &D) { return give(Pool, D.DefaultPool); });
}

Status hipDeviceGetMemPool(MemoryPool **Pool, int Number) {
  return enter([&](Runtime &R) {
    return R.hasDevice(Number) ? give(Pool, R.Devices[Number].CurrentPool)
                               : InvalidValue;
  });
}

Status hipDeviceSetMemPool(int Number, MemoryPool *Pool) {
  return withPool(Pool, [&](Runtime &R) {
    if (R.spoilStrictCapturesInRocm7())
      return StreamCaptureUnsupported;
    if (!R.hasDevice(Number))
      return InvalidValue;
    return Number == Pool->DeviceNumber
               ? give(&R.Devices[Number].CurrentPool, Pool)
               : InvalidDevice;
  });
}

Status hipMemPoolCreate(MemoryPool **Pool, const PoolProperties *Wanted) {
  constexpr int Pinned = 1;
  return enter([&](Runtime &R) {
    if (!Pool || !Wanted || Wanted->AllocationType != Pinned ||
        !Wanted->Place.isDevice() || !R.hasDevice(Wanted->Place.Number))
      return InvalidValue;
    if (R.spoilStrictCapturesInRocm7())
      return StreamCaptureUnsupported;
    return give(Pool, R.Pools.add({Wanted->Place.Number}));
  });
}

Status hipMemPoolDestroy(MemoryPool *Pool) {
  return withPool(Pool, [&](Runtime &R) {
    if (R.spoilStrictCapturesInRocm7())
      return StreamCaptureUnsupported;
    Device &D = R.Devices[Pool->DeviceNumber];
    if (Pool == D.CurrentPool)
      D.CurrentPool = D.DefaultPool;
    return require(Pool != D.DefaultPool && R.Pools.remove(Pool));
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

Status hipMemPoolSetAccess(MemoryPool *Pool, const AccessDescription *Wanted,
                           size_t Count) {
  return withPool(Pool, [&](Runtime &R) {
    if (!Wanted)
      return InvalidValue;
    for (auto [Place, Rights] : ArrayRef(Wanted, Count)) {
      if (!Place.isDevice() || Rights > ReadAndWrite)
        return InvalidValue;
      if (!R.hasDevice(Place.Number) || Rights == NoAccess)
        return InvalidDevice;
      Pool->Peers.set(Place.Number);
    }
    return Success;
  });
}

Status hipMemPoolGetAccess(int *Rights, MemoryPool *Pool,
                           const MemoryLocation *Place) {
  return withPool(Pool, [&](Runtime &R) {
    if (!Place || !Place->isDevice() || !R.hasDevice(Place->Number))
      return InvalidValue;
    bool HasAccess =
        Place->Number == Pool->DeviceNumber || Pool->Peers[Place->Number];
    return give(Rights, HasAccess ? ReadAndWrite : NoAccess);
  });
}

} // extern "C"

} // namespace hipshift::sim
