//===- Copy.cpp - Copying and filling memory ------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

/// Whether a copy may touch the range. As in ROCm, the address decides where it
/// lies, whatever direction the caller states.
static bool isValidRange(Runtime &R, const void *Begin, size_t Size) {
  std::optional<Allocation> A = R.Memory.find(Begin);
  if (!R.Memory.inArena(Begin))
    return Begin != nullptr;
  return A && Size <= A->sizeFrom(Begin);
}

static size_t offsetOf(const PitchedPointer &P, Size3 At) {
  return (At.Z * P.Height + At.Y) * P.Pitch + At.X;
}

/// From the first byte of a box that is not empty to its last.
static size_t spanOf(const PitchedPointer &P, Size3 Extent) {
  return offsetOf(P, {Extent.X, Extent.Y - 1, Extent.Z - 1});
}

static bool isEmpty(Size3 Extent) {
  return !Extent.X || !Extent.Y || !Extent.Z;
}

Prepared prepareCopy(Runtime &R, const CopyParameters &P) {
  if (P.SourceArray || P.DestinationArray)
    stop("not simulated: copies to and from a hipArray");
  if (unsigned(P.Kind) > unsigned(CopyKind::Default) &&
      P.Kind != CopyKind::DeviceToDeviceNoCU)
    return InvalidMemcpyDirection;
  if (isEmpty(P.Extent))
    return {NodeType::Copy, [] {}};
  if (P.Extent.X > std::min(P.Source.Pitch, P.Destination.Pitch))
    return InvalidPitchValue;
  const char *From = P.Source.Base + offsetOf(P.Source, P.SourcePosition);
  char *To =
      P.Destination.Base + offsetOf(P.Destination, P.DestinationPosition);
  if (!isValidRange(R, From, spanOf(P.Source, P.Extent)) ||
      !isValidRange(R, To, spanOf(P.Destination, P.Extent)))
    return InvalidValue;
  return {NodeType::Copy, [P, From, To] {
            for (size_t Z = 0; Z < P.Extent.Z; ++Z)
              for (size_t Y = 0; Y < P.Extent.Y; ++Y)
                std::memmove(To + offsetOf(P.Destination, {0, Y, Z}),
                             From + offsetOf(P.Source, {0, Y, Z}), P.Extent.X);
          }};
}

static Prepared prepareCopy2D(Runtime &R, void *To, size_t ToPitch,
                              const void *From, size_t FromPitch, size_t Width,
                              size_t Height, CopyKind Kind) {
  return prepareCopy(
      R, {.Source = {static_cast<char *>(const_cast<void *>(From)), FromPitch},
          .Destination = {static_cast<char *>(To), ToPitch},
          .Extent = {Width, Height, 1},
          .Kind = Kind});
}

Prepared prepareCopy(Runtime &R, void *To, const void *From, size_t Size,
                     CopyKind Kind) {
  return prepareCopy2D(R, To, Size, From, Size, Size, 1, Kind);
}

static Prepared withSymbol(Runtime &R, const void *Symbol, size_t Size,
                           size_t Offset, function_ref<Prepared(char *)> Body) {
  std::optional<Allocation> A = R.findVariable(Symbol);
  if (!A)
    return InvalidSymbol;
  if (Offset > A->Size || Size > A->Size - Offset)
    return InvalidValue;
  return Body(A->Base + Offset);
}

Prepared prepareCopyToSymbol(Runtime &R, const void *Symbol, const void *From,
                             size_t Size, size_t Offset, CopyKind Kind) {
  return withSymbol(R, Symbol, Size, Offset, [&](char *To) {
    return prepareCopy(R, To, From, Size, Kind);
  });
}

Prepared prepareCopyFromSymbol(Runtime &R, void *To, const void *Symbol,
                               size_t Size, size_t Offset, CopyKind Kind) {
  return withSymbol(R, Symbol, Size, Offset, [&](char *From) {
    return prepareCopy(R, To, From, Size, Kind);
  });
}

