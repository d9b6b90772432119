//===- Copy.cpp - Copying memory ------------------------------------------===//
//
// Whether a copy blocks the host depends less on the function's name than on
// the memory at its two ends.
//
//===----------------------------------------------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

/// ROCm sets this much pageable memory aside and returns. It waits for more.
constexpr size_t MaxStagedBytes = 1 << 20;

namespace {

/// A copy whose positions have been added to its pointers.
struct Transfer {
  PitchedPointer To, From;
  Size3 Extent;
  CopyKind Kind;

  void run() const {
    for (size_t Z = 0; Z < Extent.Z; ++Z)
      for (size_t Y = 0; Y < Extent.Y; ++Y)
        std::memmove(To.at({0, Y, Z}), From.at({0, Y, Z}), Extent.X);
  }
};

enum class Timing {
  /// As hipMemcpy, which is refused during any capture.
  Blocking,
  /// As hipMemcpyWithStream.
  BlockingOnStream,
  Async,
};

struct PeerCopyParameters {
  void *SourceArray;
  Size3 SourcePosition;
  PitchedPointer Source;
  int SourceDevice;
  void *DestinationArray;
  Size3 DestinationPosition;
  PitchedPointer Destination;
  int DestinationDevice;
  Size3 Extent;
};

} // namespace

static Transfer rows(void *To, size_t ToPitch, const void *From,
                     size_t FromPitch, size_t Width, size_t Height,
                     CopyKind Kind) {
  return {{static_cast<char *>(To), ToPitch},
          {static_cast<char *>(const_cast<void *>(From)), FromPitch},
          {Width, Height, 1},
          Kind};
}

static Transfer bytes(void *To, const void *From, size_t Size, CopyKind Kind) {
  return rows(To, Size, From, Size, Size, 1, Kind);
}

template <typename Parameters>
static Transfer box(const Parameters &P, CopyKind Kind) {
  if (P.SourceArray || P.DestinationArray)
    stop("not simulated: copies to and from a hipArray");
  Transfer T = {P.Destination, P.Source, P.Extent, Kind};
  T.To.Base = P.Destination.at(P.DestinationPosition);
  T.From.Base = P.Source.at(P.SourcePosition);
  return T;
}

/// As in ROCm, the addresses decide the direction, whatever the caller states.
static Status validate(Runtime &R, const Transfer &T) {
  if (unsigned(T.Kind) > unsigned(CopyKind::Default) &&
      T.Kind != CopyKind::DeviceToDeviceNoCU)
    return InvalidMemcpyDirection;
  if (T.Extent.isEmpty())
    return Success;
  if (T.Extent.X > std::min(T.From.Pitch, T.To.Pitch))
    return InvalidPitchValue;
  bool IsAllPageable = true;
  for (const PitchedPointer &End : {T.To, T.From}) {
    std::optional<Allocation> A = R.allocationOf(End.Base);
    if (A ? End.span(T.Extent) > A->sizeFrom(End.Base)
          : !End.Base || R.Memory.inArena(End.Base))
      return InvalidValue;
    IsAllPageable &= !A;
  }
  return require(!IsAllPageable || T.Kind == CopyKind::HostToHost ||
                 T.Kind == CopyKind::Default);
}

static Prepared prepare(Runtime &R, const Transfer &T) {
  if (Status Refusal = validate(R, T); Refusal != Success)
    return Refusal;
  return Command{NodeType::Copy,
                 {[T] { T.run(); }, {{T.From.Base, false}, {T.To.Base, true}}}};
}

/// Reads the source now, and writes the destination when its turn comes.
static Command staged(const Transfer &T) {
  auto Buffer = std::make_shared<std::vector<char>>(T.Extent.volume());
  Transfer In = T, Out = T;
  In.To = Out.From = {Buffer->data(), T.Extent.X, T.Extent.X, T.Extent.Y};
  In.run();
  return {NodeType::Copy,
          {.Run = [Out, Buffer] { Out.run(); },
           .Buffers = {{T.To.Base, true}},
           .HeldBytes = Buffer->size()}};
}

static std::optional<int> deviceOf(const std::optional<Allocation> &A) {
  return A && A->isOnDevice() ? std::optional(A->Device) : std::nullopt;
}

