//===- Arithmetic.cpp - The GPU's results for ordinary arithmetic ---------===//
//
// LLVM leaves some results to the target. Programs depend on them anyway, so
// they are made explicit here, and the host's code generator is left no choice.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Alu.h"
#include "llvm/IR/PatternMatch.h"

namespace hipshift::sim {

using namespace PatternMatch;

/// AMDGPU fuses every multiplication that it may, even one with other uses.
static void fuse(Emitter &E, BinaryOperator &Sum) {
  bool IsSubtraction = Sum.getOpcode() == Instruction::FSub;
  if ((!IsSubtraction && Sum.getOpcode() != Instruction::FAdd) ||
      !Sum.hasAllowContract() || Sum.getType()->getScalarType()->isBFloatTy())
    return;
  // Instruction selection sees one block at a time.
  auto ProductAt = [&](unsigned Side) -> Instruction * {
    auto *I = dyn_cast<Instruction>(Sum.getOperand(Side));
    return I && I->getOpcode() == Instruction::FMul && I->hasAllowContract() &&
                   I->getParent() == Sum.getParent()
               ? I
               : nullptr;
  };
  Instruction *Left = ProductAt(0), *Right = ProductAt(1);
  if (!Left && !Right)
    return;
  bool TakesRight =
      !Left || (Right && Right->getNumUses() < Left->getNumUses());
  Instruction *Product = TakesRight ? Right : Left;
  Value *Factor = Product->getOperand(0);
  Value *Addend = Sum.getOperand(TakesRight ? 0 : 1);
  if (IsSubtraction) {
    Value *&Negated = TakesRight ? Factor : Addend;
    Negated = E.CreateFNeg(Negated);
  }
  E.replace(Sum, E.CreateIntrinsic(Intrinsic::fma, {Sum.getType()},
                                   {Factor, Product->getOperand(1), Addend}));
}

static Value *saturateTo32(Emitter &E, Value *X, bool IsSigned) {
  return E.CreateIntrinsic(IsSigned ? Intrinsic::fptosi_sat
                                    : Intrinsic::fptoui_sat,
                           {E.getInt32Ty(), X->getType()}, {X});
}

/// AMDGPU converts to 64 bits in two 32-bit halves, each of which saturates.
static Value *convertTo64(Emitter &E, Value *X, bool IsSigned) {
  Type *Ty = X->getType();
  bool UsesMagnitude = IsSigned && Ty->isFloatTy();
  Value *Whole = E.CreateUnaryIntrinsic(Intrinsic::trunc, X);
  if (UsesMagnitude)
    Whole = E.CreateUnaryIntrinsic(Intrinsic::fabs, Whole);
  Value *High = E.CreateUnaryIntrinsic(
      Intrinsic::floor, E.CreateFMul(Whole, ConstantFP::get(Ty, 0x1p-32)));
  Value *Low = E.CreateIntrinsic(Intrinsic::fma, {Ty},
                                 {High, ConstantFP::get(Ty, -0x1p32), Whole});
  High = saturateTo32(E, High, IsSigned && !UsesMagnitude);
  Low = saturateTo32(E, Low, false);
  Value *Result =
      E.CreateOr(E.CreateShl(E.CreateZExt(High, E.getInt64Ty()), 32),
                 E.CreateZExt(Low, E.getInt64Ty()));
  if (!UsesMagnitude)
    return Result;
  return E.CreateSelect(E.CreateFCmpOLT(X, ConstantFP::getZero(Ty)),
                        E.CreateNeg(Result), Result);
}

static Value *convertToInteger(Emitter &E, Value *X, Type *To, bool IsSigned) {
  unsigned Width = To->getIntegerBitWidth();
  bool IsHalf = X->getType()->isHalfTy();
  if (X->getType()->is16bitFPTy())
    X = E.CreateFPExt(X, E.getFloatTy());
  if (Width > 64 || (Width == 16 && IsHalf))
    return E.CreateIntrinsic(IsSigned ? Intrinsic::fptosi_sat
                                      : Intrinsic::fptoui_sat,
                             {To, X->getType()}, {X});
  if (Width > 32 && !IsHalf)
    return E.CreateTrunc(convertTo64(E, X, IsSigned), To);
  // Narrow results are cut from a signed 32-bit one.
  return E.CreateIntCast(saturateTo32(E, X, IsSigned || Width < 32), To,
                         IsSigned);
}

/// Keeps a division from trapping on the host. The GPU's result is unspecified.
static void guardDivisor(Emitter &E, Instruction &I, bool IsSigned) {
  Value *Divisor = I.getOperand(1);
  const APInt *Known;
  if (match(Divisor, m_APInt(Known)) && Known->isStrictlyPositive())
    return;
  Type *Ty = I.getType();
  Value *Traps = E.CreateIsNull(Divisor);
  if (IsSigned) {
    APInt Least = APInt::getSignedMinValue(Ty->getScalarSizeInBits());
    Traps = E.CreateOr(
        Traps, E.CreateAnd(
                   E.CreateICmpEQ(I.getOperand(0), ConstantInt::get(Ty, Least)),
                   E.CreateICmpEQ(Divisor, Constant::getAllOnesValue(Ty))));
  }
  I.setOperand(1, E.CreateSelect(Traps, ConstantInt::get(Ty, 1), Divisor));
}

static Value *fma(Emitter &E, IntrinsicInst &I) {
  SmallVector<Value *> Operands(I.args());
  Type *Ty = I.getType();
  // Going through float would round twice.
  if (Ty->getScalarType()->isHalfTy())
    Ty = Ty->getWithNewType(E.getDoubleTy());
  for (Value *&Operand : Operands)
    Operand = E.CreateFPExt(Operand, Ty);
  return E.CreateFPTrunc(E.CreateIntrinsic(Intrinsic::fma, {Ty}, Operands),
                         I.getType());
}

static Value *rounded(Emitter &E, ConstrainedFPIntrinsic &I,
                      RoundedOperation Op) {
  SmallVector<Value *> Operands(I.arg_begin(),
                                I.arg_begin() + I.getNonMetadataArgCount());
  return E.perElement(I.getType(), Operands, [&](ArrayRef<Value *> X) {
    Type *Ty = X[0]->getType();
    return E.callService(computeRounded,
                         {E.getInt64(unsigned(Op)),
                          E.getInt64(Ty->getScalarSizeInBits()), X[0], X[1],
                          X.back()},
                         Ty);
  });
}

static void lowerGeneric(Emitter &E, IntrinsicInst &I) {
  auto Rounded = [&](RoundedOperation Op) {
    E.replace(I, rounded(E, cast<ConstrainedFPIntrinsic>(I), Op));
  };
  auto Rename = [&](Intrinsic::ID To) {
    E.replace(I, E.CreateBinaryIntrinsic(To, I.getOperand(0), I.getOperand(1)));
  };
  switch (I.getIntrinsicID()) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return E.replace(I, fma(E, I));
  // These put -0 below +0, as the GPU does.
  case Intrinsic::minnum:
    return Rename(Intrinsic::minimumnum);
  case Intrinsic::maxnum:
    return Rename(Intrinsic::maximumnum);
  case Intrinsic::canonicalize:
    return E.replace(I, I.getOperand(0));
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::abs:
    return I.setArgOperand(1, E.getFalse());
  case Intrinsic::experimental_constrained_fadd:
    return Rounded(RoundedOperation::Add);
  case Intrinsic::experimental_constrained_fsub:
    return Rounded(RoundedOperation::Subtract);
  case Intrinsic::experimental_constrained_fmul:
    return Rounded(RoundedOperation::Multiply);
  case Intrinsic::experimental_constrained_fdiv:
    return Rounded(RoundedOperation::Divide);
  case Intrinsic::experimental_constrained_fma:
    return Rounded(RoundedOperation::Fma);
  default:
    if (isa<ConstrainedFPIntrinsic>(I) ||
        I.getIntrinsicID() == Intrinsic::fptrunc_round)
      E.replaceWithStop(I,
                        "not simulated: " + I.getCalledFunction()->getName());
  }
}

