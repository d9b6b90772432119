//===- Accesses.cpp - Loads, stores, atomics and fences -------------------===//

#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Services.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace hipshift::sim {

bool isPrivatePointer(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace() == Private ||
         isa<AllocaInst>(getUnderlyingObject(Pointer));
}

static Value *sizeOf(Emitter &E, Value *Stored) {
  return E.getInt64(E.IR.getDataLayout().getTypeStoreSize(Stored->getType()));
}

static void checkStore(Emitter &E, Value *Pointer, Value *Size) {
  if (!isPrivatePointer(Pointer))
    E.callService(service::checkStore, {Pointer, Size});
}

/// A workgroup runs on one host thread, and lanes do not interrupt each other.
static bool isWithinWorkgroup(Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace() == Lds ||
         isPrivatePointer(Pointer);
}

static Value *differs(Emitter &E, Value *A, Value *B) {
  if (A->getType()->isPointerTy())
    return E.CreateICmpNE(A, B);
  Type *Integer = E.getIntNTy(A->getType()->getPrimitiveSizeInBits());
  return E.CreateICmpNE(E.CreateBitCast(A, Integer),
                        E.CreateBitCast(B, Integer));
}

static void lowerUpdate(Emitter &E, AtomicRMWInst &I, bool MayWait) {
  Value *Pointer = I.getPointerOperand(), *Operand = I.getValOperand();
  E.callService(service::checkAtomic, {Pointer, sizeOf(E, Operand)});
  if (MayWait) {
    E.SetInsertPoint(I.getNextNode());
    Value *New = buildAtomicRMWValue(I.getOperation(), E, &I, Operand);
    E.callService(service::noteChange, {differs(E, &I, New)});
  }
  if (isWithinWorkgroup(Pointer))
    lowerAtomicRMWInst(&I);
}

static void lowerExchange(Emitter &E, AtomicCmpXchgInst &I, bool MayWait) {
  Value *Pointer = I.getPointerOperand(), *New = I.getNewValOperand();
  E.callService(service::checkAtomic, {Pointer, sizeOf(E, New)});
  if (MayWait) {
    E.SetInsertPoint(I.getNextNode());
    E.callService(service::noteChange,
                  {E.CreateAnd(E.CreateExtractValue(&I, 1),
                               differs(E, I.getCompareOperand(), New))});
  }
  if (isWithinWorkgroup(Pointer))
    lowerAtomicCmpXchgInst(&I);
}

static bool isWithinWorkgroup(FenceInst &Fence) {
  StringRef Scope =
      Fence.getContext().getSyncScopeName(Fence.getSyncScopeID()).value_or("");
  return !Scope.empty() && !Scope.starts_with("agent") && Scope != "one-as";
}

void lowerAccesses(Emitter &E, const Kernel &K) {
  bool MayWait =
      any_of(K.Sites, [](const Site &S) { return S.Op == Operation::Poll; });
  E.forEach([&](Instruction &I) {
    if (auto *Fence = dyn_cast<FenceInst>(&I);
        Fence && isWithinWorkgroup(*Fence))
      return E.replace(I, nullptr);
    if (I.isAtomic())
      setAtomicSyncScopeID(&I, SyncScope::System);
    // The GPU allows any alignment; the host's vector moves may not.
    else if (isa<LoadInst, StoreInst>(I))
      setLoadStoreAlignment(&I, Align(1));

    if (auto *Store = dyn_cast<StoreInst>(&I))
      checkStore(E, Store->getPointerOperand(),
                 sizeOf(E, Store->getValueOperand()));
    else if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
      checkStore(E, Fill->getRawDest(), Fill->getLength());
    else if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
      lowerUpdate(E, *Update, MayWait);
    else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
      lowerExchange(E, *Exchange, MayWait);
  });
}

} // namespace hipshift::sim