static Status submitCopy(Runtime &R, Stream &S, const Transfer &T,
                         Timing When) {
  if (When == Timing::Blocking && R.spoilCaptures())
    return StreamCaptureImplicit;
  if (When == Timing::BlockingOnStream && R.isRocm7() && R.spoilCaptures())
    return StreamCaptureUnsupported;
  Prepared P = prepare(R, T);
  if (P.Result != Success || S.Capturing.Into)
    return R.submit(S, std::move(P));
  if (T.Extent.isEmpty())
    return Success;

  std::optional<Allocation> To = R.allocationOf(T.To.Base),
                            From = R.allocationOf(T.From.Base);
  std::optional<int> ToDevice = deviceOf(To), FromDevice = deviceOf(From);
  bool IsStaged = When == Timing::Async && To && !From &&
                  T.Extent.volume() <= MaxStagedBytes;
  bool IsWithinDevice = ToDevice && ToDevice == FromDevice;
  bool Blocks =
      When == Timing::Async ? !IsStaged && !(To && From) : !IsWithinDevice;

  // A copy that touches only one device runs in that device's null stream, if
  // it was given to a stream of another.
  std::optional<int> Home = ToDevice ? ToDevice : FromDevice;
  Stream *Runner = &S;
  if (Home && Home != S.DeviceNumber && Home == FromDevice.value_or(*Home)) {
    Runner = R.Devices[*Home].NullStream;
    R.orderAfter(S, nullptr);
    R.orderAfter(*Runner, S.Last);
  }
  Status Result = R.submit(*Runner, IsStaged ? staged(T) : std::move(P));
  if (Result == Success && Runner != &S)
    R.orderAfter(S, Runner->Last);
  if (Result == Success && Blocks)
    R.wait(S.Last);
  return Result;
}

static Status submitCopy(Stream *Handle, const Transfer &T, Timing When) {
  return withStream(
      Handle, [&](Runtime &R, Stream &S) { return submitCopy(R, S, T, When); });
}

/// Without IsAsync it does not block the host either, but the destination's
/// null stream waits for it.
static Status submitPeerCopy(Stream *Handle, const Transfer &T, int ToDevice,
                             int FromDevice, bool IsAsync) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (!R.hasDevice(ToDevice) || !R.hasDevice(FromDevice))
      return InvalidDevice;
    Status Result = submitCopy(R, S, T, Timing::Async);
    if (Result == Success && !IsAsync)
      R.orderAfter(*R.Devices[ToDevice].NullStream, S.Last);
    return Result;
  });
}

/// Finds the place in a variable.
static Status locate(Runtime &R, const void *Symbol, size_t Size, size_t Offset,
                     char *&Address) {
  std::optional<Allocation> A = R.findVariable(Symbol);
  if (!A)
    return InvalidSymbol;
  Address = A->Base + Offset;
  return require(Offset <= A->Size && Size <= A->Size - Offset);
}

/// T has the symbol in the place of one address. Unlike CUDA, ROCm takes no
/// CopyKind::Default with a symbol, but in graphs.
static Status submitSymbolCopy(Stream *Handle, Transfer T, bool IsToSymbol,
                               size_t Offset, Timing When) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (!S.Capturing.Into &&
        !is_contained(
            {IsToSymbol ? CopyKind::HostToDevice : CopyKind::DeviceToHost,
             CopyKind::DeviceToDevice, CopyKind::DeviceToDeviceNoCU},
            T.Kind))
      return InvalidMemcpyDirection;
    char *&Address = (IsToSymbol ? T.To : T.From).Base;
    Status Result = locate(R, Address, T.Extent.X, Offset, Address);
    return Result == Success ? submitCopy(R, S, T, When) : Result;
  });
}

Prepared prepareCopy(Runtime &R, const CopyParameters &P) {
  return prepare(R, box(P, P.Kind));
}

Prepared prepareCopy(Runtime &R, void *To, const void *From, size_t Size,
                     CopyKind Kind) {
  return prepare(R, bytes(To, From, Size, Kind));
}

Prepared prepareCopyToSymbol(Runtime &R, const void *Symbol, const void *From,
                             size_t Size, size_t Offset, CopyKind Kind) {
  char *To = nullptr;
  Status Result = locate(R, Symbol, Size, Offset, To);
  return Result == Success ? prepareCopy(R, To, From, Size, Kind) : Result;
}

Prepared prepareCopyFromSymbol(Runtime &R, void *To, const void *Symbol,
                               size_t Size, size_t Offset, CopyKind Kind) {
  char *From = nullptr;
  Status Result = locate(R, Symbol, Size, Offset, From);
  return Result == Success ? prepareCopy(R, To, From, Size, Kind) : Result;
}

