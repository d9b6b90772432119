//===- Plan.cpp - What a wave does, and in which order --------------------===//
//
// The stages are the blocks, in the order in which Sites.cpp numbers them. A
// phi becomes a variable, which the blocks before it set.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Loops/Plan.h"
#include "Sim/Jit/Loops/Flatten.h"
#include "Sim/Jit/Loops/Widen.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace hipshift::sim {
namespace {

struct Branch {
  Value *Condition;
  BasicBlock *To;
};

class Planner {
public:
  Planner(Function &F, const Kernel &K);

  Plan run();

private:
  bool varies(const Value *V) const { return P.Varying.contains(V); }
  bool endsIteration(BasicBlock *From, BasicBlock *Header) const;
  void protectPhis(BasicBlock &Header);
  SmallVector<Branch> findBranches(BasicBlock &Block);
  size_t addStage(BasicBlock *Dominated);
  void addLoop(Loop *L);
  void addBlock(BasicBlock &Block);
  void addCopies(Stage &To, BasicBlock &From, BasicBlock &Successor,
                 bool OfVarying);
  void linkStages();

  Function &F;
  const Kernel &K;
  Plan P;
  DominatorTree Dominators;
  LoopInfo Loops;
  /// The blocks of each loop, with an inner loop's header standing for all its.
  DenseMap<Loop *, SmallVector<BasicBlock *>> Members;
  DenseMap<BasicBlock *, SmallVector<Branch>> Branches;
  Tasks Needed;

  DenseMap<BasicBlock *, size_t> StageOf;
  /// For each stage, a block that lanes must have passed to need that stage.
  std::vector<BasicBlock *> Behind;
  /// The exits that are to lead to a block's stage, by stage and number.
  SmallVector<std::tuple<size_t, size_t, BasicBlock *>> Links;
  DenseSet<PHINode *> Assigned;
};

} // namespace

/// Puts T after the other tasks, as far as anything can tell.
static void append(Stage &S, const Task &T) {
  auto Fits = [&](const Step &Last) {
    if (T.Writes & (Last.Reads | Last.Writes) || T.Reads & Last.Writes)
      return false;
    if (Last.Loop.empty())
      return true;
    if (T.Over != Scope::Wave)
      return T.Over == Last.Loop.front().Over;
    // A uniform value cannot depend on the loop, so it is hoisted out.
    return !T.Writes && !T.I->getType()->isVoidTy() && T.What != Task::Copy;
  };
  if (S.Steps.empty() || !Fits(S.Steps.back()))
    S.Steps.emplace_back();
  Step &Last = S.Steps.back();
  (T.Over == Scope::Wave ? Last.Once : Last.Loop).push_back(T);
  Last.Reads |= T.Reads;
  Last.Writes |= T.Writes;
}

Planner::Planner(Function &F, const Kernel &K)
    : F(F), K(K), P{.Varying = findVaryingValues(F, K)}, Dominators(F),
      Loops(Dominators) {
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    Loop *L = Loops.getLoopFor(Block);
    Members[L].push_back(Block);
    if (Loops.isLoopHeader(Block))
      Members[L->getParentLoop()].push_back(Block);
  }
}

/// Whether all lanes that are still in Header's loop pass From last.
bool Planner::endsIteration(BasicBlock *From, BasicBlock *Header) const {
  Loop *L = Loops.getLoopFor(From);
  return L && L->getHeader() == Header && L->getLoopLatch() == From;
}

/// Copies each phi that is still needed after its next value has been set.
void Planner::protectPhis(BasicBlock &Header) {
  BasicBlock *Latch = Loops.getLoopFor(&Header)->getLoopLatch();
  for (PHINode &Phi : Header.phis()) {
    if (Latch && endsIteration(Latch, &Header) &&
        none_of(Phi.users(), IsaPred<PHINode, BranchInst>))
      continue;
    auto *Copy = new FreezeInst(&Phi, "", Header.getFirstNonPHIIt());
    Phi.replaceUsesWithIf(Copy, [&](Use &U) { return U.getUser() != Copy; });
    if (varies(&Phi))
      P.Varying.insert(Copy);
  }
}

SmallVector<Branch> Planner::findBranches(BasicBlock &Block) {
  SmallVector<Branch> Found;
  Instruction *End = Block.getTerminator();
  if (auto *Switch = dyn_cast<SwitchInst>(End)) {
    for (auto Case : Switch->cases()) {
      auto *Matches = new ICmpInst(End->getIterator(), ICmpInst::ICMP_EQ,
                                   Switch->getCondition(), Case.getCaseValue());
      if (varies(Switch->getCondition()))
        P.Varying.insert(Matches);
      Found.push_back({Matches, Case.getCaseSuccessor()});
    }
    Found.push_back({nullptr, Switch->getDefaultDest()});
  } else if (auto *Jump = dyn_cast<BranchInst>(End)) {
    if (Jump->isConditional())
      Found.push_back({Jump->getCondition(), Jump->getSuccessor(0)});
    Found.push_back({nullptr, Jump->getSuccessor(Jump->isConditional())});
  }
  return Found;
}

size_t Planner::addStage(BasicBlock *Dominated) {
  Behind.push_back(Dominated);
  P.Stages.push_back({.SkipTo = P.Stages.size() + 1});
  return P.Stages.size() - 1;
}

