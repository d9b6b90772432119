//===- Uses.cpp - Checks that wait until a value is used ------------------===//

#include "Sim/Jit/Uses.h"
#include "Sim/Jit/Accesses.h"
#include "llvm/IR/InstIterator.h"

namespace hipshift::sim {

/// Each read of a long sum would otherwise follow all of it.
constexpr size_t MaxFollowed = 64;
/// Twins through all choices of a merge sort make it slow to compile.
constexpr size_t MaxChoices = 4;

/// The uses of one value.
class UseFinder::Search {
public:
  Search(UseFinder &In, Instruction &Source, Value *Token, bool OnlyCertain)
      : In(In), E(In.E), Source(Source), Token(Token),
        OnlyCertain(OnlyCertain) {}

  void run(Check Build);

private:
  Instruction *firstBoundary(BasicBlock *Block) const;
  void findLateBlocks();
  void follow(Use &U);
  void findUnconditional();
  void ignoreChoices();
  Value *merge(Value *A, Value *B, Instruction &Before);
  Value *twinOf(Value *V);

  UseFinder &In;
  Emitter &E;
  Instruction &Source;
  Value *Token;
  bool OnlyCertain;

  /// Those that a lane may enter with a boundary between it and Source.
  SmallPtrSet<BasicBlock *, 16> LateBlocks;
  SmallSetVector<Instruction *, 16> Computed;
  /// A lane that enters the block uses the value.
  SmallSetVector<std::pair<BasicBlock *, Value *>, 8> Used;
  DenseMap<Value *, Value *> Twins;
  SmallVector<PHINode *> UnfilledPhis;
};

Instruction *UseFinder::Search::firstBoundary(BasicBlock *Block) const {
  for (Instruction *Boundary : In.Boundaries.lookup(Block))
    if (Block != Source.getParent() || Source.comesBefore(Boundary))
      return Boundary;
  return nullptr;
}

void UseFinder::Search::findLateBlocks() {
  SmallPtrSet<BasicBlock *, 16> Early;
  SmallVector<std::pair<BasicBlock *, bool>> Work = {
      {Source.getParent(), false}};
  while (!Work.empty()) {
    auto [Block, IsLate] = Work.pop_back_val();
    IsLate = IsLate || firstBoundary(Block);
    for (BasicBlock *Next : successors(Block))
      if (Next != Source.getParent() &&
          (IsLate ? LateBlocks : Early).insert(Next).second)
        Work.emplace_back(Next, IsLate);
  }
}

/// Whether I may drop an operand in a way that no twin follows.
static bool mayDropOperand(const Instruction &I) {
  return isa<FreezeInst, ShuffleVectorInst>(I) ||
         (isa<SelectInst>(I) && I.getOperand(0)->getType()->isVectorTy());
}

void UseFinder::Search::follow(Use &U) {
  auto &By = *cast<Instruction>(U.getUser());
  auto *Phi = dyn_cast<PHINode>(&By);
  BasicBlock *Block = Phi ? Phi->getIncomingBlock(U) : By.getParent();
  if (!In.Dominators.isReachableFromEntry(Block))
    return;
  bool IsEffect = By.isTerminator() || By.mayReadOrWriteMemory();
  // Such a phi carries the value into a round that runs Source again.
  bool IsCarried =
      Phi && In.Dominators.dominates(By.getParent(), Source.getParent());
  bool CanFollow = !IsEffect && !IsCarried &&
                   (Computed.size() < MaxFollowed || Computed.contains(&By));
  if (OnlyCertain) {
    // A call may only compute, and have been moved out from under its guard.
    if (By.isTerminator() || !accessesOf(By).empty())
      Used.insert({Block, U});
    else if (CanFollow && !mayDropOperand(By))
      Computed.insert(&By);
    return;
  }

  Instruction *Boundary = firstBoundary(By.getParent());
  if (CanFollow && !LateBlocks.contains(By.getParent()) &&
      (!Boundary || By.comesBefore(Boundary))) {
    Computed.insert(&By);
    return;
  }
  while (LateBlocks.contains(Block))
    Block = In.Dominators[Block]->getIDom()->getBlock();
  Used.insert({Block, U});
}

/// Finds the values that come from Source in every lane. They need no code.
void UseFinder::Search::findUnconditional() {
  SmallVector<Value *> Work = {&Source};
  Twins[&Source] = Token;
  while (!Work.empty())
    for (Use &U : Work.pop_back_val()->uses()) {
      auto *By = cast<Instruction>(U.getUser());
      bool IsChoice =
          isa<PHINode>(By) || (isa<SelectInst>(By) && U.getOperandNo() != 0);
      if (Computed.contains(By) && !IsChoice &&
          Twins.try_emplace(By, Token).second)
        Work.push_back(By);
    }
}

/// Counts Source as used in every lane that comes near one of its uses.
void UseFinder::Search::ignoreChoices() {
  BasicBlock *Common = Used.front().first;
  for (BasicBlock *Block : make_first_range(Used))
    Common = In.Dominators.findNearestCommonDominator(Common, Block);
  if (LateBlocks.contains(Common) ||
      !In.Dominators.dominates(Source.getParent(), Common))
    Common = Source.getParent();
  Used.clear();
  Used.insert({Common, &Source});
}

Value *UseFinder::Search::merge(Value *A, Value *B, Instruction &Before) {
  Value *Null = Constant::getNullValue(Token->getType());
  if (A == Null || A == B)
    return B;
  if (B == Null)
    return A;
  E.SetInsertPoint(&Before);
  return E.CreateSelect(E.CreateIsNull(A), B, A);
}

Value *UseFinder::Search::twinOf(Value *V) {
  Value *Twin = Constant::getNullValue(Token->getType());
  auto *I = dyn_cast<Instruction>(V);
  if (!Computed.contains(I))
    return Twin;
  if (Value *Known = Twins.lookup(I))
    return Known;

  if (auto *Phi = dyn_cast<PHINode>(I)) {
    E.SetInsertPoint(Phi);
    Twin = E.CreatePHI(Token->getType(), Phi->getNumIncomingValues());
    UnfilledPhis.push_back(Phi);
  } else if (isa<SelectInst>(I) && !mayDropOperand(*I)) {
    Value *IfTrue = twinOf(I->getOperand(1)),
          *IfFalse = twinOf(I->getOperand(2));
    E.SetInsertPoint(I);
    Twin = IfTrue == IfFalse
               ? IfTrue
               : E.CreateSelect(I->getOperand(0), IfTrue, IfFalse);
    Twin = merge(twinOf(I->getOperand(0)), Twin, *I);
  } else {
    for (Value *Operand : I->operands())
      Twin = merge(Twin, twinOf(Operand), *I);
  }
  return Twins[I] = Twin;
}

void UseFinder::Search::run(Check Build) {
  if (!OnlyCertain)
    findLateBlocks();
  Computed.insert(&Source);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Computed.size(); ++Next)
    for (Use &U : Computed[Next]->uses())
      follow(U);
  findUnconditional();
  size_t Choices = count_if(Computed, [&](Instruction *I) {
    return isa<PHINode, SelectInst>(I) && !Twins.contains(I);
  });
  // A read with no line was moved, so its own place says nothing of its lanes.
  if (!OnlyCertain && !Used.empty() && Choices > MaxChoices &&
      Source.getDebugLoc())
    ignoreChoices();

