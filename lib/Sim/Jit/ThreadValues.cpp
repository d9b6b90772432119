//===- ThreadValues.cpp - What differs from thread to thread --------------===//

#include "Sim/Jit/ThreadValues.h"
#include "Sim/Jit/Lowering.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace hipshift::sim {

static Intrinsic::ID intrinsicOf(Value *V) {
  auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

/// One bit, if V is a coordinate of the thread.
static unsigned axisOf(Value *V) {
  switch (intrinsicOf(V)) {
  case Intrinsic::amdgcn_workitem_id_x:
    return 1;
  case Intrinsic::amdgcn_workitem_id_y:
    return 2;
  case Intrinsic::amdgcn_workitem_id_z:
    return 4;
  default:
    return 0;
  }
}

ThreadValues::ThreadValues(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!I.use_empty())
        UsedAxes |= axisOf(&I);
      if (axisOf(&I) || intrinsicOf(&I) == Intrinsic::amdgcn_mbcnt_lo ||
          isa<AllocaInst, AtomicRMWInst, AtomicCmpXchgInst>(I) ||
          (isDeviceCall(I) && !I.use_empty()))
        Varying.insert(&I);
    }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Varying.size(); ++Next)
    for (Use &U : Varying[Next]->uses()) {
      Varying.insert(U.getUser());
      auto *Call = dyn_cast<CallInst>(U.getUser());
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (Callee && U.getOperandNo() < Callee->arg_size())
        Varying.insert(Callee->getArg(U.getOperandNo()));
    }
}

std::optional<ThreadValues::Linear> ThreadValues::linear(Value *V) const {
  if (!varies(V))
    return Linear();
  if (unsigned Axis = axisOf(V))
    return Linear{Axis, 1};
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return std::nullopt;

  Linear Sum;
  auto Add = [&](Value *Term, uint64_t Factor = 1) {
    std::optional<Linear> Part = linear(Term);
    if (!Part || Part->Axes & Sum.Axes)
      return false;
    Sum = {Sum.Axes | Part->Axes,
           std::min(Sum.Stride, SaturatingMultiply(Part->Stride, Factor))};
    return true;
  };
  auto Result = [&](bool IsLinear) {
    return IsLinear ? std::optional(Sum) : std::nullopt;
  };
  switch (I->getOpcode()) {
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::AddrSpaceCast:
    return linear(I->getOperand(0));
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Or:
    return Result(Add(I->getOperand(0)) && Add(I->getOperand(1)));
  case Instruction::Shl:
  case Instruction::Mul: {
    Value *Left = I->getOperand(0), *Right = I->getOperand(1);
    if (I->isCommutative() && (varies(Right) || isa<Constant>(Left)))
      std::swap(Left, Right);
    uint64_t Factor = 1;
    if (auto *Known = dyn_cast<ConstantInt>(Right))
      Factor = I->isShift() ? uint64_t(1) << Known->getLimitedValue(63)
                            : Known->getValue().abs().getLimitedValue();
    return Result(!varies(Right) && Add(Left, Factor));
  }
  case Instruction::GetElementPtr:
    for (auto Index = gep_type_begin(I); Index != gep_type_end(I); ++Index)
      if (!Index.isStruct() &&
          !Add(Index.getOperand(),
               Index.getSequentialElementStride(I->getDataLayout())))
        return std::nullopt;
    return Result(Add(I->getOperand(0)));
  default:
    return std::nullopt;
  }
}

Value *ThreadValues::ownElement(const MemoryAccess &A) const {
  int64_t Offset = 0;
  Value *Element = GetPointerBaseWithConstantOffset(A.Pointer, Offset,
                                                    A.At->getDataLayout());
  std::optional<Linear> Address = linear(Element);
  std::optional<uint64_t> Size = A.constantSize();
  return Address && UsedAxes && Address->Axes == UsedAxes && Size &&
                 Offset >= 0 && Offset + *Size <= Address->Stride
             ? Element
             : nullptr;
}

} // namespace hipshift::sim
