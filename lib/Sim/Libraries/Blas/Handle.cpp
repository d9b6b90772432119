//===- Handle.cpp - Handles, statuses and copies of hipBLAS ---------------===//

#include "Sim/Libraries/Blas/Blas.h"

extern "C" int hipMemcpy2D(void *To, size_t ToPitch, const void *From,
                           size_t FromPitch, size_t Width, size_t Height,
                           int Kind);
extern "C" int hipMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                                size_t FromPitch, size_t Width, size_t Height,
                                int Kind, void *Stream);

namespace hipshift::sim::libraries::blas {
namespace {

constexpr const char *StatusNames[] = {
    "HIPBLAS_STATUS_SUCCESS",        "HIPBLAS_STATUS_NOT_INITIALIZED",
    "HIPBLAS_STATUS_ALLOC_FAILED",   "HIPBLAS_STATUS_INVALID_VALUE",
    "HIPBLAS_STATUS_MAPPING_ERROR",  "HIPBLAS_STATUS_EXECUTION_FAILED",
    "HIPBLAS_STATUS_INTERNAL_ERROR", "HIPBLAS_STATUS_NOT_SUPPORTED",
    "HIPBLAS_STATUS_ARCH_MISMATCH",  "HIPBLAS_STATUS_HANDLE_IS_NULLPTR",
    "HIPBLAS_STATUS_INVALID_ENUM",   "HIPBLAS_STATUS_UNKNOWN"};
constexpr int HandleIsNull = 9;

/// hipMemcpyKind.
enum Direction { Set = 1, Get = 2 };

/// Without a stream, the copy blocks the host.
int copyMatrix(Direction Kind, int64_t Rows, int Columns, int ElementSize,
               const void *From, int64_t FromStep, void *To, int64_t ToStep,
               std::optional<void *> Stream) {
  if (Rows == 0 || Columns == 0)
    return statusOf(Outcome::Success);
  if (Rows < 0 || Columns < 0 || ElementSize <= 0 || FromStep < Rows ||
      ToStep < Rows || !From || !To)
    return statusOf(Outcome::InvalidValue);
  if (FromStep == Rows && ToStep == Rows) {
    FromStep = ToStep = Rows *= Columns;
    Columns = 1;
  }
  size_t ToPitch = ToStep * ElementSize, FromPitch = FromStep * ElementSize;
  int Error = Stream
                  ? hipMemcpy2DAsync(To, ToPitch, From, FromPitch,
                                     Rows * ElementSize, Columns, Kind, *Stream)
                  : hipMemcpy2D(To, ToPitch, From, FromPitch,
                                Rows * ElementSize, Columns, Kind);
  return statusOf(Error ? Outcome::Failed : Outcome::Success);
}

Outcome setMathMode(Arguments &C) {
  constexpr int LastOfRocblas = 1, Last = 5;
  int Mode = C.next<int>();
  if (Mode < 0 || Mode > Last)
    return Outcome::InvalidEnum;
  return Mode > LastOfRocblas ? Outcome::NotSupported
                              : give(&C.Owner.MathMode, Mode);
}

Outcome setWorkspace(Arguments &) { return Outcome::Success; }

} // namespace

int statusOf(Outcome Result) {
  switch (Result) {
  case Outcome::Success:
    return 0;
  case Outcome::NoHandle:
    return 1;
  case Outcome::InvalidValue:
    return 3;
  case Outcome::NotSupported:
    return 7;
  case Outcome::InvalidEnum:
    return 10;
  default:
    return 6;
  }
}

extern "C" const char *hipblasStatusToString(unsigned Status) {
  return Status < std::size(StatusNames) ? StatusNames[Status]
                                         : "<undefined hipblasStatus_t value>";
}

extern "C" int hipblasCreate(Handle **Result) {
  return Result ? statusOf(create(Result)) : HandleIsNull;
}

ENTRY(hipblasDestroy, destroyHandle)
ENTRY(hipblasSetStream, setStream)
ENTRY(hipblasGetStream, getStream)
ENTRY(hipblasSetPointerMode, (setMode<&Handle::HasScalarsOnDevice, 0, 1>))
ENTRY(hipblasGetPointerMode, getMode<&Handle::HasScalarsOnDevice>)
ENTRY(hipblasSetAtomicsMode, (setMode<&Handle::AtomicsMode, 0, 1>))
ENTRY(hipblasGetAtomicsMode, getMode<&Handle::AtomicsMode>)
ENTRY(hipblasSetMathMode, setMathMode)
ENTRY(hipblasGetMathMode, getMode<&Handle::MathMode>)
ENTRY(hipblasSetWorkspace, setWorkspace)

#define COPIES(Kind)                                                           \
  extern "C" int hipblas##Kind##Vector(int N, int Size, const void *X,         \
                                       int IncX, void *Y, int IncY) {          \
    return copyMatrix(Kind, 1, N, Size, X, IncX, Y, IncY, std::nullopt);       \
  }                                                                            \
  extern "C" int hipblas##Kind##VectorAsync(int N, int Size, const void *X,    \
                                            int IncX, void *Y, int IncY,       \
                                            void *Stream) {                    \
    return copyMatrix(Kind, 1, N, Size, X, IncX, Y, IncY, Stream);             \
  }                                                                            \
  extern "C" int hipblas##Kind##Matrix(int M, int N, int Size, const void *A,  \
                                       int Lda, void *B, int Ldb) {            \
    return copyMatrix(Kind, M, N, Size, A, Lda, B, Ldb, std::nullopt);         \
  }                                                                            \
  extern "C" int hipblas##Kind##MatrixAsync(int M, int N, int Size,            \
                                            const void *A, int Lda, void *B,   \
                                            int Ldb, void *Stream) {           \
    return copyMatrix(Kind, M, N, Size, A, Lda, B, Ldb, Stream);               \
  }
COPIES(Set)
COPIES(Get)

} // namespace hipshift::sim::libraries::blas
