//===- Tasks.cpp - How a wave carries out each instruction ----------------===//

#include "Sim/Jit/Accesses.h"
#include "Sim/Jit/Loops/Flatten.h"
#include "Sim/Jit/Loops/Plan.h"
#include "Sim/Jit/Loops/Widen.h"
#include "Sim/Machine/AccessState.h"
#include "Sim/Machine/Services.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

namespace hipshift::sim {

using namespace PatternMatch;

SmallVector<Value *> Task::operands() const {
  SmallVector<Value *> Found;
  switch (What) {
  case Compute:
    return to_vector(I->operand_values());
  case Copy:
  case Ballot:
    return {From};
  case Exchange:
    return {I->op_begin() + 2, cast<CallInst>(I)->arg_end()};
  case Suspend:
  case CallOnFibers:
    return {};
  case Access:
    append_range(Found, I->operand_values());
    Found.erase(Found.begin() + isa<StoreInst>(I));
    break;
  case Track:
    break;
  }
  Found.push_back(At.Base);
  if (At.Index)
    Found.append({At.Index, At.Bias});
  return Found;
}

static unsigned spacesOf(const Value *Pointer) {
  while (true) {
    if (unsigned Space = Pointer->getType()->getPointerAddressSpace())
      return Space == Lds                            ? LdsSpace
             : Space == Private || Space == ReadOnly ? NoSpace
                                                     : GlobalSpace;
    if (!isa<GetElementPtrInst, AddrSpaceCastInst>(Pointer))
      return isa<Argument>(Pointer) ? NoSpace : AllSpaces;
    Pointer = cast<Instruction>(Pointer)->getOperand(0);
  }
}

namespace {

/// A call of service::checkAccess or service::trackAccess.
struct Checked {
  Value *Pointer;
  uint64_t Bytes;
  uint32_t Index;
};

class TaskFinder {
public:
  TaskFinder(Function &F, const Kernel &K, Plan &P)
      : K(K), P(P), Addresses(F.getContext(), P.Varying) {}

  void findIn(BasicBlock &Block);

  Tasks Found;

private:
  void addAccess(Instruction &I, std::optional<uint32_t> Check);
  void chooseLoop(Task &T) const;
  Task describe(Instruction &I);

  const Kernel &K;
  Plan &P;
  AddressAnalysis Addresses;
};

} // namespace

/// Nothing if I is no such call, or its size is not a small constant.
template <typename Signature>
static std::optional<Checked> asChecked(Instruction &I, Signature *Service) {
  Value *Pointer;
  uint64_t Bytes, Index;
  if (!isCallOf(I, Service) ||
      !match(I.getOperand(1), m_PtrToInt(m_Value(Pointer))) ||
      !match(I.getOperand(2), m_ConstantInt(Bytes)) || Bytes == 0 ||
      Bytes > MaxWindowAccessBytes ||
      !match(I.getOperand(3), m_ConstantInt(Index)))
    return std::nullopt;
  return Checked{Pointer, Bytes, uint32_t(Index)};
}

static bool isAccess(const Instruction &I) {
  return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I);
}

/// The access that a check is for, unless that has been simplified away.
static Instruction *accessAfter(Instruction &Call, const Checked &Check) {
  Instruction *Next = Call.getNextNode();
  while (!Next->isTerminator() &&
         (!Next->mayReadOrWriteMemory() ||
          Next->hasMetadata(LLVMContext::MD_invariant_load)))
    Next = Next->getNextNode();
  if (!isAccess(*Next))
    return nullptr;
  MemoryAccess A = accessesOf(*Next).front();
  return A.Pointer->stripPointerCasts() == Check.Pointer->stripPointerCasts() &&
                 A.constantSize() == Check.Bytes
             ? Next
             : nullptr;
}

/// Chooses a chunk at a time where that is likely to be faster.
void TaskFinder::chooseLoop(Task &T) const {
  if (T.I->isAtomic() || !T.At.Index || (T.I->isVolatile() && T.Bytes > 8))
    return;
  Type *Ty = getLoadStoreType(T.I);
  if (!canWiden(Ty) || Ty->isIntegerTy(1))
    return;
  uint32_t Alignment = T.Check ? K.Accesses[*T.Check].Alignment : 1;
  if (T.At.Stride == 0)
    T.Expected = Task::Same;
  else if (T.At.Stride > 0 && *T.At.Stride <= int64_t(T.Bytes) &&
           uint64_t(*T.At.Stride) * T.At.Scale == T.Bytes &&
           T.Bytes % Alignment == 0)
    T.Expected = Task::Adjacent;
  bool CanGather = T.Bytes == 4 || T.Bytes == 8;
  if (T.Expected == Task::Adjacent ||
      (isa<LoadInst>(T.I) && (T.Expected == Task::Same || CanGather)))
    T.Over = Scope::Chunk;
}

