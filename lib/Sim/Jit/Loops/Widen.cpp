//===- Widen.cpp - One instruction for a chunk of lanes -------------------===//

#include "Sim/Jit/Loops/Widen.h"
#include "Sim/Machine/WaveCode.h"
#include "llvm/Analysis/VectorUtils.h"

namespace hipshift::sim {

static unsigned elementsIn(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

bool canWiden(Type *Ty) {
  if (Ty->isPointerTy() || Ty->isIntegerTy(1))
    return true;
  Type *Element = Ty->getScalarType();
  return (Element->isIntegerTy() || Element->isIEEELikeFPTy()) &&
         !Element->isBFloatTy() &&
         is_contained({8U, 16U, 32U, 64U}, Ty->getScalarSizeInBits()) &&
         Ty->getPrimitiveSizeInBits() <= 8 * MaxChunkElementBytes;
}

FixedVectorType *widen(Type *Ty) {
  return FixedVectorType::get(Ty->getScalarType(), ChunkLanes * elementsIn(Ty));
}

/// A shuffle mask with Count elements for each lane.
static SmallVector<int>
maskOf(unsigned Count, function_ref<int(int Lane, int Element)> Source) {
  SmallVector<int> Mask;
  for (unsigned I = 0; I < ChunkLanes * Count; ++I)
    Mask.push_back(Source(I / Count, I % Count));
  return Mask;
}

Value *broadcast(Emitter &E, Value *V) {
  if (!V->getType()->isVectorTy())
    return E.CreateVectorSplat(ChunkLanes, V);
  return E.CreateShuffleVector(
      V, maskOf(elementsIn(V->getType()), [](int, int I) { return I; }));
}

Value *spread(Emitter &E, Value *Chunk, Type *Ty) {
  if (!Ty->isVectorTy())
    return Chunk;
  return E.CreateShuffleVector(
      Chunk, createReplicatedMask(elementsIn(Ty), ChunkLanes));
}

static bool canWiden(const IntrinsicInst &I) {
  using enum Intrinsic::IndependentIntrinsics;
  return !I.getOperand(0)->getType()->getScalarType()->isHalfTy() &&
         is_contained({abs,        bitreverse, bswap,      ceil,       copysign,
                       ctlz,       ctpop,      cttz,       fabs,       floor,
                       fma,        fshl,       fshr,       is_fpclass, maximum,
                       maximumnum, minimum,    minimumnum, nearbyint,  rint,
                       round,      roundeven,  sadd_sat,   smax,       smin,
                       sqrt,       ssub_sat,   trunc,      uadd_sat,   umax,
                       umin,       usub_sat},
                      I.getIntrinsicID());
}

static bool canWiden(const CastInst &I) {
  Type *From = I.getSrcTy()->getScalarType(),
       *To = I.getType()->getScalarType();
  auto IsUsual = [](Type *Ty) {
    return !Ty->isHalfTy() && !Ty->isIntegerTy(64);
  };
  switch (I.getOpcode()) {
  case Instruction::FPTrunc:
    return From->isFloatTy() || To->isFloatTy();
  case Instruction::FPToSI:
  case Instruction::FPToUI:
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return IsUsual(From) && IsUsual(To);
  default:
    return true;
  }
}

bool canWiden(const Instruction &I) {
  if (!canWiden(I.getType()) ||
      !all_of(I.operands(), [](Value *V) { return canWiden(V->getType()); }))
    return false;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return canWiden(*Call);
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return canWiden(*Cast);
  if (isa<ExtractElementInst, InsertElementInst>(I)) {
    auto *Index = dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
    return Index &&
           Index->getValue().ult(elementsIn(I.getOperand(0)->getType()));
  }
  if (I.isIntDivRem())
    return I.getType()->getScalarSizeInBits() <= 32;
  return I.getOpcode() != Instruction::FRem &&
         isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, FreezeInst,
             GetElementPtrInst>(I);
}

/// The host cannot divide vectors of integers. A double holds the quotient of
/// two of 32 bits so closely that it has the same whole part.
static Value *divide(Emitter &E, unsigned Opcode, Value *A, Value *B) {
  bool IsSigned = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  Type *Ty = A->getType(), *Real = Ty->getWithNewType(E.getDoubleTy());
  auto ToReal = [&](Value *V) {
    return IsSigned ? E.CreateSIToFP(V, Real) : E.CreateUIToFP(V, Real);
  };
  Value *Dividend = ToReal(A);
  Value *Quotient = E.CreateFDiv(Dividend, ToReal(B));
  Quotient =
      IsSigned ? E.CreateFPToSI(Quotient, Ty) : E.CreateFPToUI(Quotient, Ty);
  return Opcode == Instruction::SDiv || Opcode == Instruction::UDiv
             ? Quotient
             : E.CreateSub(A, E.CreateMul(Quotient, B));
}

Value *widen(Emitter &E, Instruction &I, function_ref<Value *(Value *)> Wide) {
  Type *Ty = widen(I.getType());
  SmallVector<Value *> Operands;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    for (auto [Number, Operand] : enumerate(Call->args()))
      Operands.push_back(Call->paramHasAttr(Number, Attribute::ImmArg)
                             ? Operand
                             : Wide(Operand));
    return E.CreateIntrinsic(Ty, Call->getIntrinsicID(), Operands);
  }

  if (isa<ExtractElementInst, InsertElementInst>(I)) {
    int Count = elementsIn(I.getOperand(0)->getType());
    int Index =
        cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1))->getZExtValue();
    Value *Vector = Wide(I.getOperand(0));
    if (isa<ExtractElementInst>(I))
      return E.CreateShuffleVector(Vector,
                                   createStrideMask(Index, Count, ChunkLanes));
    Value *Spread = spread(E, Wide(I.getOperand(1)), I.getType());
    return E.CreateShuffleVector(
        Vector, Spread, maskOf(Count, [&](int Lane, int Element) {
          return (Element == Index ? ChunkLanes + Lane : Lane) * Count +
                 Element;
        }));
  }

  append_range(Operands, map_range(I.operand_values(), Wide));
  if (I.isIntDivRem() && !isa<Constant>(Operands[1]))
    return divide(E, I.getOpcode(), Operands[0], Operands[1]);
  if (isa<SelectInst>(I))
    Operands[0] = spread(E, Operands[0], I.getType());
  Instruction *Copy = I.clone();
  Copy->mutateType(Ty);
  for (auto [Operand, Widened] : zip(Copy->operands(), Operands))
    Operand = Widened;
  return E.Insert(Copy);
}

} // namespace hipshift::sim
