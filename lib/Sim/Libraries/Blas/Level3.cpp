//===- Level3.cpp - Operations on matrices --------------------------------===//

#include "Sim/Libraries/Blas/Blas.h"

namespace hipshift::sim::libraries::blas {
namespace {

/// Reads the compute type of GemmEx, which is the type of its scalars too.
Type computeType(Arguments &C, Type In, Type Out) {
  using enum Type;
  struct Combination {
    Type In, Out, Compute;
    /// The hipblasComputeType_t, where ROCm 6 also takes a data type.
    int Enumerator;
  };
  constexpr Combination Supported[] = {
      {Half, Half, Half, 0},
      {Half, Half, Float, 2},
      {Half, Float, Float, 2},
      {BFloat16, BFloat16, Float, 2},
      {BFloat16, Float, Float, 2},
      {Float, Float, Float, 2},
      {Double, Double, Double, 7},
      {Int8, Int32, Int32, 9},
      {ComplexFloat, ComplexFloat, ComplexFloat, 2},
      {ComplexDouble, ComplexDouble, ComplexDouble, 7}};
  int Given = C.next<int>();
  for (const Combination &Row : Supported)
    if (Row.In == In && Row.Out == Out &&
        (Row.Enumerator == Given || oldBlasType(Given) == Row.Compute))
      return Row.Compute;
  C.require(false, Outcome::NotSupported);
  return Int8;
}

Outcome gemm(Arguments &C) {
  char OpA = C.operation(), OpB = C.operation();
  int M = C.extent(), N = C.extent(), K = C.size();
  void *AlphaAddress = C.next<void *>();
  Operand A = C.matrix("A", M, K, OpA), B = C.matrix("B", K, N, OpB);
  void *BetaAddress = C.next<void *>();
  Operand Out = C.matrix("C", M, N);
  C.batch();

  Type Scalars = C.Element;
  if (C.Kind.Types != Typing::InName) {
    C.require(A.type() == B.type(), Outcome::NotSupported);
    Scalars = computeType(C, A.type(), Out.type());
  }
  Operand Alpha = C.input("alpha", View::array(Scalars, AlphaAddress, 1));
  Operand Beta = C.input("beta", View::array(Scalars, BetaAddress, 1));
  if (Alpha.isKnownZero()) {
    C.allowNull(A);
    C.allowNull(B);
  }

  Type T = blasTypeOf(Scalars);
  return C.run([=, Multiply = Routine(T, "gemm")](int I) {
    View Result = Out[I].as(T);
    if (Alpha[I].get() == 0.0)
      Multiply('N', 'T', M, N, 0, Alpha[I].as(T), View::zeros(T, M, 0),
               View::zeros(T, N, 0), Beta[I].as(T), Result);
    else
      Multiply(OpA, OpB, M, N, K, Alpha[I].as(T), A[I].as(T), B[I].as(T),
               Beta[I].as(T), Result);
    Out[I].assign(Result);
  });
}

Outcome symm(Arguments &C) {
  char Side = C.side(), Fill = C.fill();
  int M = C.extent(), N = C.extent(), Order = Side == 'L' ? M : N;
  Operand Alpha = C.scalar("alpha"), A = C.matrix("A", Order, Order);
  Operand B = C.matrix("B", M, N), Beta = C.scalar("beta");
  return forward(C, Side, Fill, M, N, Alpha, A, B, Beta, C.matrix("C", M, N));
}

enum Symmetry { Symmetric, Hermitian };

/// The first arguments of a rank-k update.
struct Update {
  Update(Arguments &C, Symmetry Kind)
      : Fill(C.fill()), Op(C.operation(Kind == Hermitian ? "NC" : "NT")),
        N(C.extent()), K(C.size()),
        Factor(Kind == Hermitian ? realOf(C.Element) : C.Element) {}
  char Fill, Op;
  int N, K;
  /// The type of a factor that keeps the symmetry.
  Type Factor;
};

template <Symmetry Kind> Outcome syrk(Arguments &C) {
  auto [Fill, Op, N, K, Factor] = Update(C, Kind);
  Operand Alpha = C.scalar("alpha", Factor), A = C.matrix("A", N, K, Op);
  Operand Beta = C.scalar("beta", Factor), Out = C.matrix("C", N, N);
  return forward(C, Fill, Op, N, K, Alpha, A, Beta, Out);
}

template <Symmetry Kind> Outcome syr2k(Arguments &C) {
  auto [Fill, Op, N, K, Factor] = Update(C, Kind);
  Operand Alpha = C.scalar("alpha");
  Operand A = C.matrix("A", N, K, Op), B = C.matrix("B", N, K, Op);
  Operand Beta = C.scalar("beta", Factor), Out = C.matrix("C", N, N);
  return forward(C, Fill, Op, N, K, Alpha, A, B, Beta, Out);
}

/// One triangle of a general product.
template <Symmetry Kind> Outcome syrkx(Arguments &C) {
  Update U(C, Kind);
  Operand Alpha = C.scalar("alpha");
  Operand A = C.matrix("A", U.N, U.K, U.Op), B = C.matrix("B", U.N, U.K, U.Op);
  Operand Beta = C.scalar("beta", U.Factor), Out = C.matrix("C", U.N, U.N);
  char OpB = U.Op != 'N' ? 'N' : Kind == Hermitian ? 'C' : 'T';
  Routine Multiply(C.Element, "gemm"), CopyTriangle(C.Element, "lacpy");
  return C.run([=](int I) {
    View Whole = Out[I].copy();
    Multiply(U.Op, OpB, U.N, U.N, U.K, Alpha[I], A[I], B[I],
             Beta[I].as(Out.type()), Whole);
    if (Kind == Hermitian)
      for (int Row = 0; Row < U.N; ++Row)
        Whole.set(Row, Row, Whole.get(Row, Row).real());
    CopyTriangle(U.Fill, U.N, U.N, Whole, Out[I]);
  });
}

/// trsm works in place, and trmm has a third matrix for its result.
template <bool HasOutput> Outcome triangular(Arguments &C) {
  char Side = C.side(), Fill = C.fill(), Op = C.operation();
  char Diagonal = C.diagonal();
  int M = C.extent(), N = C.extent(), Order = Side == 'L' ? M : N;
  Operand Alpha = C.scalar("alpha"), A = C.matrix("A", Order, Order);
  Operand B = C.matrix("B", M, N), Out = HasOutput ? C.matrix("C", M, N) : B;
  return C.run([=, Apply = Routine(C.Kind.Routine)](int I) {
    Out[I].assign(B[I]);
    Apply(Side, Fill, Op, Diagonal, M, N, Alpha[I], A[I], Out[I]);
  });
}

Outcome trtri(Arguments &C) {
  char Fill = C.fill(), Diagonal = C.diagonal();
  int N = C.extent();
  Operand A = C.matrix("A", N, N), Inverse = C.matrix("invA", N, N);
  Routine CopyTriangle(C.Element, "lacpy"), Invert(C.Element, "trtri");
  return C.run([=](int I) {
    View Result = View::zeros(A.type(), N, N);
    CopyTriangle(Fill, N, N, A[I], Result);
    for (int Row = 0; Row < N && Diagonal == 'U'; ++Row)
      Result.set(Row, Row, 1);
    int Info;
    Invert(Fill, Diagonal, N, Result, &Info);
    Inverse[I].assign(Result);
  });
}

Outcome geam(Arguments &C) {
  char OpA = C.operation(), OpB = C.operation();
  int M = C.extent(), N = C.extent();
  Operand Alpha = C.scalar("alpha"), A = C.matrix("A", M, N, OpA);
  Operand Beta = C.scalar("beta"), B = C.matrix("B", M, N, OpB);
  Operand Out = C.matrix("C", M, N);
  auto Check = [&](const Operand &Factor, char Op, const Operand &Term) {
    if (Term.Shape.Base == Out.Shape.Base)
      C.require(Op == 'N' && Term.Shape.Step == Out.Shape.Step);
    if (!Factor.IsOnHost || Factor.isKnownZero())
      C.allowNull(Term);
  };
  Check(Alpha, OpA, A);
  Check(Beta, OpB, B);
  return C.run([=, Add = Routine(C.Element, "geadd")](int I) {
    auto Scaled = [&](const Operand &Factor, char Op, const Operand &Term) {
      Number By = Factor[I].get();
      return By == 0.0 ? View::zeros(Out.type(), M, N)
                       : scaledCopy(By, Op, Term[I]);
    };
    View Sum = Scaled(Alpha, OpA, A), One = View::scalar(Out.type(), 1);
    Add(M, N, One, Scaled(Beta, OpB, B), One, Sum);
    Out[I].assign(Sum);
  });
}

Outcome dgmm(Arguments &C) {
  bool IsLeft = C.side() == 'L';
  int M = C.extent(), N = C.extent();
  Operand A = C.matrix("A", M, N), X = C.vector("x", IsLeft ? M : N);
  Operand Out = C.matrix("C", M, N);
  return C.run([=, Scale = Routine(C.Element, "scal")](int I) {
    View Result = Out[I], Diagonal = X[I].copy();
    Result.assign(A[I]);
    for (int K = 0; K < Diagonal.Rows; ++K)
      Scale(IsLeft ? N : M, Diagonal.at(K),
            IsLeft ? Result.row(K) : Result.column(K));
  });
}

} // namespace

BLAS_ALL(gemm, gemm)
BLAS(Hgemm, Half, gemm)
BLAS_EX(Gemm, Ex, gemm)
BLAS_EX(Gemm, ExWithFlags, gemm)

BLAS_ALL(symm, symm)
BLAS_COMPLEX(hemm, symm)
BLAS_ALL(syrk, syrk<Symmetric>)
BLAS_COMPLEX(herk, syrk<Hermitian>)
BLAS_ALL(syr2k, syr2k<Symmetric>)
BLAS_COMPLEX(her2k, syr2k<Hermitian>)
BLAS_ALL(syrkx, syrkx<Symmetric>)
BLAS_COMPLEX(herkx, syrkx<Hermitian>)

BLAS_ALL(trmm, triangular<true>)
BLAS_ALL(trsm, triangular<false>)
BLAS_ALL(trtri, trtri)
BLAS_ALL(geam, geam)
BLAS_ALL(dgmm, dgmm)

} // namespace hipshift::sim::libraries::blas
