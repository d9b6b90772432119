//===- View.cpp - Matrices whose element type is a value ------------------===//

#include "Sim/Libraries/Common/View.h"
#include <Eigen/Core>
#include <cstring>

namespace hipshift::sim::libraries {
namespace {

/// Calls Body with a zero of the type of T's real part.
template <typename Function> auto withPart(Type T, Function Body) {
  // NOLINTBEGIN(bugprone-branch-clone): The types differ.
  switch (realOf(T)) {
  case Type::Double:
    return Body(double());
  case Type::Half:
    return Body(Eigen::half());
  case Type::BFloat16:
    return Body(Eigen::bfloat16());
  case Type::Int8:
    return Body(int8_t());
  case Type::Int32:
    return Body(int32_t());
  case Type::Int64:
    return Body(int64_t());
  default:
    return Body(float());
  }
  // NOLINTEND(bugprone-branch-clone)
}

} // namespace

size_t sizeOf(Type T) {
  switch (T) {
  case Type::Int8:
    return 1;
  case Type::Half:
  case Type::BFloat16:
    return 2;
  case Type::Float:
  case Type::ComplexHalf:
  case Type::Int32:
    return 4;
  case Type::Double:
  case Type::ComplexFloat:
  case Type::Int64:
    return 8;
  case Type::ComplexDouble:
    return 16;
  }
  return 0;
}

Type realOf(Type T) {
  switch (T) {
  case Type::ComplexHalf:
    return Type::Half;
  case Type::ComplexFloat:
    return Type::Float;
  case Type::ComplexDouble:
    return Type::Double;
  default:
    return T;
  }
}

Type blasTypeOf(Type T) {
  switch (T) {
  case Type::Float:
  case Type::Half:
  case Type::BFloat16:
    return Type::Float;
  case Type::ComplexFloat:
  case Type::ComplexHalf:
    return Type::ComplexFloat;
  case Type::ComplexDouble:
    return T;
  default:
    return Type::Double;
  }
}

View View::array(Type Element, const void *Base, int64_t Size) {
  return {Element, static_cast<char *>(const_cast<void *>(Base)), Size};
}

View View::vector(Type Element, const void *Base, int64_t Size,
                  int64_t Increment) {
  View Result = array(Element, Base, Size);
  Result.RowStep = Increment;
  Result.Step = Increment;
  return Result;
}

View View::matrix(Type Element, const void *Base, int64_t Rows, int64_t Columns,
                  int64_t Leading) {
  View Result = array(Element, Base, Rows);
  Result.Columns = Columns;
  Result.ColumnStep = Leading;
  // BLAS refuses 0 even for an empty matrix.
  Result.Step = std::max<int64_t>(Leading, 1);
  return Result;
}

View View::zeros(Type Element, int64_t Rows, int64_t Columns) {
  auto *Bytes = new char[Rows * Columns * sizeOf(Element)]();
  View Result = matrix(Element, Bytes, Rows, Columns, Rows);
  Result.Storage.reset(Bytes, std::default_delete<char[]>());
  return Result;
}

View View::scalar(Type Element, Number Value) {
  View Result = zeros(Element, 1);
  Result.Step.reset();
  Result.set(0, Value);
  return Result;
}

size_t View::bytes() const {
  if (Rows <= 0 || Columns <= 0)
    return 0;
  return ((Rows - 1) * std::abs(RowStep) + (Columns - 1) * ColumnStep + 1) *
         sizeOf(Element);
}

char *View::at(int64_t Row, int64_t Column) const {
  int64_t FromBase = RowStep < 0 ? Row + 1 - Rows : Row;
  return Base + (FromBase * RowStep + Column * ColumnStep) * sizeOf(Element);
}

Number View::get(int64_t Row, int64_t Column) const {
  return withPart(Element, [&]<typename Part>(Part) {
    const auto *Parts = reinterpret_cast<const Part *>(at(Row, Column));
    return Number(double(Parts[0]), isComplex(Element) ? double(Parts[1]) : 0);
  });
}

void View::set(int64_t Row, int64_t Column, Number Value) const {
  withPart(Element, [&]<typename Part>(Part) {
    auto *Parts = reinterpret_cast<Part *>(at(Row, Column));
    // Integer sums wrap.
    using Wide = std::conditional_t<std::is_integral_v<Part>, int64_t, double>;
    Parts[0] = Part(Wide(Value.real()));
    if (isComplex(Element))
      Parts[1] = Part(Wide(Value.imag()));
  });
}

View View::block(int64_t Row, int64_t Column, int64_t Height,
                 int64_t Width) const {
  View Result = *this;
  Result.Base = at(Row, Column);
  Result.Rows = Height;
  Result.Columns = Width;
  return Result;
}

View View::column(int64_t Column) const {
  View Result = block(0, Column, Rows, 1);
  Result.Step = RowStep;
  return Result;
}

View View::transposed() const {
  return {Element, Base, Columns, Rows, ColumnStep, RowStep, {}, Storage};
}

View View::copy(Type To) const {
  View Result = zeros(To, Rows, Columns);
  Result.assign(*this);
  return Result;
}

View View::as(Type To) const {
  if (To == Element)
    return *this;
  View Result = copy(To);
  if (!Step)
    Result.Step.reset();
  else if (ColumnStep == 0)
    Result.Step = 1;
  return Result;
}

void View::assign(const View &From) const {
  if (From.Base == Base)
    return;
  bool IsPlain = From.Element == Element && RowStep == 1 && From.RowStep == 1;
  for (int64_t Column = 0; Column < From.Columns; ++Column)
    if (IsPlain)
      std::memcpy(at(0, Column), From.at(0, Column),
                  From.Rows * sizeOf(Element));
    else
      for (int64_t Row = 0; Row < From.Rows; ++Row)
        set(Row, Column, From.get(Row, Column));
}

} // namespace hipshift::sim::libraries
