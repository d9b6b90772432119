//===- Transform.cpp - Fourier transforms of strided arrays ---------------===//

#include "Sim/Libraries/Fft/Transform.h"
#include <numeric>
#include <unsupported/Eigen/FFT>

namespace hipshift::sim::libraries::fft {

using Sizes = std::vector<int64_t>;

/// The offset of a row, where rows run along the last axis.
static int64_t offsetOfRow(const Layout &Of, const Sizes &Extent, int64_t Row) {
  int64_t Offset = 0, Step = Of.Stride;
  for (size_t Axis = Extent.size() - 1; Axis > 0; --Axis) {
    Step *= Of.Embedding[Axis];
    Offset += Row % Extent[Axis - 1] * Step;
    Row /= Extent[Axis - 1];
  }
  return Offset;
}

static int64_t rowsOf(const Sizes &Extent) {
  return std::reduce(Extent.begin(), Extent.end() - 1, int64_t(1),
                     std::multiplies());
}

int64_t Layout::span(const Sizes &Extent) const {
  return offsetOfRow(*this, Extent, rowsOf(Extent) - 1) +
         (Extent.back() - 1) * Stride + 1;
}

Sizes storedSizes(Sizes Extent, Type Own, Type Other) {
  if (isComplex(Own) && !isComplex(Other))
    Extent.back() = Extent.back() / 2 + 1;
  return Extent;
}

static View rowOf(const Layout &Of, const char *Base, const Sizes &Extent,
                  int64_t Row) {
  return View::vector(Of.Element,
                      Base + offsetOfRow(Of, Extent, Row) * sizeOf(Of.Element),
                      Extent.back(), Of.Stride);
}

void transform(const Sizes &Extent, bool IsInverse, const Layout &From,
               const char *In, const Layout &To, char *Out) {
  Sizes Read = storedSizes(Extent, From.Element, To.Element);
  Sizes Written = storedSizes(Extent, To.Element, From.Element);
  int64_t Rows = rowsOf(Extent), Length = Extent.back();
  int64_t Width = std::min(Read.back(), Written.back());
  std::vector<Number> All(Rows * Width), Line, Result;
  Eigen::FFT<double> Fourier({}, Eigen::FFT<double>::Unscaled);
  auto TransformLine = [&] {
    if (Line.size() == 1)
      Result = Line;
    else if (IsInverse)
      Fourier.inv(Result, Line);
    else
      Fourier.fwd(Result, Line);
  };

  // The rows come first, unless they are to become real.
  bool EndsWithRows = !isComplex(To.Element);
  for (int64_t Row = 0; Row < Rows; ++Row) {
    View Source = rowOf(From, In, Read, Row);
    Line.resize(Source.Rows);
    for (int64_t I = 0; I < Source.Rows; ++I)
      Line[I] = Source.get(I);
    if (!EndsWithRows)
      TransformLine();
    std::copy_n((EndsWithRows ? Line : Result).begin(), Width,
                &All[Row * Width]);
  }

  int64_t Step = Width;
  for (size_t Axis = Extent.size() - 1; Axis-- > 0; Step *= Extent[Axis]) {
    Line.resize(Extent[Axis]);
    for (int64_t Other = 0; Other < Rows * Width / Extent[Axis]; ++Other) {
      Number *First = &All[Other / Step * Step * Extent[Axis] + Other % Step];
      for (int64_t I = 0; I < Extent[Axis]; ++I)
        Line[I] = First[I * Step];
      TransformLine();
      for (int64_t I = 0; I < Extent[Axis]; ++I)
        First[I * Step] = Result[I];
    }
  }

  for (int64_t Row = 0; Row < Rows; ++Row) {
    const Number *Values = &All[Row * Width];
    if (EndsWithRows) {
      Line.resize(Length);
      for (int64_t I = 0; I < Length; ++I)
        Line[I] = I < Width ? Values[I] : conj(Values[Length - I]);
      TransformLine();
      Values = Result.data();
    }
    View Target = rowOf(To, Out, Written, Row);
    for (int64_t I = 0; I < Target.Rows; ++I)
      Target.set(I, Values[I]);
  }
}

} // namespace hipshift::sim::libraries::fft
