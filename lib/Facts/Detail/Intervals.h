//===- Intervals.h - Arithmetic on ranges of numbers ------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_INTERVALS_H
#define HIPSHIFT_FACTS_DETAIL_INTERVALS_H

#include "Support/LLVM.h"
#include "clang/AST/OperationKinds.h"
#include <cmath>

namespace hipshift {

struct ValueRange {
  /// The bounds of all values but NaN.
  double Low = -HUGE_VAL, High = HUGE_VAL;
  bool IsWhole = false;
  bool MayBeNaN = true;

  bool contains(double Value) const { return Low <= Value && Value <= High; }
  bool isConstant() const { return Low == High && !MayBeNaN; }
};

ValueRange wholeNumbers(double Low, double High);
ValueRange integersOf(unsigned Bits, bool IsSigned);
ValueRange join(const ValueRange &A, const ValueRange &B);
ValueRange negated(ValueRange A);
/// The results of a binary operator.
ValueRange combine(clang::BinaryOperatorKind Kind, const ValueRange &A,
                   const ValueRange &B);
/// The results of the math library's function \p Name, such as "floor".
ValueRange apply(StringRef Name, ArrayRef<ValueRange> X);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_INTERVALS_H