void TaskFinder::addAccess(Instruction &I, std::optional<uint32_t> Check) {
  MemoryAccess A = accessesOf(I).front();
  Task T = {.I = &I,
            .What = Task::Access,
            .At = Addresses.split(A.Pointer, I),
            .Bytes = *A.constantSize(),
            .Check = Check};
  (isa<LoadInst>(I) ? T.Reads : T.Writes) = spacesOf(A.Pointer);
  if (Check)
    T.Number = P.CheckedAccesses++;
  if (P.Varying.contains(&I))
    chooseLoop(T);
  else
    T.Over = Scope::Wave;
  Found[&I] = T;
}

Task TaskFinder::describe(Instruction &I) {
  Task T = {&I};
  if (I.mayReadOrWriteMemory())
    T.Reads = T.Writes = AllSpaces;
  auto ForWave = [&](Task::Kind What) {
    T.What = What;
    T.Over = Scope::Wave;
    return T;
  };

  if (std::optional<Checked> Tracked = asChecked(I, service::trackAccess)) {
    T.At = Addresses.split(Tracked->Pointer, I);
    T.Bytes = Tracked->Bytes;
    T.Check = Tracked->Index;
    return ForWave(Task::Track);
  }
  if (const Site *S = siteOf(I, K)) {
    if (S->Op == Operation::Barrier || S->Op == Operation::Poll)
      return ForWave(Task::Suspend);
    return ForWave(S->Op == Operation::Ballot &&
                           match(I.getOperand(2), m_ZExt(m_Value(T.From)))
                       ? Task::Ballot
                       : Task::Exchange);
  }
  if (auto *Call = dyn_cast<CallInst>(&I);
      Call && Call->getCalledOperand()->getName() == CallOnFibersName)
    return ForWave(Task::CallOnFibers);
  if (!P.Varying.contains(&I) || isCallOf(I, service::noteChange) ||
      isCallOf(I, service::forgetAccesses))
    return ForWave(Task::Compute);
  if (canWiden(I))
    T.Over = Scope::Chunk;
  return T;
}

void TaskFinder::findIn(BasicBlock &Block) {
  // First all that adds instructions.
  DenseMap<Instruction *, uint32_t> Checks;
  for (Instruction &I : make_early_inc_range(Block)) {
    if (std::optional<Checked> Check = asChecked(I, service::checkAccess)) {
      if (Instruction *Access = accessAfter(I, *Check)) {
        Checks[Access] = Check->Index;
        P.Varying.erase(&I);
        I.eraseFromParent();
      }
    } else if (isAccess(I)) {
      addAccess(I,
                Checks.contains(&I) ? std::optional(Checks[&I]) : std::nullopt);
    } else if (isCallOf(I, service::trackAccess)) {
      Found[&I] = describe(I);
    }
  }
  for (Instruction &I : Block) {
    // Lanes in lockstep have no need to wait for each other.
    const Site *S = siteOf(I, K);
    if (!isa<PHINode>(I) && !I.isTerminator() && !Found.contains(&I) &&
        !(S && S->Op == Operation::Converge))
      Found[&I] = describe(I);
  }
}

Tasks findTasks(Function &F, const Kernel &K, Plan &P,
                ArrayRef<Value *> Roots) {
  TaskFinder Finder(F, K, P);
  for (BasicBlock &Block : F)
    Finder.findIn(Block);

  Tasks &Found = Finder.Found;
  SmallVector<Value *> Work(Roots);
  for (auto &[I, T] : Found)
    if (I->mayWriteToMemory() || T.Check)
      Work.push_back(I);
  DenseSet<Instruction *> Needed;
  while (!Work.empty()) {
    auto *I = dyn_cast<Instruction>(Work.pop_back_val());
    if (!I || !Needed.insert(I).second)
      continue;
    if (isa<PHINode>(I))
      append_range(Work, I->operand_values());
    else
      append_range(Work, Found.at(I).operands());
  }
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (Needed.contains(&I))
      continue;
    Found.erase(&I);
    if (isa<PHINode>(I)) {
      P.Varying.erase(&I);
      Emitter::replace(I, PoisonValue::get(I.getType()));
    }
  }
  return std::move(Found);
}

} // namespace hipshift::sim