/// Extent.X is in bytes.
static Prepared prepareFill(Runtime &R, PitchedPointer To, Size3 Extent,
                            unsigned Value, unsigned ElementSize = 1) {
  if (isEmpty(Extent))
    return {NodeType::Fill, [] {}};
  if (Extent.X > To.Pitch || !R.Memory.isWritable(To.Base, spanOf(To, Extent)))
    return InvalidValue;
  return {NodeType::Fill, [=] {
            for (size_t Z = 0; Z < Extent.Z; ++Z)
              for (size_t Y = 0; Y < Extent.Y; ++Y) {
                char *Row = To.Base + offsetOf(To, {0, Y, Z});
                if (ElementSize == 1)
                  std::memset(Row, int(Value), Extent.X);
                else
                  for (size_t X = 0; X < Extent.X; X += ElementSize)
                    std::memcpy(Row + X, &Value, ElementSize);
              }
          }};
}

Prepared prepareFill(Runtime &R, const FillParameters &P) {
  if (!is_contained({1U, 2U, 4U}, P.ElementSize))
    return InvalidValue;
  size_t Bytes = P.Width * P.ElementSize;
  return prepareFill(
      R, {static_cast<char *>(P.Destination), P.Height > 1 ? P.Pitch : Bytes},
      {Bytes, P.Height, 1}, P.Value, P.ElementSize);
}

/// Unlike CUDA, ROCm takes no CopyKind::Default with a symbol, but in graphs.
static bool suitsSymbol(CopyKind Kind, CopyKind WithHost) {
  return is_contained(
      {WithHost, CopyKind::DeviceToDevice, CopyKind::DeviceToDeviceNoCU}, Kind);
}

static Status fill(const FillParameters &P, Stream *S) {
  return enter([&](Runtime &R) { return R.submit(S, prepareFill(R, P)); });
}

static Status fillNow(const FillParameters &P) {
  return enter([&](Runtime &R) { return R.runNow(prepareFill(R, P)); });
}

extern "C" {

Status hipMemcpy(void *To, const void *From, size_t Size, CopyKind Kind) {
  return enter([&](Runtime &R) {
    return R.runNow(prepareCopy(R, To, From, Size, Kind));
  });
}

Status hipMemcpyAsync(void *To, const void *From, size_t Size, CopyKind Kind,
                      Stream *S) {
  return enter([&](Runtime &R) {
    return R.submit(S, prepareCopy(R, To, From, Size, Kind));
  });
}

Status hipMemcpyHtoD(void *To, const void *From, size_t Size) {
  return hipMemcpy(To, From, Size, CopyKind::Default);
}

Status hipMemcpyHtoDAsync(void *To, const void *From, size_t Size, Stream *S) {
  return hipMemcpyAsync(To, From, Size, CopyKind::Default, S);
}

Status hipMemcpyPeerAsync(void *To, int ToDevice, const void *From,
                          int FromDevice, size_t Size, Stream *S) {
  if (ToDevice != 0 || FromDevice != 0)
    return lastStatus() = InvalidDevice;
  return hipMemcpyAsync(To, From, Size, CopyKind::Default, S);
}

Status hipMemcpyPeer(void *To, int ToDevice, const void *From, int FromDevice,
                     size_t Size) {
  return hipMemcpyPeerAsync(To, ToDevice, From, FromDevice, Size, nullptr);
}

Status hipMemcpy2D(void *To, size_t ToPitch, const void *From, size_t FromPitch,
                   size_t Width, size_t Height, CopyKind Kind) {
  return enter([&](Runtime &R) {
    return R.runNow(
        prepareCopy2D(R, To, ToPitch, From, FromPitch, Width, Height, Kind));
  });
}

Status hipMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                        size_t FromPitch, size_t Width, size_t Height,
                        CopyKind Kind, Stream *S) {
  return enter([&](Runtime &R) {
    return R.submit(
        S, prepareCopy2D(R, To, ToPitch, From, FromPitch, Width, Height, Kind));
  });
}