  // A check in one of these serves all blocks that it dominates.
  SmallSetVector<BasicBlock *, 4> Always;
  for (auto [Block, V] : Used)
    if (Twins.contains(V))
      Always.insert(In.PostDominators.dominates(Block, Source.getParent())
                        ? Source.getParent()
                        : Block);
  SmallSetVector<std::pair<BasicBlock *, Value *>, 8> Checks;
  for (BasicBlock *Block : Always)
    if (none_of(Always, [&](BasicBlock *Other) {
          return In.Dominators.properlyDominates(Other, Block);
        }))
      Checks.insert({Block, Token});
  for (auto [Block, V] : Used)
    if (none_of(Always, [&](BasicBlock *Other) {
          return In.Dominators.dominates(Other, Block);
        }))
      Checks.insert({Block, twinOf(V)});
  while (!UnfilledPhis.empty()) {
    PHINode *Phi = UnfilledPhis.pop_back_val();
    for (auto [V, From] : zip(Phi->incoming_values(), Phi->blocks())) {
      Value *Twin = twinOf(V);
      cast<PHINode>(Twins[Phi])->addIncoming(Twin, From);
    }
  }

  // As early in the block as possible, which is before its boundaries.
  for (auto [Block, Twin] : Checks) {
    auto *After = Twin == Token ? &Source : cast<Instruction>(Twin);
    E.SetInsertPoint(After->getParent() == Block && !isa<PHINode>(After)
                         ? After->getNextNode()
                         : &*Block->getFirstNonPHIIt());
    Build(Twin);
  }
}

UseFinder::UseFinder(Emitter &E, Function &F,
                     function_ref<bool(Instruction &)> IsBoundary)
    : E(E), Dominators(F), PostDominators(F) {
  for (Instruction &I : instructions(F))
    if (IsBoundary(I))
      Boundaries[I.getParent()].push_back(&I);
}

void UseFinder::checkPossibleUses(Instruction &Source, Value *Token,
                                  Check Build) {
  Search(*this, Source, Token, /*OnlyCertain=*/false).run(Build);
}

void UseFinder::checkCertainUses(Instruction &Source, Value *Token,
                                 Check Build) {
  Search(*this, Source, Token, /*OnlyCertain=*/true).run(Build);
}

} // namespace hipshift::sim
