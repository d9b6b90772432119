//===- Accesses.cpp - Loads, stores, atomics and fences -------------------===//

#include "Sim/Jit/Accesses.h"
#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Services.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace hipshift::sim {

std::optional<uint64_t> MemoryAccess::constantSize() const {
  auto *Known = dyn_cast<ConstantInt>(Size);
  return Known ? std::optional(Known->getZExtValue()) : std::nullopt;
}

SmallVector<MemoryAccess, 2> accessesOf(Instruction &I) {
  using enum AccessKind;
  auto Of = [&](auto *Access, AccessKind Kind, Type *Ty) {
    return MemoryAccess{
        &I, Kind, Access->getPointerOperand(),
        ConstantInt::get(Type::getInt64Ty(I.getContext()),
                         I.getDataLayout().getTypeStoreSize(Ty)),
        Access->getAlign()};
  };
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return {Of(Load, Read, I.getType())};
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return {Of(Store, I.isAtomic() ? Update : Write, getLoadStoreType(&I))};
  if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
    return {Of(Atomic, Update, I.getType())};
  if (auto *Atomic = dyn_cast<AtomicCmpXchgInst>(&I))
    return {Of(Atomic, Update, Atomic->getNewValOperand()->getType())};

  SmallVector<MemoryAccess, 2> Found;
  if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    Found.push_back({&I, Read, Copy->getRawSource(), Copy->getLength(),
                     Copy->getSourceAlign().valueOrOne()});
  if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
    Found.push_back({&I, Write, Fill->getRawDest(), Fill->getLength(),
                     Fill->getDestAlign().valueOrOne()});
  return Found;
}

static bool pointsInto(const Value *Pointer, AddressSpace Space) {
  return Pointer->getType()->getPointerAddressSpace() == Space ||
         getUnderlyingObject(Pointer)->getType()->getPointerAddressSpace() ==
             Space;
}

bool isPrivatePointer(const Value *Pointer) {
  return pointsInto(Pointer, Private);
}

bool isMutualPointer(const Value *Pointer) {
  return !pointsInto(Pointer, Private) && !pointsInto(Pointer, ReadOnly);
}

SmallVector<Use *> effectsOf(Instruction &I, bool ThroughSelects) {
  SmallVector<Use *> Effects;
  SmallSetVector<Instruction *, 16> Computed;
  Computed.insert(&I);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Computed.size(); ++Next)
    for (Use &U : Computed[Next]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      if (User->isTerminator() || User->mayReadOrWriteMemory())
        Effects.push_back(&U);
      else if (ThroughSelects || !isa<SelectInst>(User) ||
               U.getOperandNo() == 0)
        Computed.insert(User);
    }
  return Effects;
}

bool isSpeculated(Instruction &I) {
  // LLVM takes the type's tag off such a load, and often the line too.
  if (!isa<LoadInst>(I) || I.isVolatile() || I.isAtomic() ||
      I.hasMetadata(LLVMContext::MD_tbaa) || I.use_empty())
    return false;
  return (!I.getDebugLoc() && I.getParent()->getTerminator()->getDebugLoc()) ||
         effectsOf(I, /*ThroughSelects=*/false).empty();
}

void splitCopies(Emitter &E) {
  // AMD's code generator makes a loop of longer ones.
  constexpr uint64_t MaxBytes = 256;
  E.forEach<MemTransferInst>([&](MemTransferInst &Copy) {
    MemoryAccess From = accessesOf(Copy).front();
    if (From.constantSize().value_or(UINT64_MAX) > MaxBytes ||
        !isMutualPointer(From.Pointer) ||
        getUnderlyingObject(From.Pointer) !=
            getUnderlyingObject(Copy.getDest()))
      return;
    auto *Staged = new AllocaInst(E.getInt8Ty(), Private, From.Size, "",
                                  Copy.getFunction()->getEntryBlock().begin());
    E.CreateMemCpy(Staged, Align(1), From.Pointer, From.Alignment, From.Size);
    E.CreateMemCpy(Copy.getRawDest(), Copy.getDestAlign(), Staged, Align(1),
                   From.Size);
    E.replace(Copy, nullptr);
  });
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

/// Lets other workgroups know if I, which has just run, may have ended a wait.
static void noteChange(Emitter &E, Instruction &I, const MemoryAccess &A) {
  Value *HasChanged = E.getTrue();
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    HasChanged = differs(E, &I,
                         buildAtomicRMWValue(Update->getOperation(), E, &I,
                                             Update->getValOperand()));
  else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    HasChanged = E.CreateAnd(E.CreateExtractValue(&I, 1),
                             differs(E, Exchange->getCompareOperand(),
                                     Exchange->getNewValOperand()));
  else if (A.Pointer->getType()->getPointerAddressSpace() == Flat)
    HasChanged = E.CreateNot(
        E.callService(service::isPrivate, {A.Pointer}, E.getInt1Ty()));
  E.callService(service::noteChange, {HasChanged});
}

static bool isWithinWorkgroup(FenceInst &Fence) {
  StringRef Scope =
      Fence.getContext().getSyncScopeName(Fence.getSyncScopeID()).value_or("");
  return !Scope.empty() && !Scope.starts_with("agent") && Scope != "one-as";
}

void lowerAccesses(Emitter &E, const Kernel &K) {
  bool MayWait = K.mayPoll();
  E.forEach([&](Instruction &I) {
    if (auto *Fence = dyn_cast<FenceInst>(&I);
        Fence && isWithinWorkgroup(*Fence))
      return E.replace(I, nullptr);
    SmallVector<MemoryAccess, 2> Accesses = accessesOf(I);
    if (I.isAtomic())
      setAtomicSyncScopeID(&I, !Accesses.empty() &&
                                       isWithinWorkgroup(Accesses[0].Pointer)
                                   ? SyncScope::SingleThread
                                   : SyncScope::System);
    // Unchecked, any alignment must do, even for the host's vector moves.
    else if (isa<LoadInst, StoreInst>(I))
      setLoadStoreAlignment(&I, Align(1));

    for (const MemoryAccess &A : Accesses)
      if (MayWait && A.Kind != AccessKind::Read &&
          !isPrivatePointer(A.Pointer)) {
        E.SetInsertPoint(I.getNextNode());
        noteChange(E, I, A);
      }
  });
}

} // namespace hipshift::sim
