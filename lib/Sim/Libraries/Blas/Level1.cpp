//===- Level1.cpp - Operations on vectors ---------------------------------===//
//
// Those that also exist for 16-bit types compute in float.
//
//===----------------------------------------------------------------------===//

#include "Sim/Libraries/Blas/Blas.h"

namespace hipshift::sim::libraries::blas {
namespace {

/// At this level a negative length is no error.
int length(Arguments &C) { return std::max(C.integer(), 0); }

int extent(Arguments &C) {
  int N = length(C);
  C.skipIf(N == 0);
  return N;
}

/// A routine's only vector counts as empty unless its increment is positive.
Operand onlyVector(Arguments &C, int N) {
  Operand X = C.vector("x", N);
  if (X.Shape.RowStep <= 0)
    X.Shape.Rows = 0;
  return X;
}

/// Checks the types of an Ex function, and reads its last argument.
void checkTypes(Arguments &C, Type Vectors, Type Other, Type Scalars) {
  if (C.Kind.Types == Typing::InName)
    return;
  C.batch();
  Type Execution = C.type(), Wide = blasTypeOf(Vectors);
  auto Suits = [&](Type T) {
    return T == Vectors || T == Wide || T == realOf(Vectors);
  };
  bool IsFloating = Wide == Vectors || Wide == Type::Float;
  C.require(IsFloating && Other == Vectors && Suits(Scalars) &&
                Suits(Execution) && Execution != Type::BFloat16,
            Outcome::NotSupported);
}

Outcome extremeIndex(Arguments &C) {
  Operand X = onlyVector(C, length(C));
  Operand Result = C.result(C.Kind.IsWide ? Type::Int64 : Type::Int32);
  return C.run([=, Find = Routine(C.Kind.Routine)](int I) {
    Result[I].set(0, Find.value(Type::Int32, int(X.Shape.Rows), X[I]));
  });
}

Outcome asum(Arguments &C) {
  Operand X = onlyVector(C, length(C));
  Operand Result = C.result(realOf(C.Element));
  return C.run([=, Sum = Routine(C.Kind.Routine)](int I) {
    Result[I].set(0, Sum.value(Result.type(), int(X.Shape.Rows), X[I]));
  });
}

Outcome nrm2(Arguments &C) {
  Operand X = onlyVector(C, length(C));
  Operand Result = C.result(realOf(C.Element));
  C.require(Result.type() == realOf(X.type()), Outcome::NotSupported);
  checkTypes(C, X.type(), X.type(), Result.type());
  Type T = blasTypeOf(X.type());
  Routine Norm(realOf(T), !isComplex(T)             ? "nrm2"
                          : T == Type::ComplexFloat ? "cnrm2"
                                                    : "znrm2");
  return C.run([=](int I) {
    Result[I].set(0, Norm.value(realOf(T), int(X.Shape.Rows), X[I].as(T)));
  });
}

template <bool Conjugates> Outcome dot(Arguments &C) {
  int N = length(C);
  Operand X = C.vector("x", N), Y = C.vector("y", N);
  Operand Result = C.result(C.Element);
  C.require(Result.type() == X.type(), Outcome::NotSupported);
  checkTypes(C, X.type(), Y.type(), Result.type());
  Type T = blasTypeOf(X.type());
  Routine Dot(T, !isComplex(T) ? "dot" : Conjugates ? "dotc" : "dotu");
  return C.run([=](int I) {
    Result[I].set(0, Dot.value(T, N, X[I].as(T), Y[I].as(T)));
  });
}

Outcome axpy(Arguments &C) {
  int N = extent(C);
  Operand Alpha = C.scalar("alpha"), X = C.vector("x", N), Y = C.vector("y", N);
  checkTypes(C, X.type(), Y.type(), Alpha.type());
  C.skipIf(Alpha.isKnownZero());
  Type T = blasTypeOf(X.type());
  return C.run([=, Add = Routine(T, "axpy")](int I) {
    View Sum = Y[I].as(T);
    Add(N, Alpha[I].as(T), X[I].as(T), Sum);
    Y[I].assign(Sum);
  });
}

template <bool HasRealFactor> Outcome scal(Arguments &C) {
  int N = extent(C);
  Operand Alpha =
      C.scalar("alpha", HasRealFactor ? realOf(C.Element) : C.Element);
  Operand X = onlyVector(C, N);
  checkTypes(C, X.type(), X.type(), Alpha.type());
  Type T = blasTypeOf(X.type());
  return C.run([=, Scale = Routine(T, "scal")](int I) {
    View Product = X[I].as(T);
    // OpenBLAS stores zeros for a factor of 0, where rocBLAS keeps each NaN.
    if (Alpha[I].get() == 0.0)
      for (int64_t Row = 0; Row < Product.Rows; ++Row)
        Product.set(Row, Product.get(Row) * 0.0);
    else
      Scale(int(Product.Rows), Alpha[I].as(T), Product);
    X[I].assign(Product);
  });
}

Outcome copyOrSwap(Arguments &C) {
  int N = extent(C);
  Operand X = C.vector("x", N), Y = C.vector("y", N);
  return forward(C, N, X, Y);
}

template <bool HasRealSine> Outcome rot(Arguments &C) {
  int N = extent(C);
  Operand X = C.vector("x", N), Y = C.vector("y", N);
  void *CosineAddress = C.next<void *>();
  Operand Sine = C.scalar("s", HasRealSine ? realOf(C.Element) : C.Element);
  Operand Cosine =
      C.input("c", View::array(realOf(Sine.type()), CosineAddress, 1));
  checkTypes(C, X.type(), Y.type(), Sine.type());
  Type T = blasTypeOf(X.type());
  return C.run([=, Rotate = Routine(T, "rot")](int I) {
    View NewX = X[I].as(T), NewY = Y[I].as(T);
    Rotate(N, NewX, NewY, Cosine[I].as(realOf(T)), Sine[I].as(T));
    X[I].assign(NewX);
    Y[I].assign(NewY);
  });
}

constexpr int RotationSize = 5;

Outcome rotm(Arguments &C) {
  int N = extent(C);
  Operand X = C.vector("x", N), Y = C.vector("y", N);
  Operand Rotation = C.array("param", RotationSize, C.Element);
  if (C.Kind.Batch == Batching::None)
    Rotation = C.input(Rotation.Name, Rotation.Shape);
  return forward(C, N, X, Y, Rotation);
}

/// Values that are read and written, where the pointer mode says.
Operand updated(Arguments &C, const char *Name, Type Of, int Size = 1) {
  Operand Result = C.array(Name, Size, Of);
  Result.IsOnHost = C.output(Name, Result.Shape).IsOnHost;
  return Result;
}

Outcome rotg(Arguments &C) {
  Type T = C.Element;
  Operand A = updated(C, "a", T), B = updated(C, "b", T);
  Operand Cosine = updated(C, "c", realOf(T)), Sine = updated(C, "s", T);
  return forward(C, A, B, Cosine, Sine);
}

Outcome rotmg(Arguments &C) {
  Type T = C.Element;
  Operand D1 = updated(C, "d1", T), D2 = updated(C, "d2", T);
  Operand X = updated(C, "x1", T), Y = updated(C, "y1", T);
  return forward(C, D1, D2, X, Y, updated(C, "param", T, RotationSize));
}

} // namespace

BLAS(Isamax, Float, extremeIndex)
BLAS(Idamax, Double, extremeIndex)
BLAS(Icamax, ComplexFloat, extremeIndex)
BLAS(Izamax, ComplexDouble, extremeIndex)
BLAS(Isamin, Float, extremeIndex)
BLAS(Idamin, Double, extremeIndex)
BLAS(Icamin, ComplexFloat, extremeIndex)
BLAS(Izamin, ComplexDouble, extremeIndex)

BLAS_REAL(asum, asum)
BLAS(Scasum, ComplexFloat, asum)
BLAS(Dzasum, ComplexDouble, asum)

BLAS_REAL(nrm2, nrm2)
BLAS(Scnrm2, ComplexFloat, nrm2)
BLAS(Dznrm2, ComplexDouble, nrm2)
BLAS_EX(Nrm2, Ex, nrm2)

BLAS_REAL(dot, dot<false>)
BLAS_COMPLEX(dotu, dot<false>)
BLAS_COMPLEX(dotc, dot<true>)
BLAS(Hdot, Half, dot<false>)
BLAS(Bfdot, BFloat16, dot<false>)
BLAS_EX(Dot, Ex, dot<false>)
BLAS_EX(Dotc, Ex, dot<true>)

BLAS_ALL(axpy, axpy)
BLAS(Haxpy, Half, axpy)
BLAS_EX(Axpy, Ex, axpy)

BLAS_ALL(scal, scal<false>)
BLAS(Csscal, ComplexFloat, scal<true>)
BLAS(Zdscal, ComplexDouble, scal<true>)
BLAS_EX(Scal, Ex, scal<false>)

BLAS_ALL(copy, copyOrSwap)
BLAS_ALL(swap, copyOrSwap)

BLAS_ALL(rot, rot<false>)
BLAS(Csrot, ComplexFloat, rot<true>)
BLAS(Zdrot, ComplexDouble, rot<true>)
BLAS_EX(Rot, Ex, rot<false>)
BLAS_ALL(rotg, rotg)
BLAS_REAL(rotm, rotm)
BLAS_REAL(rotmg, rotmg)

} // namespace hipshift::sim::libraries::blas
