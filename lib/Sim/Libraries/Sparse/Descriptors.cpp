//===- Descriptors.cpp - The matrices and vectors of hipSPARSE ------------===//

#include "Sim/Libraries/Sparse/Descriptors.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>

namespace hipshift::sim::libraries::sparse {

int statusOf(Outcome Result) {
  switch (Result) {
  case Outcome::Success:
    return 0;
  case Outcome::ZeroPivot:
    return 9;
  case Outcome::NotSupported:
    return 10;
  case Outcome::Failed:
    return 6;
  default:
    return 3;
  }
}

View reached(const char *Function, const char *Name, const View &Array) {
  return Operand{Function, Name, Array}[0];
}

std::vector<int> readIndices(const char *Function, const char *Name,
                             const View &Array, int Base, int64_t Limit) {
  reached(Function, Name, Array);
  std::vector<int> Indices(Array.Rows);
  for (int64_t I = 0; I < Array.Rows; ++I) {
    int64_t Index = Array.Element == Type::Int32
                        ? reinterpret_cast<const int32_t *>(Array.Base)[I]
                        : reinterpret_cast<const int64_t *>(Array.Base)[I];
    if (Index < Base || Index - Base >= Limit)
      stop(formatv("invalid access in {0}: element {1} of {2} is {3}, which is "
                   "out of range",
                   Function, I, Name, Index));
    Indices[I] = int(Index - Base);
  }
  return Indices;
}

Compressed::Compressed(const char *Function, const SparseMatrix &A)
    : Rows(int(A.Rows)), Columns(int(A.Columns)),
      IsTransposed(A.Storage == Format::Csc),
      Values(reached(Function, "the values", A.Values)) {
  if (IsTransposed)
    std::swap(Rows, Columns);
  int Base = A.Traits.IndexBase;
  bool IsCoo = A.Storage == Format::Coo;
  const char *Name = IsCoo ? "the row indices" : "the offsets";
  Indices = readIndices(Function, "the indices", A.Inner, Base, Columns);
  Offsets = readIndices(Function, Name, A.Outer, Base,
                        IsCoo ? Rows : Values.Rows + 1);
  if (!std::ranges::is_sorted(Offsets))
    stop(formatv("invalid access in {0}: {1} are not sorted", Function, Name));
  if (!IsCoo)
    return;
  std::vector<int> RowOf = std::exchange(Offsets, std::vector<int>(Rows + 1));
  for (int Row : RowOf)
    ++Offsets[Row + 1];
  std::partial_sum(Offsets.begin(), Offsets.end(), Offsets.begin());
}

/// From a hipsparseIndexType_t.
static View indices(int Kind, void *Base, int64_t Count) {
  constexpr int Narrow = 2, Wide = 3;
  if (Kind != Narrow && Kind != Wide)
    stop("not simulated: a sparse matrix with 16-bit indices");
  return View::array(Kind == Wide ? Type::Int64 : Type::Int32, Base, Count);
}

static int createSparse(SparseMatrix **Made, Format Storage, int64_t Rows,
                        int64_t Columns, int64_t Count, void *Outer,
                        void *Inner, void *Values, int OuterKind, int InnerKind,
                        int Base, Type Element) {
  if (std::min({Rows, Columns, Count}) < 0 || (Base != 0 && Base != 1))
    return statusOf(Outcome::InvalidValue);
  if (!std::in_range<int>(std::max({Rows, Columns, Count})))
    stop("not simulated: a sparse matrix whose sizes need more than 32 bits");
  int64_t Outers = Storage == Format::Coo   ? Count
                   : Storage == Format::Csr ? Rows + 1
                                            : Columns + 1;
  return statusOf(create(Made, {Storage,
                                Rows,
                                Columns,
                                indices(OuterKind, Outer, Outers),
                                indices(InnerKind, Inner, Count),
                                View::array(Element, Values, Count),
                                {.IndexBase = Base}}));
}

/// Calls Change if the descriptor exists.
template <typename T, typename Action>
static int with(T *Descriptor, Action Change) {
  if (Descriptor)
    Change();
  return statusOf(Descriptor ? Outcome::Success : Outcome::InvalidValue);
}

#define PROPERTY(Name, Field)                                                  \
  int hipsparseSetMat##Name(Properties *P, int Value) {                        \
    return with(P, [&] { P->Field = Value; });                                 \
  }                                                                            \
  int hipsparseGetMat##Name(const Properties *P) { return P ? P->Field : 0; }
#define COMPRESSED(Name)                                                       \
  int hipsparseCreate##Name(SparseMatrix **Made, int64_t Rows,                 \
                            int64_t Columns, int64_t Count, void *Outer,       \
                            void *Inner, void *Values, int OuterKind,          \
                            int InnerKind, int Base, Type Element) {           \
    return createSparse(Made, Format::Name, Rows, Columns, Count, Outer,       \
                        Inner, Values, OuterKind, InnerKind, Base, Element);   \
  }