Status hipMemcpy3D(const CopyParameters *P) {
  return enter([&](Runtime &R) {
    return P ? R.runNow(prepareCopy(R, *P)) : InvalidValue;
  });
}

Status hipMemcpy3DAsync(const CopyParameters *P, Stream *S) {
  return enter([&](Runtime &R) {
    return P ? R.submit(S, prepareCopy(R, *P)) : InvalidValue;
  });
}

Status hipMemcpyToSymbol(const void *Symbol, const void *From, size_t Size,
                         size_t Offset, CopyKind Kind) {
  if (!suitsSymbol(Kind, CopyKind::HostToDevice))
    return lastStatus() = InvalidMemcpyDirection;
  return enter([&](Runtime &R) {
    return R.runNow(prepareCopyToSymbol(R, Symbol, From, Size, Offset, Kind));
  });
}

Status hipMemcpyToSymbolAsync(const void *Symbol, const void *From, size_t Size,
                              size_t Offset, CopyKind Kind, Stream *S) {
  if (!suitsSymbol(Kind, CopyKind::HostToDevice))
    return lastStatus() = InvalidMemcpyDirection;
  return enter([&](Runtime &R) {
    return R.submit(S,
                    prepareCopyToSymbol(R, Symbol, From, Size, Offset, Kind));
  });
}

Status hipMemcpyFromSymbol(void *To, const void *Symbol, size_t Size,
                           size_t Offset, CopyKind Kind) {
  if (!suitsSymbol(Kind, CopyKind::DeviceToHost))
    return lastStatus() = InvalidMemcpyDirection;
  return enter([&](Runtime &R) {
    return R.runNow(prepareCopyFromSymbol(R, To, Symbol, Size, Offset, Kind));
  });
}

Status hipMemcpyFromSymbolAsync(void *To, const void *Symbol, size_t Size,
                                size_t Offset, CopyKind Kind, Stream *S) {
  if (!suitsSymbol(Kind, CopyKind::DeviceToHost))
    return lastStatus() = InvalidMemcpyDirection;
  return enter([&](Runtime &R) {
    return R.submit(S,
                    prepareCopyFromSymbol(R, To, Symbol, Size, Offset, Kind));
  });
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

Status hipMemsetAsync(void *To, unsigned Value, size_t Size, Stream *S) {
  return fill({To, 1, 1, 0, Value, Size}, S);
}

Status hipMemset(void *To, unsigned Value, size_t Size) {
  return fillNow({To, 1, 1, 0, Value, Size});
}

Status hipMemsetD16Async(void *To, uint16_t Value, size_t Count, Stream *S) {
  return fill({To, 2, 1, 0, Value, Count}, S);
}

Status hipMemsetD16(void *To, uint16_t Value, size_t Count) {
  return fillNow({To, 2, 1, 0, Value, Count});
}

Status hipMemsetD32Async(void *To, unsigned Value, size_t Count, Stream *S) {
  return fill({To, 4, 1, 0, Value, Count}, S);
}

Status hipMemsetD32(void *To, unsigned Value, size_t Count) {
  return fillNow({To, 4, 1, 0, Value, Count});
}

Status hipMemset2DAsync(void *To, size_t Pitch, unsigned Value, size_t Width,
                        size_t Height, Stream *S) {
  return fill({To, 1, Height, Pitch, Value, Width}, S);
}

Status hipMemset2D(void *To, size_t Pitch, unsigned Value, size_t Width,
                   size_t Height) {
  return fillNow({To, 1, Height, Pitch, Value, Width});
}

Status hipMemset3DAsync(PitchedPointer To, unsigned Value, Size3 Extent,
                        Stream *S) {
  return enter([&](Runtime &R) {
    return R.submit(S, prepareFill(R, To, Extent, Value));
  });
}

Status hipMemset3D(PitchedPointer To, unsigned Value, Size3 Extent) {
  return enter(
      [&](Runtime &R) { return R.runNow(prepareFill(R, To, Extent, Value)); });
}

} // extern "C"

} // namespace hipshift::sim
