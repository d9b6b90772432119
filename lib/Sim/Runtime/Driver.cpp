//===- Driver.cpp - Contexts, and the attributes of pointers --------------===//
//
// These answer as ROCm 6 does, also where that is not what CUDA's driver does.
//
//===----------------------------------------------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

/// A context is a device and there is one, so the stack is just its height.
static unsigned &pushedContexts() {
  static thread_local unsigned Count = 0;
  return Count;
}

static Status onDevice(int Device, function_ref<Status(Runtime &)> Body) {
  return enter(
      [&](Runtime &R) { return Device == 0 ? Body(R) : InvalidDevice; });
}

/// hipPointer_attribute.
enum PointerAttribute {
  MemoryType = 2,
  DevicePointer,
  HostPointer,
  SyncMemops = 6,
  BufferId,
  IsManaged,
  DeviceOrdinal,
  RangeStart = 11,
  RangeSize,
  Mapped,
};

template <typename T> static Status store(void *Data, T Value) {
  return give(static_cast<T *>(Data), Value);
}

static Status describe(Runtime &R, void *Data, int Attribute, void *Pointer) {
  std::optional<Allocation> A = R.Memory.find(Pointer);
  if (!A || !A->sizeFrom(Pointer))
    return InvalidValue;
  bool IsOnHost = is_contained(
      {MemoryKind::Pinned, MemoryKind::Registered, MemoryKind::Managed},
      A->Kind);
  switch (Attribute) {
  case MemoryType:
    return store<uint32_t>(Data, IsOnHost ? 1 : 2);
  case DevicePointer:
    return store(Data, Pointer);
  case HostPointer:
    return IsOnHost ? store(Data, Pointer) : InvalidValue;
  case SyncMemops:
    return store(Data, false);
  case BufferId:
    return store<uint32_t>(Data, reinterpret_cast<uintptr_t>(A->Base) >> 8);
  case IsManaged:
    return store(Data, A->Kind == MemoryKind::Managed);
  case DeviceOrdinal:
    return store(Data, 0);
  case RangeStart:
    return store(Data, A->Base);
  case RangeSize:
    return store<uint32_t>(Data, A->Size);
  case Mapped:
    return store(Data, true);
  default:
    return NotSupported;
  }
}

extern "C" {

Status hipCtxCreate(void **Context, unsigned, int Device) {
  return onDevice(Device, [&](Runtime &R) {
    ++pushedContexts();
    return give(Context, &R);
  });
}

Status hipCtxPushCurrent(void *Context) {
  return enter([&](Runtime &R) {
    pushedContexts() += Context == &R;
    return require(Context == &R, InvalidContext);
  });
}

Status hipCtxPopCurrent(void **Context) {
  return enter([&](Runtime &R) {
    if (pushedContexts() == 0)
      return InvalidContext;
    --pushedContexts();
    give(Context, &R);
    return Success;
  });
}

Status hipCtxSetCurrent(void *Context) {
  hipCtxPopCurrent(nullptr);
  return Context ? hipCtxPushCurrent(Context) : lastStatus() = Success;
}

Status hipCtxDestroy(void *Context) {
  return Context ? hipCtxSetCurrent(nullptr) : lastStatus() = InvalidValue;
}

Status hipCtxGetCurrent(void **Context) {
  return enter([&](Runtime &R) { return give(Context, &R); });
}

Status hipCtxEnablePeerAccess(void *, unsigned) {
  return lastStatus() = Success;
}

Status hipDevicePrimaryCtxRetain(void **Context, int Device) {
  return onDevice(Device, [&](Runtime &R) { return give(Context, &R); });
}

Status hipDevicePrimaryCtxRelease(int Device) {
  return onDevice(Device, [](Runtime &) { return Success; });
}

Status hipDevicePrimaryCtxSetFlags(int Device, unsigned) {
  return onDevice(Device, [](Runtime &) { return ContextAlreadyInUse; });
}

Status hipPointerGetAttribute(void *Data, int Attribute, void *Pointer) {
  return enter(
      [&](Runtime &R) { return describe(R, Data, Attribute, Pointer); });
}

Status hipDrvPointerGetAttributes(unsigned Count, const int *Attributes,
                                  void **Data, void *Pointer) {
  return enter([&](Runtime &R) {
    if (Count == 0 || !Attributes || !Data || !Pointer)
      return InvalidValue;
    for (unsigned I = 0; I < Count; ++I)
      describe(R, Data[I], Attributes[I], Pointer);
    return Success;
  });
}

} // extern "C"

} // namespace hipshift::sim