extern "C" {

int hipsparseCreate(Handle **Made) { return statusOf(create(Made)); }

const char *hipsparseGetErrorName(unsigned Status) {
  static constexpr const char *Names[] = {
      "HIPSPARSE_STATUS_SUCCESS",
      "HIPSPARSE_STATUS_NOT_INITIALIZED",
      "HIPSPARSE_STATUS_ALLOC_FAILED",
      "HIPSPARSE_STATUS_INVALID_VALUE",
      "HIPSPARSE_STATUS_ARCH_MISMATCH",
      "HIPSPARSE_STATUS_MAPPING_ERROR",
      "HIPSPARSE_STATUS_EXECUTION_FAILED",
      "HIPSPARSE_STATUS_INTERNAL_ERROR",
      "HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED",
      "HIPSPARSE_STATUS_ZERO_PIVOT",
      "HIPSPARSE_STATUS_NOT_SUPPORTED"};
  return Status < std::size(Names) ? Names[Status] : "an unknown status";
}

int hipsparseCreateMatDescr(Properties **Made) {
  return statusOf(create(Made));
}
int hipsparseDestroyMatDescr(Properties *P) { return statusOf(destroy(P)); }
PROPERTY(Type, Symmetry)
PROPERTY(FillMode, IsUpper)
PROPERTY(DiagType, HasUnitDiagonal)
PROPERTY(IndexBase, IndexBase)

COMPRESSED(Csr)
COMPRESSED(Csc)

int hipsparseCreateCoo(SparseMatrix **Made, int64_t Rows, int64_t Columns,
                       int64_t Count, void *Outer, void *Inner, void *Values,
                       int Kind, int Base, Type Element) {
  return createSparse(Made, Format::Coo, Rows, Columns, Count, Outer, Inner,
                      Values, Kind, Kind, Base, Element);
}

int hipsparseCreateSpVec(SparseVector **Made, int64_t Size, int64_t Count,
                         void *Indices, void *Values, int Kind, int Base,
                         Type Element) {
  return createSparse(Made, Format::Coo, 1, Size, Count, nullptr, Indices,
                      Values, Kind, Kind, Base, Element);
}

int hipsparseDestroySpMat(SparseMatrix *A) { return statusOf(destroy(A)); }

int hipsparseSpMatGetSize(const SparseMatrix *A, int64_t *Rows,
                          int64_t *Columns, int64_t *Count) {
  return with(A, [&] {
    give(Rows, A->Rows);
    give(Columns, A->Columns);
    give(Count, A->Values.Rows);
  });
}

int hipsparseSpMatGetValues(const SparseMatrix *A, void **Values) {
  return with(A, [&] { give(Values, A->Values.Base); });
}

int hipsparseSpMatSetValues(SparseMatrix *A, char *Values) {
  return with(A, [&] { A->Values.Base = Values; });
}

int hipsparseCsrSetPointers(SparseMatrix *A, char *Outer, char *Inner,
                            char *Values) {
  return with(A, [&] {
    A->Outer.Base = Outer;
    A->Inner.Base = Inner;
    A->Values.Base = Values;
  });
}

int hipsparseSpMatSetAttribute(SparseMatrix *A, int IsDiagonal,
                               const int *Value, size_t Bytes) {
  if (!Value || Bytes != sizeof *Value)
    return statusOf(Outcome::InvalidValue);
  return with(A, [&] {
    (IsDiagonal ? A->Traits.HasUnitDiagonal : A->Traits.IsUpper) = *Value;
  });
}

int hipsparseCreateDnVec(Dense **Made, int64_t Size, void *Values,
                         Type Element) {
  return statusOf(Size < 0 ? Outcome::InvalidValue
                           : create(Made, View::array(Element, Values, Size)));
}

int hipsparseCreateDnMat(Dense **Made, int64_t Rows, int64_t Columns,
                         int64_t Leading, void *Values, Type Element,
                         int Order) {
  constexpr int ByRows = 2;
  if (Order == ByRows)
    std::swap(Rows, Columns);
  if (std::min(Rows, Columns) < 0 || Leading < Rows)
    return statusOf(Outcome::InvalidValue);
  View Stored = View::matrix(Element, Values, Rows, Columns, Leading);
  return statusOf(create(Made, Order == ByRows ? Stored.transposed() : Stored));
}

int hipsparseDestroyDnVec(Dense *X) { return statusOf(destroy(X)); }

int hipsparseDnVecGetValues(const Dense *X, void **Values) {
  return with(X, [&] { give(Values, X->Base); });
}

int hipsparseDnVecSetValues(Dense *X, char *Values) {
  return with(X, [&] { X->Base = Values; });
}

} // extern "C"

ENTRY(hipsparseDestroy, destroyHandle)
ENTRY(hipsparseSetStream, setStream)
ENTRY(hipsparseGetStream, getStream)
ENTRY(hipsparseSetPointerMode, (setMode<&Handle::HasScalarsOnDevice, 0, 1>))
ENTRY(hipsparseGetPointerMode, getMode<&Handle::HasScalarsOnDevice>)

ALIAS(hipsparseGetErrorString, hipsparseGetErrorName)
ALIAS(hipsparseCreateConstCsr, hipsparseCreateCsr)
ALIAS(hipsparseCreateConstCsc, hipsparseCreateCsc)
ALIAS(hipsparseCreateConstCoo, hipsparseCreateCoo)
ALIAS(hipsparseCreateConstSpVec, hipsparseCreateSpVec)
ALIAS(hipsparseCreateConstDnVec, hipsparseCreateDnVec)
ALIAS(hipsparseCreateConstDnMat, hipsparseCreateDnMat)
ALIAS(hipsparseCscSetPointers, hipsparseCsrSetPointers)
ALIAS(hipsparseCooSetPointers, hipsparseCsrSetPointers)
ALIAS(hipsparseDestroySpVec, hipsparseDestroySpMat)
ALIAS(hipsparseSpVecGetValues, hipsparseSpMatGetValues)
ALIAS(hipsparseSpVecSetValues, hipsparseSpMatSetValues)
ALIAS(hipsparseDestroyDnMat, hipsparseDestroyDnVec)
ALIAS(hipsparseDnMatGetValues, hipsparseDnVecGetValues)
ALIAS(hipsparseDnMatSetValues, hipsparseDnVecSetValues)

} // namespace hipshift::sim::libraries::sparse
