//===- Sharing.cpp - The accesses that may race ---------------------------===//
//
// An interval is all the code that a wave can reach from one barrier without
// passing another. An access needs tracking only if its interval has one that
// conflicts with it, to the same variable.
//
// Waves also order their accesses through flags and locks. A read by which they
// may do so acquires: it ends the interval for all waves. That can hide a race,
// but accuses no right program.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Lowering.h"
#include "Sim/Jit/ThreadValues.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

namespace hipshift::sim {
namespace {

/// A set of variables and arrays. Several may share a bit.
using Objects = uint64_t;
constexpr Objects InLds = 0xffff'ffff;

struct Candidate {
  MemoryAccess Access;
  Objects Touched;
  /// See ThreadValues::ownElement.
  Value *Element;
  /// Whether its races are meant.
  bool IsExcused = false;
};

class SharingFinder {
public:
  explicit SharingFinder(Module &M);

  Sharing Found;
  bool MayRace = false;

private:
  Objects objectsOf(Value *Pointer);
  void findCandidates(Function &F);
  bool guardsUpdate(Instruction &Load, Objects Touched,
                    const DominatorTree &Dominators);
  SmallVector<Function *> calleesOf(CallInst &Call) const;
  SetVector<Instruction *> intervalFrom(Instruction &Start);
  void findConflicts(Instruction &Start);

  Module &M;
  ThreadValues Threads;
  /// Whether a flat pointer of unknown origin may point into LDS.
  bool LdsEscapes = false;
  /// Whether the kernel orders accesses by more than barriers.
  bool IsFenced = false;
  DenseMap<const Value *, unsigned> LdsNumbers, OtherNumbers;
  DenseMap<Function *, SmallVector<CallInst *>> Callers;
  DenseMap<Instruction *, SmallVector<Candidate, 1>> Candidates;
};

} // namespace

static bool isBarrier(const Instruction *I) {
  return I && operationOf(*I) == Operation::Barrier;
}

static bool escapes(GlobalVariable &V) {
  V.removeDeadConstantUsers();
  SetVector<Value *> Pointers;
  Pointers.insert(&V);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    for (Use &U : Pointers[Next]->uses()) {
      User *By = U.getUser();
      if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(By))
        Pointers.insert(By);
      else if (isa<StoreInst>(By)
                   ? U.getOperandNo() != StoreInst::getPointerOperandIndex()
                   : !isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst,
                          MemIntrinsic, ICmpInst>(By))
        return true;
    }
  return false;
}

/// Whether I may publish a wave's accesses to another, and is not part of a
/// barrier.
static bool releases(Instruction &I) {
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return isReleaseOrStronger(Store->getOrdering()) ||
           (I.isVolatile() && isMutualPointer(Store->getPointerOperand()));
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return isReleaseOrStronger(Update->getOrdering());
  if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return isReleaseOrStronger(Exchange->getSuccessOrdering());
  auto *Fence = dyn_cast<FenceInst>(&I);
  return Fence && !isBarrier(I.getPrevNode()) && !isBarrier(I.getNextNode()) &&
         !I.getContext()
              .getSyncScopeName(Fence->getSyncScopeID())
              .value_or("")
              .starts_with("wavefront");
}

/// Whether a loop may repeat I until it gives a certain value.
static bool polls(Instruction &I, CycleInfo &Loops) {
  // An atomic that counts hands out work or places.
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
      Update &&
      is_contained({AtomicRMWInst::Add, AtomicRMWInst::UIncWrap},
                   Update->getOperation()) &&
      Update->getValOperand() != Constant::getNullValue(I.getType()))
    return false;
  const Cycle *Loop = Loops.getTopLevelParentCycle(I.getParent());
  return any_of(effectsOf(I), [&](Use *U) {
    auto *By = cast<Instruction>(U->getUser());
    // The loop may be the caller's.
    return isa<ReturnInst>(By) ||
           (Loop && By->isTerminator() && Loop->contains(By->getParent()));
  });
}

SharingFinder::SharingFinder(Module &M) : M(M), Threads(M) {
  for (GlobalVariable &V : M.globals())
    LdsEscapes |= V.getAddressSpace() == Lds && escapes(V);
  SmallVector<Instruction *> Starts = {
      &M.getFunction(EntryName)->getEntryBlock().front()};
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      IsFenced |= releases(I);
      if (isBarrier(&I))
        Starts.push_back(I.getNextNode());
      if (isDeviceCall(I))
        for (Function *Callee : calleesOf(cast<CallInst>(I)))
          Callers[Callee].push_back(cast<CallInst>(&I));
    }
  for (Function &F : M)
    if (!F.isDeclaration())
      findCandidates(F);
  for (Instruction *Start : Starts)
    findConflicts(*Start);
}

Objects SharingFinder::objectsOf(Value *Pointer) {
  auto Bit = [](DenseMap<const Value *, unsigned> &Numbers, const Value *V) {
    return Objects(1) << Numbers.try_emplace(V, Numbers.size()).first->second %
                             32;
  };
  SmallVector<const Value *, 4> Origins;
  getUnderlyingObjects(Pointer, Origins, nullptr, /*MaxLookup=*/0);
  Objects Touched = 0;
  for (const Value *Origin : Origins) {
    unsigned Space = Origin->getType()->getPointerAddressSpace();
    if (const auto *V = dyn_cast<GlobalVariable>(Origin); V && Space == Lds) {
      // All dynamic arrays are one.
      bool IsDynamic =
          M.getDataLayout().getTypeAllocSize(V->getValueType()) == 0;
      Touched |= Bit(LdsNumbers, IsDynamic ? nullptr : V);
      continue;
    }
    if (Space == Lds || (Space == Flat && LdsEscapes))
      Touched |= InLds;
    if (Space != Lds)
      Touched |= Bit(OtherNumbers, Origin) << 32;
  }
  return Touched;
}

