//===- Driver.cpp - Contexts, and the attributes of pointers --------------===//
//
// These answer as ROCm does, also where that is not what CUDA's driver does.
//
//===----------------------------------------------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

/// A context is a device.
static bool isContext(Runtime &R, const Device *Context) {
  return is_contained(make_pointer_range(R.Devices), Context);
}

static Status push(Runtime &R, Device *Context) {
  if (!isContext(R, Context))
    return InvalidContext;
  thisThread().Contexts.push_back(Context);
  thisThread().DeviceNumber = Context->Number;
  return Success;
}

/// Null if there is none. The current device stays as it is.
static Device *pop() {
  SmallVector<Device *> &Contexts = thisThread().Contexts;
  return Contexts.empty() ? nullptr : Contexts.pop_back_val();
}

/// hipPointer_attribute.
enum PointerAttribute {
  OwningContext = 1,
  MemoryType,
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
  std::optional<Allocation> A = R.allocationOf(Pointer);
  if (!A)
    return InvalidValue;
  switch (Attribute) {
  case OwningContext:
    return store(Data, &R.Devices[A->Device]);
  case MemoryType:
    return store<uint32_t>(Data, A->isOnHost() ? 1 : 2);
  case DevicePointer:
    return store(Data, Pointer);
  case HostPointer:
    return A->isOnHost() ? store(Data, Pointer) : InvalidValue;
  case SyncMemops:
    return store(Data, false);
  case BufferId:
    return store<uint32_t>(Data, reinterpret_cast<uintptr_t>(A->Base) >> 8);
  case IsManaged:
    return store(Data, A->Kind == MemoryKind::Managed);
  case DeviceOrdinal:
    return store(Data, A->Device);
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

/// The new context does not become the current one.
Status hipCtxCreate(Device **Context, unsigned Flags, int Number) {
  return enter([&](Runtime &R) {
    if (!Context || !R.hasDevice(Number))
      return InvalidValue;
    *Context = thisThread().Contexts.emplace_back(&R.Devices[Number]);
    (*Context)->Flags = Flags;
    return Success;
  });
}

Status hipCtxPushCurrent(Device *Context) {
  return enter([&](Runtime &R) { return push(R, Context); });
}

Status hipCtxPopCurrent(Device **Context) {
  Device *Top = pop();
  if (Top)
    give(Context, Top);
  return answer(require(Top, InvalidContext));
}

Status hipCtxSetCurrent(Device *Context) {
  pop();
  return Context ? hipCtxPushCurrent(Context) : answer(Success);
}

Status hipCtxDestroy(Device *Context) {
  if (ArrayRef<Device *> Stack = thisThread().Contexts;
      !Stack.empty() && Stack.back() == Context)
    pop();
  return answer(require(Context));
}

Status hipCtxGetCurrent(Device **Context) {
  return enter([&](Runtime &R) { return give(Context, &R.device()); });
}

Status hipCtxSynchronize() { return answer(NotSupported); }

Status hipCtxEnablePeerAccess(Device *, unsigned) { return answer(Success); }

Status hipDevicePrimaryCtxRetain(Device **Context, int Number) {
  return withDevice(Number,
                    [&](Runtime &, Device &D) { return give(Context, &D); });
}

Status hipDevicePrimaryCtxRelease(int Number) {
  return withDevice(Number, [](Runtime &, Device &) { return Success; });
}

Status hipDevicePrimaryCtxSetFlags(int Number, unsigned) {
  return withDevice(Number,
                    [](Runtime &, Device &) { return ContextAlreadyInUse; });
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
