//===- Expand.cpp - Intrinsics as plain arithmetic ------------------------===//
//
// ROCm's math library uses these everywhere, and the host's code generator
// would compute them one lane at a time.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Loops/Flatten.h"

namespace hipshift::sim {

static Value *clamp(Emitter &E, Value *N, int Least, int Most) {
  return E.CreateBinaryIntrinsic(
      Intrinsic::smin,
      E.CreateBinaryIntrinsic(Intrinsic::smax, N, E.getInt32(Least)),
      E.getInt32(Most));
}

/// X is a double, and 2 to the power of N a normal one.
static Value *scale(Emitter &E, Value *X, Value *N) {
  Value *Biased =
      E.CreateZExt(E.CreateAdd(N, E.getInt32(1023)), E.getInt64Ty());
  return E.CreateFMul(X,
                      E.CreateBitCast(E.CreateShl(Biased, 52), X->getType()));
}

static Value *ldexp(Emitter &E, Value *X, Value *N) {
  if (X->getType()->isFloatTy())
    return E.CreateFPTrunc(
        scale(E, E.CreateFPExt(X, E.getDoubleTy()), clamp(E, N, -400, 400)),
        X->getType());
  // A step down leaves 53 bits to spare, so that only the last one rounds.
  for (int Steps = 0; Steps < 2; ++Steps) {
    Value *Step =
        E.CreateSelect(E.CreateICmpSGT(N, E.getInt32(1023)), E.getInt32(1023),
                       E.CreateSelect(E.CreateICmpSLT(N, E.getInt32(-1022)),
                                      E.getInt32(-1022 + 53), E.getInt32(0)));
    X = scale(E, X, Step);
    N = E.CreateSub(N, Step);
  }
  return scale(E, X, clamp(E, N, -1022, 1023));
}

static Value *frexp(Emitter &E, Value *X, Type *Result) {
  Type *Ty = X->getType(), *Integer = E.getIntNTy(Ty->getScalarSizeInBits());
  const fltSemantics &Format = Ty->getFltSemantics();
  unsigned FractionBits = APFloat::semanticsPrecision(Format) - 1;
  APInt ExponentBits = APFloat::getInf(Format).bitcastToAPInt();
  Value *Half = E.CreateBitCast(ConstantFP::get(Ty, 0.5), Integer);

  Value *Magnitude = E.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *IsTiny = E.CreateFCmpOLT(
      Magnitude, ConstantFP::get(Ty, APFloat::getSmallestNormalized(Format)));
  Value *Bits = E.CreateBitCast(
      E.CreateSelect(IsTiny, E.CreateFMul(X, ConstantFP::get(Ty, 0x1p64)), X),
      Integer);
  Value *Fraction =
      E.CreateBitCast(E.CreateOr(E.CreateAnd(Bits, ~ExponentBits), Half), Ty);
  auto ExponentOf = [&](Value *V) {
    return E.CreateTrunc(
        E.CreateLShr(E.CreateAnd(V, ExponentBits), FractionBits),
        E.getInt32Ty());
  };
  Value *Exponent =
      E.CreateSub(E.CreateSub(ExponentOf(Bits), ExponentOf(Half)),
                  E.CreateSelect(IsTiny, E.getInt32(64), E.getInt32(0)));

  Value *IsOrdinary =
      E.CreateAnd(E.CreateFCmpOGT(Magnitude, ConstantFP::getZero(Ty)),
                  E.CreateFCmpOLT(Magnitude, ConstantFP::getInfinity(Ty)));
  Value *Pair = E.CreateInsertValue(
      Constant::getNullValue(Result),
      E.CreateSelect(IsOrdinary, Fraction, E.CreateFAdd(X, X)), 0);
  return E.CreateInsertValue(
      Pair, E.CreateSelect(IsOrdinary, Exponent, E.getInt32(0)), 1);
}

static Value *saturateTo32(Emitter &E, Value *X, bool IsSigned) {
  auto Real = [&](double Number) {
    return ConstantFP::get(X->getType(), Number);
  };
  if (!IsSigned)
    return E.CreateSelect(
        E.CreateFCmpOGE(X, Real(0x1p32)), E.getInt32(UINT32_MAX),
        E.CreateSelect(E.CreateFCmpOGT(X, Real(0)),
                       E.CreateFPToUI(X, E.getInt32Ty()), E.getInt32(0)));
  Value *Below = E.CreateSelect(E.CreateFCmpOLT(X, Real(0)),
                                E.getInt32(INT32_MIN), E.getInt32(0));
  return E.CreateSelect(E.CreateFCmpOGE(X, Real(0x1p31)), E.getInt32(INT32_MAX),
                        E.CreateSelect(E.CreateFCmpOGT(X, Real(-0x1p31)),
                                       E.CreateFPToSI(X, E.getInt32Ty()),
                                       Below));
}

/// Null if I is to stay.
static Value *expand(Emitter &E, IntrinsicInst &I) {
  Value *X = I.getOperand(0);
  if (!X->getType()->isFloatTy() && !X->getType()->isDoubleTy())
    return nullptr;
  auto IsWord = [](Type *Ty) { return Ty->isIntegerTy(32); };
  switch (I.getIntrinsicID()) {
  case Intrinsic::ldexp:
    return IsWord(I.getOperand(1)->getType()) ? ldexp(E, X, I.getOperand(1))
                                              : nullptr;
  case Intrinsic::frexp:
    return IsWord(I.getType()->getStructElementType(1))
               ? frexp(E, X, I.getType())
               : nullptr;
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return IsWord(I.getType())
               ? saturateTo32(E, X, I.getIntrinsicID() == Intrinsic::fptosi_sat)
               : nullptr;
  default:
    return nullptr;
  }
}

void expandIntrinsics(Emitter &E, Function &F) {
  E.forEach<IntrinsicInst>(F, [&](IntrinsicInst &I) {
    if (Value *Result = expand(E, I))
      E.replace(I, Result);
  });
}

} // namespace hipshift::sim