static void lower(Emitter &E, Instruction &I) {
  if (isa<FPMathOperator>(I))
    I.copyFastMathFlags(FastMathFlags());
  Type *Ty = I.getType();
  switch (I.getOpcode()) {
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return E.replace(
        I, E.perElement(Ty, {I.getOperand(0)}, [&](ArrayRef<Value *> X) {
          return convertToInteger(E, X[0], Ty->getScalarType(),
                                  isa<FPToSIInst>(I));
        }));
  case Instruction::SDiv:
  case Instruction::SRem:
    return guardDivisor(E, I, true);
  case Instruction::UDiv:
  case Instruction::URem:
    return guardDivisor(E, I, false);
  default:
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      lowerGeneric(E, *Call);
  }
}

Value *flushDenormal(Emitter &E, Value *X) {
  if (!X->getType()->getScalarType()->isFloatTy())
    return X;
  Value *IsTiny = E.CreateFCmpOLT(E.CreateUnaryIntrinsic(Intrinsic::fabs, X),
                                  ConstantFP::get(X->getType(), 0x1p-126));
  return E.CreateSelect(
      IsTiny, E.CreateCopySign(ConstantFP::getZero(X->getType()), X), X);
}

/// For -fgpu-flush-denormals-to-zero. The host's mode would flush doubles too.
static void flushAround(Emitter &E, Instruction &I) {
  if (I.getFunction()->getDenormalModeF32Raw() !=
      DenormalMode::getPreserveSign())
    return;
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst>(I) &&
      !(Call && is_contained({Intrinsic::fma, Intrinsic::fmuladd,
                              Intrinsic::sqrt, Intrinsic::ldexp, Intrinsic::exp,
                              Intrinsic::exp2, Intrinsic::minnum,
                              Intrinsic::maxnum, Intrinsic::canonicalize},
                             Call->getIntrinsicID())))
    return;
  for (Use &Operand : I.operands())
    Operand = flushDenormal(E, Operand);
  E.replace(I, flushDenormal(E, E.Insert(I.clone())));
}

void lowerArithmetic(Emitter &E) {
  E.forEach<BinaryOperator>([&](BinaryOperator &I) { fuse(E, I); });
  E.forEach([&](Instruction &I) { flushAround(E, I); });
  E.forEach([&](Instruction &I) { lower(E, I); });
  for (Function &F : E.IR)
    F.removeFnAttr("denormal-fp-math-f32");
}

} // namespace hipshift::sim
