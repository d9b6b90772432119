//===- Level2.cpp - Operations on a matrix and vectors --------------------===//

#include "Sim/Libraries/Blas/Blas.h"

namespace hipshift::sim::libraries::blas {
namespace {

/// How a symmetric or triangular matrix is stored.
enum Storage { Full, Banded, Packed };

/// The number of diagonals beside the main one, if the storage has any.
template <Storage Kind> auto readBands(Arguments &C) {
  if constexpr (Kind == Banded)
    return C.size();
  else
    return std::optional<View>();
}

template <Storage Kind> Operand square(Arguments &C, int N, const auto &Bands) {
  if constexpr (Kind == Packed)
    return C.array("A", int64_t(N) * (N + 1) / 2, C.Element);
  else if constexpr (Kind == Banded)
    return C.matrix("A", Bands + 1, N);
  else
    return C.matrix("A", N, N);
}

Operand vector(Arguments &C, const char *Name, int N) {
  Operand Result = C.vector(Name, N);
  C.require(Result.Shape.RowStep != 0);
  return Result;
}

Outcome gemv(Arguments &C) {
  char Op = C.operation();
  int M = C.extent(), N = C.extent();
  Operand Alpha = C.scalar("alpha"), A = C.matrix("A", M, N);
  Operand X = vector(C, "x", Op == 'N' ? N : M), Beta = C.scalar("beta");
  Operand Y = vector(C, "y", Op == 'N' ? M : N);
  return forward(C, Op, M, N, Alpha, A, X, Beta, Y);
}

Outcome gbmv(Arguments &C) {
  char Op = C.operation();
  int M = C.extent(), N = C.extent(), Below = C.size(), Above = C.size();
  Operand Alpha = C.scalar("alpha"), A = C.matrix("A", Below + Above + 1, N);
  Operand X = vector(C, "x", Op == 'N' ? N : M), Beta = C.scalar("beta");
  Operand Y = vector(C, "y", Op == 'N' ? M : N);
  return forward(C, Op, M, N, Below, Above, Alpha, A, X, Beta, Y);
}

template <Storage Kind> Outcome symmetricProduct(Arguments &C) {
  char Fill = C.fill();
  int N = C.extent();
  auto Bands = readBands<Kind>(C);
  Operand Alpha = C.scalar("alpha"), A = square<Kind>(C, N, Bands);
  Operand X = vector(C, "x", N), Beta = C.scalar("beta"), Y = vector(C, "y", N);
  return forward(C, Fill, N, Bands, Alpha, A, X, Beta, Y);
}

template <Storage Kind> Outcome triangular(Arguments &C) {
  char Fill = C.fill(), Op = C.operation(), Diagonal = C.diagonal();
  int N = C.extent();
  auto Bands = readBands<Kind>(C);
  Operand A = square<Kind>(C, N, Bands), X = vector(C, "x", N);
  return forward(C, Fill, Op, Diagonal, N, Bands, A, X);
}

Outcome ger(Arguments &C) {
  int M = C.extent(), N = C.extent();
  Operand Alpha = C.scalar("alpha");
  Operand X = vector(C, "x", M), Y = vector(C, "y", N), A = C.matrix("A", M, N);
  return forward(C, M, N, Alpha, X, Y, A);
}

template <Storage Kind, bool IsHermitian> Outcome rankOne(Arguments &C) {
  char Fill = C.fill();
  int N = C.extent();
  Operand Alpha =
      C.scalar("alpha", IsHermitian ? realOf(C.Element) : C.Element);
  Operand X = vector(C, "x", N), A = square<Kind>(C, N, 0);
  return forward(C, Fill, N, Alpha, X, A);
}

template <Storage Kind> Outcome rankTwo(Arguments &C) {
  char Fill = C.fill();
  int N = C.extent();
  Operand Alpha = C.scalar("alpha"), X = vector(C, "x", N);
  Operand Y = vector(C, "y", N), A = square<Kind>(C, N, 0);
  return forward(C, Fill, N, Alpha, X, Y, A);
}

/// BLAS has this only for matrices in the place of X and Y.
Outcome complexSyr2(Arguments &C) {
  char Fill = C.fill();
  int N = C.extent();
  Operand Alpha = C.scalar("alpha"), X = vector(C, "x", N);
  Operand Y = vector(C, "y", N), A = C.matrix("A", N, N);
  return C.run([=, Update = Routine(C.Element, "syr2k")](int I) {
    Update(Fill, 'N', N, 1, Alpha[I], X[I].copy(), Y[I].copy(),
           View::scalar(A.type(), 1), A[I]);
  });
}

} // namespace

BLAS_ALL(gemv, gemv)
BLAS_ALL(gbmv, gbmv)

BLAS_ALL(symv, symmetricProduct<Full>)
BLAS_REAL(sbmv, symmetricProduct<Banded>)
BLAS_REAL(spmv, symmetricProduct<Packed>)
BLAS_COMPLEX(hemv, symmetricProduct<Full>)
BLAS_COMPLEX(hbmv, symmetricProduct<Banded>)
BLAS_COMPLEX(hpmv, symmetricProduct<Packed>)

BLAS_ALL(trmv, triangular<Full>)
BLAS_ALL(tbmv, triangular<Banded>)
BLAS_ALL(tpmv, triangular<Packed>)
BLAS_ALL(trsv, triangular<Full>)
BLAS_ALL(tbsv, triangular<Banded>)
BLAS_ALL(tpsv, triangular<Packed>)

BLAS_REAL(ger, ger)
BLAS_COMPLEX(geru, ger)
BLAS_COMPLEX(gerc, ger)

BLAS_ALL(syr, (rankOne<Full, false>))
BLAS_ALL(spr, (rankOne<Packed, false>))
BLAS_COMPLEX(her, (rankOne<Full, true>))
BLAS_COMPLEX(hpr, (rankOne<Packed, true>))

BLAS_REAL(syr2, rankTwo<Full>)
BLAS_REAL(spr2, rankTwo<Packed>)
BLAS_COMPLEX(syr2, complexSyr2)
BLAS_COMPLEX(her2, rankTwo<Full>)
BLAS_COMPLEX(hpr2, rankTwo<Packed>)

} // namespace hipshift::sim::libraries::blas
