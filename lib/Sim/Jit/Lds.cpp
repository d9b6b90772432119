//===- Lds.cpp - The places of shared variables ---------------------------===//
//
// The layout is that of LLVM's AMDGPULowerModuleLDS pass. Unlike nvcc, it puts
// dynamic LDS straight after the rest, aligned only as its type demands.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Lowering.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/OptimizedStructLayout.h"

namespace hipshift::sim {

LdsLayout layOutLds(Module &M, Kernel &K) {
  const DataLayout &Data = M.getDataLayout();
  SmallVector<GlobalVariable *> Dynamic;
  DenseMap<const void *, GlobalVariable *> Static;
  SmallVector<OptimizedStructLayoutField> Fields;
  // The variables are the fields of a structure, which may end in padding.
  Align OfEnd;
  for (GlobalVariable &V : M.globals()) {
    if (V.getAddressSpace() != Lds)
      continue;
    Type *Ty = V.getValueType();
    uint64_t Size = Data.getTypeAllocSize(Ty);
    Align Stated = Data.getValueOrABITypeAlignment(V.getAlign(), Ty);
    OfEnd = std::max(OfEnd, Size ? Data.getABITypeAlign(Ty) : Stated);
    if (Size == 0) {
      Dynamic.push_back(&V);
      continue;
    }
    // A variable is aligned for the widest instruction that could read it.
    Align Widest(std::min<uint64_t>(PowerOf2Ceil(Size), 16));
    Fields.emplace_back(&V, Size, std::max(Stated, Widest));
    Static[&V] = &V;
  }
  K.StaticLdsBytes = alignTo(performOptimizedStructLayout(Fields).first, OfEnd);

  LdsLayout Layout;
  for (const OptimizedStructLayoutField &Field : Fields)
    Layout[Static[Field.Id]] = {uint32_t(Field.Offset),
                                uint32_t(Field.getEndOffset())};
  for (GlobalVariable *V : Dynamic)
    Layout[V] = {uint32_t(K.StaticLdsBytes), LdsRange::Open};
  return Layout;
}

void lowerLdsVariables(Emitter &E, const LdsLayout &Layout) {
  for (auto [V, Range] : Layout) {
    convertUsersOfConstantsToInstructions(V);
    V->removeDeadConstantUsers();
    while (!V->use_empty()) {
      Function *F = cast<Instruction>(V->user_back())->getFunction();
      E.setInsertPointAtEntry(*F);
      Value *Address = E.CreateAddrSpaceCast(
          E.CreatePtrAdd(E.ldsBase(), E.getInt64(Range.Begin)), V->getType());
      V->replaceUsesWithIf(Address, [&](Use &U) {
        return cast<Instruction>(U.getUser())->getFunction() == F;
      });
    }
    V->eraseFromParent();
  }
}

} // namespace hipshift::sim
