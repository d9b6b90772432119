//===- Fill.cpp - Filling memory ------------------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

namespace {
struct Fill {
  PitchedPointer To;
  /// X is in bytes.
  Size3 Extent;
  unsigned Value;
  unsigned ElementSize = 1;

  void run() const {
    for (size_t Z = 0; Z < Extent.Z; ++Z)
      for (size_t Y = 0; Y < Extent.Y; ++Y) {
        char *Row = To.at({0, Y, Z});
        if (ElementSize == 1)
          std::memset(Row, int(Value), Extent.X);
        else
          for (size_t X = 0; X < Extent.X; X += ElementSize)
            std::memcpy(Row + X, &Value, ElementSize);
      }
  }
};
} // namespace

static Fill rows(const FillParameters &P) {
  size_t Bytes = P.Width * P.ElementSize;
  return {{static_cast<char *>(P.Destination), P.Height > 1 ? P.Pitch : Bytes},
          {Bytes, P.Height, 1},
          P.Value,
          P.ElementSize};
}

template <typename Element>
static Fill rows(void *To, size_t Pitch, Element Value, size_t Width,
                 size_t Height) {
  return rows({To, sizeof(Element), Height, Pitch, Value, Width});
}

static Prepared prepare(Runtime &R, const Fill &F) {
  if (F.Extent.isEmpty())
    return Command{NodeType::Fill};
  std::optional<Allocation> A = R.allocationOf(F.To.Base);
  if (!A || F.Extent.X > F.To.Pitch ||
      F.To.span(F.Extent) > A->sizeFrom(F.To.Base))
    return InvalidValue;
  return Command{NodeType::Fill, {[F] { F.run(); }, {{F.To.Base, true}}}};
}

Prepared prepareFill(Runtime &R, const FillParameters &P) {
  if (!is_contained({1U, 2U, 4U}, P.ElementSize))
    return InvalidValue;
  return prepare(R, rows(P));
}

static Status fillAsync(const Fill &F, Stream *Handle) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    return R.submit(S, prepare(R, F));
  });
}

/// ROCm does not block the host if it is given the start of device memory.
static Status fill(const Fill &F) {
  return withStream(nullptr, [&](Runtime &R, Stream &S) {
    if (R.spoilCaptures())
      return StreamCaptureImplicit;
    Status Result = R.submit(S, prepare(R, F));
    std::optional<Allocation> A = R.allocationOf(F.To.Base);
    if (Result == Success && A &&
        !(A->isOnDevice() && A->Base == F.To.Base && A->Flags == 0))
      R.wait(S.Last);
    return Result;
  });
}

extern "C" {

Status hipMemset(void *To, int Value, size_t Size) {
  return fill(rows(To, 0, uint8_t(Value), Size, 1));
}

Status hipMemsetAsync(void *To, int Value, size_t Size, Stream *S) {
  return fillAsync(rows(To, 0, uint8_t(Value), Size, 1), S);
}

Status hipMemsetD16(void *To, uint16_t Value, size_t Count) {
  return fill(rows(To, 0, Value, Count, 1));
}

Status hipMemsetD16Async(void *To, uint16_t Value, size_t Count, Stream *S) {
  return fillAsync(rows(To, 0, Value, Count, 1), S);
}

Status hipMemsetD32(void *To, uint32_t Value, size_t Count) {
  return fill(rows(To, 0, Value, Count, 1));
}

Status hipMemsetD32Async(void *To, uint32_t Value, size_t Count, Stream *S) {
  return fillAsync(rows(To, 0, Value, Count, 1), S);
}

Status hipMemset2D(void *To, size_t Pitch, int Value, size_t Width,
                   size_t Height) {
  return fill(rows(To, Pitch, uint8_t(Value), Width, Height));
}

Status hipMemset2DAsync(void *To, size_t Pitch, int Value, size_t Width,
                        size_t Height, Stream *S) {
  return fillAsync(rows(To, Pitch, uint8_t(Value), Width, Height), S);
}

Status hipMemsetD2D16(void *To, size_t Pitch, uint16_t Value, size_t Width,
                      size_t Height) {
  return fill(rows(To, Pitch, Value, Width, Height));
}

Status hipMemsetD2D16Async(void *To, size_t Pitch, uint16_t Value, size_t Width,
                           size_t Height, Stream *S) {
  return fillAsync(rows(To, Pitch, Value, Width, Height), S);
}

Status hipMemsetD2D32(void *To, size_t Pitch, uint32_t Value, size_t Width,
                      size_t Height) {
  return fill(rows(To, Pitch, Value, Width, Height));
}

Status hipMemsetD2D32Async(void *To, size_t Pitch, uint32_t Value, size_t Width,
                           size_t Height, Stream *S) {
  return fillAsync(rows(To, Pitch, Value, Width, Height), S);
}

Status hipMemset3D(PitchedPointer To, unsigned Value, Size3 Extent) {
  return fill({To, Extent, Value});
}

Status hipMemset3DAsync(PitchedPointer To, unsigned Value, Size3 Extent,
                        Stream *S) {
  return fillAsync({To, Extent, Value}, S);
}

} // extern "C"

} // namespace hipshift::sim
