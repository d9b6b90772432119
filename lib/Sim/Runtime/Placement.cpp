//===- Placement.cpp - Hints about where managed memory should lie --------===//
//
// There is one memory, so they have nothing to move. They are only checked.
//
//===----------------------------------------------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

constexpr int HostNumber = -1;

static int numberOf(MemoryLocation Place) {
  return Place.isDevice() ? Place.Number : HostNumber;
}

static Status validate(Runtime &R, const void *Pointer, size_t Size,
                       int DeviceNumber) {
  std::optional<Allocation> A = R.allocationOf(Pointer);
  if (!Pointer || Size == 0 || (A && Size > A->sizeFrom(Pointer)))
    return InvalidValue;
  return require(DeviceNumber == HostNumber || R.hasDevice(DeviceNumber),
                 InvalidDevice);
}

extern "C" {

Status hipMemAdvise(const void *Pointer, size_t Size, int Advice,
                    int DeviceNumber) {
  constexpr int SetReadMostly = 1, UnsetReadMostly = 2;
  return enter([&](Runtime &R) {
    if (R.spoilStrictCapturesInRocm7())
      return StreamCaptureUnsupported;
    bool NamesDevice = Advice != SetReadMostly && Advice != UnsetReadMostly;
    return validate(R, Pointer, Size, NamesDevice ? DeviceNumber : HostNumber);
  });
}

Status hipMemPrefetchAsync(const void *Pointer, size_t Size, int DeviceNumber,
                           Stream *Handle) {
  return withStream(Handle, [&](Runtime &R, Stream &) {
    if (Status Refusal = validate(R, Pointer, Size, DeviceNumber);
        Refusal != Success)
      return Refusal;
    return require(DeviceNumber == HostNumber || R.allocationOf(Pointer),
                   NotSupported);
  });
}

// NOLINTBEGIN(readability-identifier-naming)

Status hipMemAdvise_v2(const void *Pointer, size_t Size, int Advice,
                       MemoryLocation Place) {
  return hipMemAdvise(Pointer, Size, Advice, numberOf(Place));
}

Status hipMemPrefetchAsync_v2(const void *Pointer, size_t Size,
                              MemoryLocation Place, unsigned Flags, Stream *S) {
  return Flags == 0 ? hipMemPrefetchAsync(Pointer, Size, numberOf(Place), S)
                    : answer(InvalidValue);
}

// NOLINTEND(readability-identifier-naming)

Status hipStreamAttachMemAsync(Stream *Handle, void *Pointer, size_t Size,
                               unsigned Flags) {
  return withStream(Handle, [&](Runtime &R, Stream &) {
    std::optional<Allocation> A = R.allocationOf(Pointer);
    return require(A && (Size == 0 || Size == A->Size) &&
                   (Flags == AttachGlobal || Flags == AttachHost ||
                    (Flags == AttachSingle && Handle)));
  });
}

} // extern "C"

} // namespace hipshift::sim