/// As in `if (x > *best) atomicMax(best, x)`, where a stale value does no harm.
bool SharingFinder::guardsUpdate(Instruction &Load, Objects Touched,
                                 const DominatorTree &Dominators) {
  auto Updates = [&](Instruction &I) {
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
           objectsOf(I.getOperand(0)) & Touched;
  };
  for (Use *U : effectsOf(Load)) {
    auto &By = *cast<Instruction>(U->getUser());
    if (isa<AtomicCmpXchgInst>(By) && Updates(By))
      return true;
    if (!By.isTerminator())
      continue;
    for (BasicBlock *Arm : successors(&By))
      if (Arm->getSinglePredecessor() && Dominators.isReachableFromEntry(Arm))
        for (const DomTreeNode *Node : depth_first(Dominators.getNode(Arm)))
          if (any_of(*Node->getBlock(), Updates))
            return true;
  }
  return false;
}

void SharingFinder::findCandidates(Function &F) {
  CycleInfo Loops;
  Loops.compute(F);
  DominatorTree Dominators(F);
  Objects Updated = 0;
  for (Instruction &I : instructions(F))
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      Updated |= objectsOf(I.getOperand(0));

  for (Instruction &I : instructions(F))
    for (MemoryAccess A : accessesOf(I)) {
      if (!isMutualPointer(A.Pointer) ||
          !Dominators.isReachableFromEntry(I.getParent()))
        continue;
      Objects Touched = objectsOf(A.Pointer);
      // A volatile array mostly holds data, and a volatile scalar is a flag.
      bool IsFlag =
          I.isAtomic() || (I.isVolatile() && !Threads.varies(A.Pointer));
      bool Acquires = (I.isAtomic() || I.isVolatile()) && !I.use_empty() &&
                      ((IsFlag && IsFenced) || polls(I, Loops));
      if (Acquires)
        Found.Acquires.insert(&I);
      if (IsFlag && A.Kind == AccessKind::Write)
        A.Kind = AccessKind::Update;
      bool IsExcused =
          Acquires || (A.Kind == AccessKind::Read &&
                       (IsFlag || (Touched & Updated & InLds &&
                                   guardsUpdate(I, Touched, Dominators))));
      Candidates[&I].push_back({A, Touched, Threads.ownElement(A), IsExcused});
    }
}

SmallVector<Function *> SharingFinder::calleesOf(CallInst &Call) const {
  if (Function *Callee = Call.getCalledFunction())
    return {Callee};
  SmallVector<Function *> Callees;
  for (Function &F : M)
    if (F.hasAddressTaken())
      Callees.push_back(&F);
  return Callees;
}

/// The accesses of the interval. Code after a call belongs to it even if the
/// callee has a barrier.
SetVector<Instruction *> SharingFinder::intervalFrom(Instruction &Start) {
  SetVector<Instruction *> Accesses;
  // With each, whether the interval began inside its function's call.
  SetVector<std::pair<Instruction *, unsigned>> Runs;
  Runs.insert({&Start, true});
  for (size_t Next = 0; Next < Runs.size(); ++Next) {
    auto [I, BeganInside] = Runs[Next];
    for (; !I->isTerminator() && !isBarrier(I); I = I->getNextNode()) {
      if (Candidates.contains(I))
        Accesses.insert(I);
      if (isDeviceCall(*I))
        for (Function *Callee : calleesOf(*cast<CallInst>(I)))
          if (!Callee->isDeclaration())
            Runs.insert({&Callee->getEntryBlock().front(), false});
    }
    if (I->isTerminator())
      for (BasicBlock *Block : successors(I))
        Runs.insert({&Block->front(), BeganInside});
    if (isa<ReturnInst>(I) && BeganInside)
      for (CallInst *Call : Callers[I->getFunction()])
        Runs.insert({Call->getNextNode(), true});
  }
  return Accesses;
}

void SharingFinder::findConflicts(Instruction &Start) {
  SmallVector<const Candidate *> All;
  for (Instruction *I : intervalFrom(Start))
    append_range(All, make_pointer_range(Candidates[I]));

  // An object is contested unless all its accesses go to one own element.
  Objects Read = 0, Written = 0, Updated = 0, Seen = 0, Contested = 0;
  DenseMap<Value *, Objects> SeenThrough;
  for (const Candidate *C : All) {
    AccessKind Kind = C->Access.Kind;
    (Kind == AccessKind::Read    ? Read
     : Kind == AccessKind::Write ? Written
                                 : Updated) |= C->Touched;
    Objects &Own = SeenThrough[C->Element];
    Contested |= C->Element ? C->Touched & Seen & ~Own : C->Touched;
    Own |= C->Touched;
    Seen |= C->Touched;
  }
  MayRace |=
      (Contested & ((Read & (Written | Updated)) | (Written & Updated))) != 0;

  for (const Candidate *C : All) {
    AccessKind Kind = C->Access.Kind;
    Objects Conflicts = Written | (Kind == AccessKind::Read ? Updated : Read);
    if (!C->IsExcused && C->Touched & Conflicts & Contested & InLds)
      Found.Tracked[{C->Access.At, C->Access.Pointer}] = Kind;
  }
}

Sharing findSharing(Module &M, Kernel &K) {
  SharingFinder Finder(M);
  K.MayRace = Finder.MayRace;
  return std::move(Finder.Found);
}

} // namespace hipshift::sim
