//===- Algebra.cpp - Arithmetic with sparse matrices ----------------------===//

#include "Sim/Libraries/Sparse/Algebra.h"
#include <Eigen/SparseCore>

namespace hipshift::sim::libraries::sparse {

template <typename T> using Csr = Eigen::SparseMatrix<T, Eigen::RowMajor>;

template <typename T>
static auto mapped(const Compressed &A, const View &Values) {
  return Eigen::Map<const Csr<T>>(A.Rows, A.Columns, A.Offsets.back(),
                                  A.Offsets.data(), A.Indices.data(),
                                  reinterpret_cast<const T *>(Values.Base));
}

template <typename T> static auto mapped(const View &A) {
  return Eigen::Map<Eigen::MatrixX<T>, 0, Eigen::Stride<-1, -1>>(
      reinterpret_cast<T *>(A.Base), A.Rows, A.Columns,
      {A.ColumnStep, A.RowStep});
}

template <typename T>
static void multiplyAs(Number Alpha, char Op, const Compressed &A,
                       const View &B, Number Beta, const View &Out) {
  auto Scalar = [&](Number X) {
    return *reinterpret_cast<T *>(View::scalar(Out.Element, X).Base);
  };
  View Values = Op == 'C' ? A.Values.copy() : A.Values;
  if (Op == 'C')
    mapped<T>(Values) = mapped<T>(Values).conjugate();
  Eigen::MatrixX<T> Product;
  if ((Op != 'N') != A.IsTransposed)
    Product = mapped<T>(A, Values).transpose() * mapped<T>(B);
  else
    Product = mapped<T>(A, Values) * mapped<T>(B);
  // With a factor of 0, the output is not read.
  if (Beta == 0.0)
    mapped<T>(Out) = Scalar(Alpha) * Product;
  else
    mapped<T>(Out) = Scalar(Alpha) * Product + Scalar(Beta) * mapped<T>(Out);
}

void multiply(Number Alpha, char Op, const Compressed &A, const View &B,
              Number Beta, const View &Out) {
  Type T = Out.Element;
  (T == Type::Float          ? multiplyAs<float>
   : T == Type::Double       ? multiplyAs<double>
   : T == Type::ComplexFloat ? multiplyAs<std::complex<float>>
                             : multiplyAs<Number>)(Alpha, Op, A, B, Beta, Out);
}

void solveTriangular(Number Alpha, char Op, const Compressed &A,
                     const Properties &Traits, const View &B, const View &Out) {
  std::vector<Eigen::Triplet<Number>> Entries;
  for (int Outer = 0; Outer < A.Rows; ++Outer) {
    Entries.emplace_back(Outer, Outer, Traits.HasUnitDiagonal ? 1 : 0);
    for (int I = A.Offsets[Outer]; I < A.Offsets[Outer + 1]; ++I) {
      int Row = Outer, Column = A.Indices[I];
      if (A.IsTransposed)
        std::swap(Row, Column);
      if (Row == Column ? Traits.HasUnitDiagonal
                        : (Column > Row) != Traits.IsUpper)
        continue;
      if (Op != 'N')
        std::swap(Row, Column);
      Number Value = A.Values.get(I);
      Entries.emplace_back(Row, Column, Op == 'C' ? conj(Value) : Value);
    }
  }
  Csr<Number> Triangle(A.Rows, A.Rows);
  Triangle.setFromTriplets(Entries.begin(), Entries.end());
  View Result = B.copy(Type::ComplexDouble);
  Eigen::Map<Eigen::VectorXcd> X(reinterpret_cast<Number *>(Result.Base),
                                 Result.Rows);
  X *= Alpha;
  if (bool(Traits.IsUpper) == (Op == 'N'))
    Triangle.triangularView<Eigen::Upper>().solveInPlace(X);
  else
    Triangle.triangularView<Eigen::Lower>().solveInPlace(X);
  Out.assign(Result);
}

// Eigen's IncompleteLU also changes entries that it should leave alone.
std::optional<int> factoriseIncompletely(const Compressed &A) {
  auto Find = [&](int Row, int Column) -> std::optional<int> {
    auto End = A.Indices.begin() + A.Offsets[Row + 1];
    auto Found =
        std::lower_bound(A.Indices.begin() + A.Offsets[Row], End, Column);
    if (Found == End || *Found != Column)
      return std::nullopt;
    return Found - A.Indices.begin();
  };
  std::vector<int> Diagonal;
  for (int Row = 0; Row < A.Rows; ++Row) {
    std::optional<int> Pivot = Find(Row, Row);
    if (!Pivot)
      return Row;
    for (int I = A.Offsets[Row]; I < *Pivot; ++I) {
      int Above = A.Indices[I];
      Number Factor = A.Values.get(I) / A.Values.get(Diagonal.at(Above));
      A.Values.set(I, Factor);
      for (int J = Diagonal[Above] + 1; J < A.Offsets[Above + 1]; ++J)
        if (std::optional<int> Own = Find(Row, A.Indices[J]))
          A.Values.set(*Own, A.Values.get(*Own) - Factor * A.Values.get(J));
    }
    if (A.Values.get(*Pivot) == 0.0)
      return Row;
    Diagonal.push_back(*Pivot);
  }
  return std::nullopt;
}

} // namespace hipshift::sim::libraries::sparse
