//===- Intervals.cpp - Arithmetic on ranges of numbers --------------------===//

#include "Facts/Detail/Intervals.h"
#include <algorithm>
#include <cfloat>

namespace hipshift {

using llvm::is_contained;

ValueRange wholeNumbers(double Low, double High) {
  return {Low, High, /*IsWhole=*/true, /*MayBeNaN=*/false};
}

ValueRange integersOf(unsigned Bits, bool IsSigned) {
  const double Count = std::ldexp(1, static_cast<int>(Bits));
  return IsSigned ? wholeNumbers(-Count / 2, Count / 2 - 1)
                  : wholeNumbers(0, Count - 1);
}

ValueRange join(const ValueRange &A, const ValueRange &B) {
  return {std::min(A.Low, B.Low), std::max(A.High, B.High),
          A.IsWhole && B.IsWhole, A.MayBeNaN || B.MayBeNaN};
}

ValueRange negated(ValueRange A) {
  A.Low = -std::exchange(A.High, -A.Low);
  return A;
}

/// `fmin`, which gives the other operand for a NaN.
static ValueRange smaller(const ValueRange &A, const ValueRange &B) {
  ValueRange Result = join(A, B);
  for (const ValueRange &Bound : {A, B})
    if (!Bound.MayBeNaN)
      Result.High = std::min(Result.High, Bound.High);
  Result.MayBeNaN = A.MayBeNaN && B.MayBeNaN;
  return Result;
}

static ValueRange larger(const ValueRange &A, const ValueRange &B) {
  return negated(smaller(negated(A), negated(B)));
}

/// For an operation whose extremes lie at the operands' bounds.
static ValueRange atCorners(const ValueRange &A, const ValueRange &B,
                            auto Operation) {
  ValueRange Result = join(A, B);
  Result.MayBeNaN |= std::isinf(Result.Low) || std::isinf(Result.High);
  Result.Low = HUGE_VAL;
  Result.High = -HUGE_VAL;
  for (double Left : {A.Low, A.High})
    for (double Right : {B.Low, B.High}) {
      const double Value = Operation(Left, Right);
      Result.Low = std::min(Result.Low, std::isnan(Value) ? 0 : Value);
      Result.High = std::max(Result.High, std::isnan(Value) ? 0 : Value);
    }
  return Result;
}

static ValueRange quotient(const ValueRange &A, const ValueRange &B) {
  if (B.contains(0))
    return {};
  ValueRange Result = atCorners(A, B, std::divides());
  Result.IsWhole = false;
  return Result;
}

ValueRange combine(clang::BinaryOperatorKind Kind, const ValueRange &A,
                   const ValueRange &B) {
  switch (Kind) {
  case clang::BO_Add:
    return atCorners(A, B, std::plus());
  case clang::BO_Sub:
    return atCorners(A, B, std::minus());
  case clang::BO_Mul:
    return atCorners(A, B, std::multiplies());
  case clang::BO_Div:
    return quotient(A, B);
  case clang::BO_Rem:
    return B.Low > 0 ? wholeNumbers(A.Low < 0 ? 1 - B.High : 0, B.High - 1)
                     : join(A, wholeNumbers(0, 0));
  case clang::BO_And:
    return A.Low < 0 && B.Low < 0
               ? ValueRange()
               : wholeNumbers(0, std::min(A.Low < 0 ? HUGE_VAL : A.High,
                                          B.Low < 0 ? HUGE_VAL : B.High));
  case clang::BO_Shr:
    return atCorners(A, B, [](double Value, double Count) {
      return std::floor(Value / std::exp2(std::max(Count, 0.0)));
    });
  default:
    return {};
  }
}

static ValueRange applyUnary(StringRef Name, ValueRange X) {
  const auto Within = [&](double Low, double High, bool IsInvalid = false) {
    return ValueRange{Low, High, /*IsWhole=*/false,
                      X.MayBeNaN || IsInvalid || std::isinf(X.High - X.Low)};
  };
  const auto Rounded = [&](auto Round) {
    return ValueRange{Round(X.Low), Round(X.High), /*IsWhole=*/true,
                      X.MayBeNaN};
  };
  if (Name == "floor")
    return Rounded([](double V) { return std::floor(V); });
  if (Name == "ceil")
    return Rounded([](double V) { return std::ceil(V); });
  if (Name == "trunc")
    return Rounded([](double V) { return std::trunc(V); });
  if (Name == "round")
    return Rounded([](double V) { return std::round(V); });
  if (Name == "rint" || Name == "nearbyint")
    return Rounded([](double V) { return std::rint(V); });
  if (Name == "abs" || Name == "fabs") {
    X = join(X, negated(X));
    X.Low = 0;
    return X;
  }
  if (Name == "saturate")
    return {0, 1, /*IsWhole=*/false, /*MayBeNaN=*/false};
  if (is_contained({"sin", "cos", "sinpi", "cospi", "tanh", "erf"}, Name))
    return Within(-1, 1);
  if (Name == "sqrt")
    return Within(0, std::sqrt(std::max(X.High, 0.0)), X.Low < 0);
  if (is_contained({"exp", "exp2", "exp10"}, Name))
    return Within(0, X.High > 0 ? HUGE_VAL : 1);
  if (Name == "asin" || Name == "acos")
    return Within(-2, 4, X.Low < -1 || X.High > 1);
  return {};
}

ValueRange apply(StringRef Name, ArrayRef<ValueRange> X) {
  if (X.size() == 1)
    return applyUnary(Name, X[0]);
  if (X.size() == 3 && Name == "clamp")
    return smaller(larger(X[0], X[1]), X[2]);
  if (X.size() == 3 && Name == "fma")
    return combine(clang::BO_Add, combine(clang::BO_Mul, X[0], X[1]), X[2]);
  if (X.size() != 2)
    return {};
  if (Name == "min" || Name == "fmin")
    return smaller(X[0], X[1]);
  if (Name == "max" || Name == "fmax")
    return larger(X[0], X[1]);
  if (Name == "fdivide")
    return quotient(X[0], X[1]);
  if (Name == "pow" && X[0].Low >= 0 && X[1].Low > 0) {
    ValueRange Result = atCorners(
        X[0], X[1], [](double A, double B) { return std::pow(A, B); });
    Result.IsWhole = false;
    return Result;
  }
  if (Name == "fmod" && X[1].Low > 0)
    return {X[0].Low < 0 ? -X[1].High : 0, std::nextafter(X[1].High, 0)};
  return {};
}

} // namespace hipshift