void Planner::addCopies(Stage &To, BasicBlock &From, BasicBlock &Successor,
                        bool OfVarying) {
  Loop *L = Loops.getLoopFor(&From);
  bool Leaves = L && !L->contains(&Successor);
  bool IsBackEdge = Dominators.dominates(&Successor, &From);
  for (PHINode &Phi : Successor.phis()) {
    if (varies(&Phi) != OfVarying)
      continue;
    bool IsFirst = Assigned.insert(&Phi).second;
    append(To, {.I = &Phi,
                .What = Task::Copy,
                .Over = !OfVarying                ? Scope::Wave
                        : canWiden(Phi.getType()) ? Scope::Chunk
                                                  : Scope::Lane,
                .From = Phi.getIncomingValueForBlock(&From),
                .Blends = IsBackEdge ? !endsIteration(&From, &Successor)
                                     : Leaves || !IsFirst});
  }
}

void Planner::addBlock(BasicBlock &Block) {
  size_t Own = StageOf[&Block] = addStage(&Block);
  for (Instruction &I : Block) {
    if (const Site *S = siteOf(I, K); S && !P.Stages[Own].Site)
      P.Stages[Own].Site = S - K.Sites.data();
    if (auto Found = Needed.find(&I); Found != Needed.end())
      append(P.Stages[Own], Found->second);
  }

  // The copies on the way out of a loop get a stage of their own, which most
  // iterations skip.
  Loop *L = Loops.getLoopFor(&Block);
  SmallMapVector<BasicBlock *, size_t, 2> CopiesIn;
  for (auto [Condition, To] : Branches[&Block]) {
    auto [Copies, IsNew] = CopiesIn.try_emplace(To, Own);
    if (IsNew && L && !L->contains(To) && !To->phis().empty()) {
      Copies->second = addStage(&Block);
      Links.emplace_back(Copies->second, 0, To);
      P.Stages.back().Exits.push_back({nullptr, 0});
    }
    if (Copies->second == Own)
      Links.emplace_back(Own, P.Stages[Own].Exits.size(), To);
    P.Stages[Own].Exits.push_back({Condition, Copies->second});
  }
  // Loops may use the old value of a uniform phi, so it is set last.
  for (bool OfVarying : {true, false})
    for (auto [To, In] : CopiesIn)
      addCopies(P.Stages[In], Block, *To, OfVarying);
}

void Planner::addLoop(Loop *L) {
  for (BasicBlock *Block : Members[L]) {
    if (Loop *Inner = Loops.getLoopFor(Block); Inner != L)
      addLoop(Inner);
    else
      addBlock(*Block);
  }
  if (L) {
    size_t End = addStage(L->getHeader());
    P.Stages[End].Repeats = StageOf[L->getHeader()];
  }
}

void Planner::linkStages() {
  for (auto [From, Exit, To] : Links)
    P.Stages[From].Exits[Exit].To = StageOf[To];
  for (BasicBlock &Block : F) {
    size_t &Next = P.Stages[StageOf[&Block]].SkipTo;
    while (Next < Behind.size() && Dominators.dominates(&Block, Behind[Next]))
      ++Next;
  }
}

/// A varying value lasts as long as its loop's iteration, and a uniform one
/// until the stage ends or the wave is suspended.
static void findKeptValues(Plan &P) {
  DenseMap<const Value *, unsigned> MadeIn;
  unsigned Spans = 0, UniformSpan, VaryingSpan;
  auto SpanOf = [&](const Value *V) {
    return P.Varying.contains(V) ? VaryingSpan : UniformSpan;
  };
  auto Use = [&](const Value *V) {
    if (isa_and_present<Instruction>(V) && MadeIn.lookup(V) != SpanOf(V))
      P.Kept.insert(V);
  };
  auto Visit = [&](ArrayRef<Task> All) {
    VaryingSpan = ++Spans;
    for (const Task &T : All) {
      for_each(T.operands(), Use);
      if (T.What == Task::Suspend || T.What == Task::CallOnFibers) {
        P.Suspends = true;
        UniformSpan = ++Spans;
      } else if (T.What != Task::Copy) {
        MadeIn[T.I] = SpanOf(T.I);
      }
    }
    VaryingSpan = ++Spans;
  };
  for (const Stage &S : P.Stages) {
    UniformSpan = ++Spans;
    VaryingSpan = ++Spans;
    for (const Step &Next : S.Steps) {
      Visit(Next.Once);
      Visit(Next.Loop);
    }
    for (const Stage::Exit &Exit : S.Exits)
      Use(Exit.Condition);
  }
}

Plan Planner::run() {
  for (Loop *L : Loops.getLoopsInPreorder())
    protectPhis(*L->getHeader());
  SmallVector<Value *> Conditions;
  for (BasicBlock &Block : F)
    for (Branch &B : Branches[&Block] = findBranches(Block))
      if (B.Condition)
        Conditions.push_back(B.Condition);
  Needed = findTasks(F, K, P, Conditions);
  addLoop(nullptr);
  linkStages();
  findKeptValues(P);
  return std::move(P);
}

Plan makePlan(Function &F, const Kernel &K) { return Planner(F, K).run(); }

} // namespace hipshift::sim