extern "C" {

Status hipMemcpy(void *To, const void *From, size_t Size, CopyKind Kind) {
  return submitCopy(nullptr, bytes(To, From, Size, Kind), Timing::Blocking);
}

Status hipMemcpyWithStream(void *To, const void *From, size_t Size,
                           CopyKind Kind, Stream *S) {
  return submitCopy(S, bytes(To, From, Size, Kind), Timing::BlockingOnStream);
}

Status hipMemcpyAsync(void *To, const void *From, size_t Size, CopyKind Kind,
                      Stream *S) {
  return submitCopy(S, bytes(To, From, Size, Kind), Timing::Async);
}

Status hipMemcpyHtoD(void *To, const void *From, size_t Size) {
  return hipMemcpy(To, From, Size, CopyKind::HostToDevice);
}

Status hipMemcpyHtoDAsync(void *To, const void *From, size_t Size, Stream *S) {
  return hipMemcpyAsync(To, From, Size, CopyKind::HostToDevice, S);
}

Status hipMemcpyBatchAsync(void *const *To, const void *const *From,
                           const size_t *Sizes, size_t Count, const void *,
                           const size_t *, size_t, size_t *Culprit, Stream *S) {
  if (!To || !From || !Sizes || !Count)
    return answer(InvalidValue);
  for (size_t I = 0; I < Count; ++I)
    if (Status Result =
            hipMemcpyAsync(To[I], From[I], Sizes[I], CopyKind::Default, S);
        Result != Success) {
      give(Culprit, I);
      return Result;
    }
  give(Culprit, SIZE_MAX);
  return Success;
}

Status hipMemcpyPeer(void *To, int ToDevice, const void *From, int FromDevice,
                     size_t Size) {
  return submitPeerCopy(nullptr,
                        bytes(To, From, Size, CopyKind::DeviceToDevice),
                        ToDevice, FromDevice, /*IsAsync=*/false);
}

Status hipMemcpyPeerAsync(void *To, int ToDevice, const void *From,
                          int FromDevice, size_t Size, Stream *S) {
  return submitPeerCopy(S, bytes(To, From, Size, CopyKind::DeviceToDevice),
                        ToDevice, FromDevice, /*IsAsync=*/true);
}

Status hipMemcpy2D(void *To, size_t ToPitch, const void *From, size_t FromPitch,
                   size_t Width, size_t Height, CopyKind Kind) {
  return submitCopy(nullptr,
                    rows(To, ToPitch, From, FromPitch, Width, Height, Kind),
                    Timing::Blocking);
}

Status hipMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                        size_t FromPitch, size_t Width, size_t Height,
                        CopyKind Kind, Stream *S) {
  return submitCopy(S, rows(To, ToPitch, From, FromPitch, Width, Height, Kind),
                    Timing::Async);
}

Status hipMemcpy3D(const CopyParameters *P) {
  return P ? submitCopy(nullptr, box(*P, P->Kind), Timing::Blocking)
           : answer(InvalidValue);
}

Status hipMemcpy3DAsync(const CopyParameters *P, Stream *S) {
  return P ? submitCopy(S, box(*P, P->Kind), Timing::Async)
           : answer(InvalidValue);
}

Status hipMemcpy3DPeer(const PeerCopyParameters *P) {
  return P ? submitPeerCopy(nullptr, box(*P, CopyKind::DeviceToDevice),
                            P->DestinationDevice, P->SourceDevice,
                            /*IsAsync=*/false)
           : answer(InvalidValue);
}

Status hipMemcpy3DPeerAsync(const PeerCopyParameters *P, Stream *S) {
  return P ? submitPeerCopy(S, box(*P, CopyKind::DeviceToDevice),
                            P->DestinationDevice, P->SourceDevice,
                            /*IsAsync=*/true)
           : answer(InvalidValue);
}

Status hipMemcpyToSymbol(void *Symbol, const void *From, size_t Size,
                         size_t Offset, CopyKind Kind) {
  return submitSymbolCopy(nullptr, bytes(Symbol, From, Size, Kind),
                          /*IsToSymbol=*/true, Offset, Timing::Blocking);
}

Status hipMemcpyToSymbolAsync(void *Symbol, const void *From, size_t Size,
                              size_t Offset, CopyKind Kind, Stream *S) {
  return submitSymbolCopy(S, bytes(Symbol, From, Size, Kind),
                          /*IsToSymbol=*/true, Offset, Timing::Async);
}

Status hipMemcpyFromSymbol(void *To, const void *Symbol, size_t Size,
                           size_t Offset, CopyKind Kind) {
  return submitSymbolCopy(nullptr, bytes(To, Symbol, Size, Kind),
                          /*IsToSymbol=*/false, Offset, Timing::Blocking);
}

Status hipMemcpyFromSymbolAsync(void *To, const void *Symbol, size_t Size,
                                size_t Offset, CopyKind Kind, Stream *S) {
  return submitSymbolCopy(S, bytes(To, Symbol, Size, Kind),
                          /*IsToSymbol=*/false, Offset, Timing::Async);
}

Status hipGetSymbolAddress(void **Address, const void *Symbol) {
  return enter([&](Runtime &R) {
    std::optional<Allocation> A = R.findVariable(Symbol);
    return A ? give(Address, A->Base) : InvalidSymbol;
  });
}

Status hipGetSymbolSize(size_t *Size, const void *Symbol) {
  return enter([&](Runtime &R) {
    std::optional<Allocation> A = R.findVariable(Symbol);
    return A ? give(Size, A->Size) : InvalidSymbol;
  });
}

} // extern "C"

} // namespace hipshift::sim
