//===- View.h - Matrices whose element type is a value ----------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_LIBRARIES_COMMON_VIEW_H
#define HIPSHIFT_SIM_LIBRARIES_COMMON_VIEW_H

#include <complex>
#include <cstdint>
#include <memory>
#include <optional>

namespace hipshift::sim::libraries {

/// hipDataType.
enum class Type : int {
  Float = 0,
  Double = 1,
  Half = 2,
  Int8 = 3,
  ComplexFloat = 4,
  ComplexDouble = 5,
  ComplexHalf = 6,
  Int32 = 10,
  BFloat16 = 14,
  Int64 = 24,
};

/// Holds an element of any type.
using Number = std::complex<double>;

/// 0 for a type that is not listed above.
size_t sizeOf(Type T);
Type realOf(Type T);
inline bool isComplex(Type T) { return realOf(T) != T; }
/// The narrowest type of BLAS that holds T.
Type blasTypeOf(Type T);

/// Elements that lie at even distances. A vector is one column.
struct View {
  Type Element = Type::Float;
  /// The lowest address. As in BLAS, a negative RowStep ends there.
  char *Base = nullptr;
  int64_t Rows = 0, Columns = 1;
  int64_t RowStep = 1, ColumnStep = 0;
  /// The leading dimension or increment, which BLAS takes after the address.
  std::optional<int> Step;
  /// Null if the elements are the program's.
  std::shared_ptr<void> Storage;

  static View array(Type Element, const void *Base, int64_t Size);
  static View vector(Type Element, const void *Base, int64_t Size,
                     int64_t Increment);
  static View matrix(Type Element, const void *Base, int64_t Rows,
                     int64_t Columns, int64_t Leading);
  /// A new matrix of zeros.
  static View zeros(Type Element, int64_t Rows, int64_t Columns = 1);
  static View scalar(Type Element, Number Value);

  /// From the first element to the last.
  size_t bytes() const;
  char *at(int64_t Row, int64_t Column = 0) const;
  Number get(int64_t Row = 0, int64_t Column = 0) const;
  void set(int64_t Row, int64_t Column, Number Value) const;
  void set(int64_t Row, Number Value) const { set(Row, 0, Value); }
  int64_t integer(int64_t Row) const { return int64_t(get(Row).real()); }

  View block(int64_t Row, int64_t Column, int64_t Height, int64_t Width) const;
  View column(int64_t Column) const;
  View row(int64_t Row) const { return transposed().column(Row); }
  /// Not for BLAS, which reads by columns.
  View transposed() const;

  /// A new matrix with no gaps between the columns.
  View copy(Type To) const;
  View copy() const { return copy(Element); }
  /// This view if it has the type, and otherwise a copy.
  View as(Type To) const;
  /// Converts From's elements into the top left corner.
  void assign(const View &From) const;
};

} // namespace hipshift::sim::libraries

#endif // HIPSHIFT_SIM_LIBRARIES_COMMON_VIEW_H
