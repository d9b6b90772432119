//===- Solvers.cpp - The factorisations that hipBLAS has ------------------===//

#include "Sim/Libraries/Blas/Blas.h"

namespace hipshift::sim::libraries::blas {
namespace {

/// With arrays of pointers for the matrices, the pivots are still one array.
Operand pivots(Arguments &C, int N) {
  return C.Kind.Batch == Batching::Pointers ? C.shared("ipiv", N, Type::Int32)
                                            : C.array("ipiv", N, Type::Int32);
}

/// Reads an `info` on the host, which tells the place of a bad argument.
void reportArguments(Arguments &C) {
  int Bad = C.outcome() == Outcome::Success ? 0 : -C.position();
  C.require(give(C.next<int *>(), Bad) == Outcome::Success);
}

Outcome getrf(Arguments &C) {
  int N = C.size();
  Operand A = C.matrix("A", N, N), Pivots = pivots(C, N);
  Operand Info = C.shared("info", 1, Type::Int32);
  C.allowNull(Pivots);
  return C.run([=](int I) { factoriseLu(A[I], Pivots, Info[I], I); });
}

Outcome getrs(Arguments &C) {
  char Op = C.operation();
  int N = C.extent(), Count = C.extent();
  Operand A = C.matrix("A", N, N), Pivots = pivots(C, N);
  // cuBLAS takes null for a matrix that was factorised without pivots.
  C.require(!Pivots.isNull() || N == 0);
  Operand B = C.matrix("B", N, Count);
  reportArguments(C);
  return C.run([=, Solve = Routine(C.Kind.Routine)](int I) {
    int Info;
    Solve(Op, N, Count, A[I], Pivots[I], B[I], &Info);
  });
}

Outcome getri(Arguments &C) {
  int N = C.size();
  Operand A = C.matrix("A", N, N), Pivots = pivots(C, N);
  Operand Inverse = C.matrix("C", N, N),
          Info = C.shared("info", 1, Type::Int32);
  C.allowNull(Pivots);
  View Identity = View::zeros(Type::Int32, N);
  for (int Row = 0; Row < N; ++Row)
    Identity.set(Row, Row + 1);
  return C.run([=, Invert = Routine(C.Kind.Routine)](int I) {
    View Result = Inverse[I];
    Result.assign(A[I]);
    Invert(N, Result, Pivots.isNull() ? Identity.Base : Pivots[I].Base,
           workspaceFor(Result), Info[I]);
  });
}

Outcome geqrf(Arguments &C) {
  int M = C.extent(), N = C.extent();
  Operand A = C.matrix("A", M, N);
  Operand Tau = C.array("tau", std::min(M, N), C.Element);
  reportArguments(C);
  return C.run([=, Factorise = Routine(C.Kind.Routine)](int I) {
    int Info;
    Factorise(M, N, A[I], Tau[I], workspaceFor(A.Shape), &Info);
  });
}

Outcome gels(Arguments &C) {
  char Op = C.operation("NC");
  int M = C.size(), N = C.size(), Count = C.size();
  Operand A = C.matrix("A", M, N), B = C.matrix("B", std::max(M, N), Count);
  reportArguments(C);
  Operand Info = C.shared("deviceInfo", 1, Type::Int32);
  return C.run([=, Solve = Routine(C.Kind.Routine)](int I) {
    Solve(Op, M, N, Count, A[I], B[I], workspaceFor(B.Shape), Info[I]);
  });
}

} // namespace

BLAS_ALL(getrf, getrf)
BLAS_ALL(getrs, getrs)
BLAS_ALL(getri, getri)
BLAS_ALL(geqrf, geqrf)
BLAS_ALL(gels, gels)

} // namespace hipshift::sim::libraries::blas
