//===- Pointers.cpp - AMDGPU's address spaces on the host -----------------===//
//
// The host treats all address spaces alike, so every pointer becomes a host
// address. Pointers to LDS and to private memory have 32 bits on the GPU, and
// take that form whenever they are stored or turned into integers.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Services.h"
#include "llvm/Analysis/Utils/Local.h"

namespace hipshift::sim {

static bool isNarrow(Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() &&
         is_contained({Lds, Private}, Ty->getPointerAddressSpace());
}

/// An LDS pointer is its offset, a private one is the low half of its address,
/// and null is all ones.
static Value *toNarrow(Emitter &E, Value *Pointer) {
  Type *Result = Pointer->getType()->getWithNewType(E.getInt32Ty());
  return E.perElement(Result, {Pointer}, [&](ArrayRef<Value *> X) {
    Value *Flat = E.CreateAddrSpaceCast(X[0], E.getPtrTy());
    Value *Bits = E.CreatePtrToInt(Flat, E.getInt32Ty());
    if (X[0]->getType()->getPointerAddressSpace() == Lds)
      Bits = E.CreateSub(Bits, E.CreatePtrToInt(E.ldsBase(), E.getInt32Ty()));
    return E.CreateSelect(E.CreateIsNull(Flat), E.getInt32(~0U), Bits);
  });
}

static Value *fromNarrow(Emitter &E, Value *Bits, Type *Ty) {
  return E.perElement(Ty, {Bits}, [&](ArrayRef<Value *> X) {
    Value *Narrow = E.CreateZExtOrTrunc(X[0], E.getInt32Ty());
    Value *Base, *Offset = Narrow;
    if (Ty->getPointerAddressSpace() == Lds) {
      Base = E.ldsBase();
    } else {
      Base = E.CreateIntrinsic(Intrinsic::stacksave, {E.getPtrTy()}, {});
      Offset = E.CreateSub(Narrow, E.CreatePtrToInt(Base, E.getInt32Ty()));
    }
    Value *Flat = E.CreateSelect(E.CreateICmpEQ(Narrow, E.getInt32(~0U)),
                                 ConstantPointerNull::get(E.getPtrTy()),
                                 E.CreatePtrAdd(Base, Offset));
    return E.CreateAddrSpaceCast(Flat, Ty->getScalarType());
  });
}

static void lowerAlloca(Emitter &E, AllocaInst &I, Kernel &K, bool Clear) {
  uint64_t Size = E.IR.getDataLayout().getTypeAllocSize(I.getAllocatedType());
  I.setAllocatedType(ArrayType::get(E.getInt8Ty(), Size));
  E.SetInsertPoint(I.getNextNode());
  if (!I.isStaticAlloca()) {
    E.callService(service::checkStack, {E.line()});
    return;
  }
  Size *= cast<ConstantInt>(I.getArraySize())->getZExtValue();
  K.PrivateBytes += Size;
  if (Clear)
    E.CreateMemSet(&I, E.getInt8(0), Size, I.getAlign());
}

static void lower(Emitter &E, Instruction &I) {
  Type *Ty = I.getType();
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    Value *Offset = emitGEPOffset(&E, E.IR.getDataLayout(), Address, true);
    E.replace(I, E.CreatePtrAdd(Address->getPointerOperand(), Offset));
  } else if (isa<PtrToIntInst>(I) && isNarrow(I.getOperand(0)->getType())) {
    E.replace(I, E.CreateZExtOrTrunc(toNarrow(E, I.getOperand(0)), Ty));
  } else if (isa<IntToPtrInst>(I) && isNarrow(Ty)) {
    E.replace(I, fromNarrow(E, I.getOperand(0), Ty));
  } else if (isa<LoadInst>(I) && isNarrow(Ty)) {
    Value *Bits =
        E.CreateAlignedLoad(Ty->getWithNewType(E.getInt32Ty()), I.getOperand(0),
                            Align(1), I.isVolatile());
    E.replace(I, fromNarrow(E, Bits, Ty));
  } else if (isa<StoreInst>(I) && isNarrow(I.getOperand(0)->getType())) {
    I.setOperand(0, toNarrow(E, I.getOperand(0)));
  }
}

void lowerPointers(Emitter &E, Kernel &K, bool ClearPrivate) {
  E.forEach([&](Instruction &I) { lower(E, I); });
  E.forEach<AllocaInst>(
      [&](AllocaInst &I) { lowerAlloca(E, I, K, ClearPrivate); });
  for (Function &F : E.IR)
    if (!F.isDeclaration() && !F.doesNotRecurse()) {
      E.setInsertPointAtEntry(F);
      E.callService(service::checkStack, {E.line()});
    }
}

} // namespace hipshift::sim
