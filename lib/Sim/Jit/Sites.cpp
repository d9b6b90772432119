//===- Sites.cpp - Where the lanes of a wave meet -------------------------===//
//
// A wave runs both sides of a branch before what follows them, and finishes a
// loop for all lanes before any goes on. Lanes that run one at a time behave
// the same if they stop at every site, and those at the earliest site go first.
// For that, the blocks of a loop must be numbered together and before its
// exits, and a lane must not start an iteration while others are in the last.
// Lanes can see each other through memory, so accesses have sites too.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Accesses.h"
#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Matrix.h"
#include "Sim/Machine/Services.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace hipshift::sim {
namespace {

enum Behavior : unsigned {
  /// Has a site.
  Meets = 1,
  /// Does more than read, so that it matters which lane is first.
  Acts = 2,
  /// Reads something that another thread may be about to change.
  Polls = 4,
};

/// Of each function. Null stands for the target of an indirect call.
using Behaviors = DenseMap<const Function *, unsigned>;

struct Point {
  /// The positions of the enclosing loops' headers, then of the block.
  SmallVector<unsigned, 4> Order;
  Instruction *At;
  enum { Intrinsic, Before, Call, Repeat } Kind;
  Operation Op = Operation::Converge;
  const Cycle *Loop = nullptr;
  /// What gives the site its line.
  Instruction *Named = At;
};

class FunctionSites {
public:
  FunctionSites(Function &F, const Behaviors &Known);

  /// In order of execution.
  std::vector<Point> Points;

private:
  SmallVector<unsigned, 4> orderOf(const Cycle *Loop);
  void add(Instruction &At, decltype(Point::Kind) Kind,
           Operation Op = Operation::Converge);
  void findQuietLoops(const Cycle &Loop, const Behaviors &Known);
  void findInBlock(BasicBlock &Block, const Behaviors &Known);
  void findInLoops(Function &F);

  CycleInfo Loops;
  DenseMap<const BasicBlock *, unsigned> Position;
  SetVector<const Cycle *> PollingLoops;
  /// The blocks of loops in which lanes only read and compute.
  DenseSet<const BasicBlock *> Quiet;
  /// The edges that enter such a loop.
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> QuietEntries;
};

} // namespace

static std::optional<uint32_t> matrixFormOf(const CallInst &Call) {
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  return Name.consume_front("llvm.amdgcn.") ? findMatrixForm(Name)
                                            : std::nullopt;
}

std::optional<Operation> operationOf(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::amdgcn_s_barrier:
    return Operation::Barrier;
  case Intrinsic::amdgcn_s_sendmsg:
    return Operation::HostCall;
  case Intrinsic::amdgcn_ds_gws_barrier:
    return Operation::Poll;
  case Intrinsic::amdgcn_ballot:
    return Operation::Ballot;
  case Intrinsic::amdgcn_ds_bpermute:
    return Operation::BackwardPermute;
  case Intrinsic::amdgcn_ds_permute:
    return Operation::ForwardPermute;
  case Intrinsic::amdgcn_ds_swizzle:
    return Operation::Swizzle;
  case Intrinsic::amdgcn_readlane:
    return Operation::ReadLane;
  case Intrinsic::amdgcn_readfirstlane:
    return Operation::ReadFirstLane;
  case Intrinsic::amdgcn_mov_dpp:
    return Operation::MoveDpp;
  case Intrinsic::amdgcn_mov_dpp8:
    return Operation::MoveDpp8;
  case Intrinsic::amdgcn_update_dpp:
    return Operation::UpdateDpp;
  case Intrinsic::amdgcn_permlane16:
    return Operation::PermLane16;
  case Intrinsic::amdgcn_permlanex16:
    return Operation::PermLaneX16;
  case Intrinsic::amdgcn_permlane64:
    return Operation::PermLane64;
  default:
    if (Call && matrixFormOf(*Call))
      return Operation::Matrix;
    return std::nullopt;
  }
}

static bool isIntrinsic(const Instruction &I, Intrinsic::ID ID) {
  return isa<IntrinsicInst>(I) && cast<IntrinsicInst>(I).getIntrinsicID() == ID;
}

static bool isFence(const Instruction &I) {
  return isa<FenceInst>(I) || isIntrinsic(I, Intrinsic::amdgcn_wave_barrier);
}

bool isDeviceCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && !isa<IntrinsicInst>(I) && !Call->isInlineAsm() &&
         !hostFunctionOf(I);
}

static unsigned behaviorOf(Instruction &I, const Behaviors &Known) {
  if (isDeviceCall(I))
    return Known.lookup(cast<CallInst>(I).getCalledFunction());
  if (isIntrinsic(I, Intrinsic::amdgcn_s_sleep))
    return Meets | Acts | Polls;
  if (operationOf(I) || isFence(I))
    return Meets | Acts;
  unsigned Does = 0;
  for (const MemoryAccess &A : accessesOf(I)) {
    bool IsOrdered = I.isAtomic() || I.isVolatile();
    if (IsOrdered ? isPrivatePointer(A.Pointer) : !isMutualPointer(A.Pointer))
      continue;
    Does |= Meets;
    if (IsOrdered || A.Kind != AccessKind::Read)
      Does |= Acts;
    if (IsOrdered && !I.use_empty())
      Does |= Polls;
  }
  return Does;
}

static bool hasLoop(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  if (!F.isDeclaration())
    FindFunctionBackedges(F, BackEdges);
  return !BackEdges.empty();
}

static Behaviors findBehaviors(Module &M) {
  Behaviors Known;
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (Function &F : M) {
      unsigned Found = hasLoop(F) ? Meets : 0U;
      for (Instruction &I : instructions(F))
        Found |= behaviorOf(I, Known);
      HasGrown |= std::exchange(Known[&F], Found) != Found;
      if (F.hasAddressTaken())
        Known[nullptr] |= Found;
    }
  return Known;
}

FunctionSites::FunctionSites(Function &F, const Behaviors &Known) {
  Loops.compute(F);
  ReversePostOrderTraversal<Function *> Blocks(&F);
  for (auto [Index, Block] : enumerate(Blocks))
    Position[Block] = Index;
  for (const Cycle *Loop : Loops.toplevel_cycles())
    findQuietLoops(*Loop, Known);
  for (BasicBlock *Block : Blocks)
    if (!Quiet.contains(Block))
      findInBlock(*Block, Known);
  // One site before a quiet loop will do. If the loop hangs, that is where the
  // wave was last seen.
  for (auto [From, Entry] : QuietEntries) {
    add(*From->getTerminator(), Point::Before);
    Points.back().Named = Entry->getTerminator();
  }
  findInLoops(F);
}

SmallVector<unsigned, 4> FunctionSites::orderOf(const Cycle *Loop) {
  SmallVector<unsigned, 4> Order;
  for (; Loop; Loop = Loop->getParentCycle())
    Order.insert(Order.begin(), Position[Loop->getHeader()]);
  return Order;
}

void FunctionSites::add(Instruction &At, decltype(Point::Kind) Kind,
                        Operation Op) {
  const Cycle *Loop = Loops.getCycle(At.getParent());
  Points.push_back({orderOf(Loop), &At, Kind, Op, Loop});
  Points.back().Order.push_back(Position[At.getParent()]);
}

void FunctionSites::findQuietLoops(const Cycle &Loop, const Behaviors &Known) {
  for (BasicBlock *Block : Loop.blocks())
    for (Instruction &I : *Block)
      if (behaviorOf(I, Known) & (isDeviceCall(I) ? Meets : Acts)) {
        for (const Cycle *Inner : Loop.children())
          findQuietLoops(*Inner, Known);
        return;
      }
  Quiet.insert_range(Loop.blocks());
  for (BasicBlock *Entry : Loop.entries())
    for (BasicBlock *From : predecessors(Entry))
      if (!Loop.contains(From))
        QuietEntries.emplace_back(From, Entry);
}

void FunctionSites::findInBlock(BasicBlock &Block, const Behaviors &Known) {
  // What lanes may have done since the last site.
  unsigned Done = Meets | Acts;
  for (Instruction &I : Block) {
    unsigned Does = behaviorOf(I, Known);
    // Any loop around a poll gets sites.
    if (Does & Polls)
      for (Cycle *L = Loops.getCycle(&Block); L; L = L->getParentCycle())
        PollingLoops.insert(L);
    if (!Does)
      continue;

    if (std::optional<Operation> Op = operationOf(I)) {
      add(I, Point::Intrinsic, *Op);
      Done = 0;
    } else if (isDeviceCall(I)) {
      add(I, Point::Call);
      Done = Meets | Acts;
    } else if (!isFence(I) || !operationOf(*I.getNextNode())) {
      if (Done && (Done | Does) & Acts) {
        add(I, Point::Before);
        Done = 0;
      }
      if (!isFence(I))
        Done |= Does;
    }
  }
}

void FunctionSites::findInLoops(Function &F) {
  auto Sort = [&] {
    stable_sort(Points, [](const Point &A, const Point &B) {
      return A.Order < B.Order;
    });
  };

  // A lane that gets a lock waits at the exit for those that still spin, which
  // is why such code hangs on the hardware. One that skips a loop waits too,
  // and cannot take the lock in the next.
  SetVector<BasicBlock *> Edges;
  for (const Cycle *Loop : PollingLoops) {
    SmallVector<BasicBlock *> Blocks;
    Loop->getExitBlocks(Blocks);
    Edges.insert_range(Blocks);
    Edges.insert(Loop->getHeader());
  }
  size_t InBlocks = Points.size();
  for (BasicBlock *Edge : Edges)
    add(*Edge->getFirstNonPHIIt(), Point::Before);
  std::rotate(Points.begin(), Points.begin() + InBlocks, Points.end());
  Sort();

  MapVector<const Cycle *, std::optional<Point>> LastPoints;
  for (const Cycle *Loop : PollingLoops)
    LastPoints[Loop];
  for (const Point &P : Points)
    for (const Cycle *Loop = P.Loop; Loop; Loop = Loop->getParentCycle())
      LastPoints[Loop] = P;

  DominatorTree Dominators(F);
  for (const auto &[Loop, Last] : LastPoints) {
    BasicBlock *Header = Loop->getHeader();
    bool IsPolling = PollingLoops.contains(Loop);
    // The last site will do, if no lane can repeat the loop without it.
    if (!IsPolling && Last->Loop == Loop && Last->Kind != Point::Call &&
        all_of(predecessors(Header), [&](BasicBlock *From) {
          return !Loop->contains(From) ||
                 Dominators.dominates(Last->At->getParent(), From);
        }))
      continue;
    PHINode *IsRepeating = PHINode::Create(Type::getInt1Ty(F.getContext()), 2,
                                           "", Header->begin());
    for (BasicBlock *From : predecessors(Header))
      IsRepeating->addIncoming(
          ConstantInt::getBool(F.getContext(), Loop->contains(From)), From);
    Points.push_back({orderOf(Loop), IsRepeating, Point::Repeat,
                      IsPolling ? Operation::Poll : Operation::Converge});
    Points.back().Order.push_back(UINT_MAX);
  }
  Sort();
}

/// Sets the immediates of S, and returns the other arguments.
static SmallVector<Value *> splitArguments(CallInst &Call, Site &S) {
  SmallVector<Value *> Operands;
  uint32_t *Immediate = S.Immediates.data();
  for (auto [I, Argument] : enumerate(Call.args()))
    if (Call.paramHasAttr(I, Attribute::ImmArg))
      *Immediate++ = cast<ConstantInt>(Argument)->getZExtValue();
    else
      Operands.push_back(Argument);
  return Operands;
}

static Value *emitMeeting(Emitter &E, Value *Number, ArrayRef<Value *> Operands,
                          Type *Result) {
  SmallVector<Value *> Arguments = {Number};
  append_range(Arguments, Operands);
  Arguments.resize(5, E.getInt64(0));
  return E.callService(service::meet, Arguments, Result);
}

/// One MatrixRegisters serves all matrix instructions of F.
static Value *matrixRegistersOf(Function &F) {
  constexpr StringLiteral Mark = "hipshift.matrix";
  BasicBlock &Entry = F.getEntryBlock();
  for (Instruction &I : Entry)
    if (I.hasMetadata(Mark))
      return &I;
  IRBuilder<> AtEntry(&Entry, Entry.begin());
  AllocaInst *Registers = AtEntry.CreateAlloca(
      ArrayType::get(AtEntry.getInt8Ty(), sizeof(MatrixRegisters)));
  Registers->setMetadata(Mark, MDNode::get(F.getContext(), {}));
  return Registers;
}

/// The operands are too wide for a meeting, so they go through memory.
static Value *emitMatrix(Emitter &E, CallInst &Call, Value *Number, Site &S,
                         uint32_t Form) {
  SmallVector<Value *> Operands = splitArguments(Call, S);
  S.Immediates[MatrixFormImmediate] = Form;
  if (std::optional<std::string> Problem = checkMatrixSite(S, E.Gpu)) {
    E.stopWith(*Problem);
    return PoisonValue::get(Call.getType());
  }
  Value *Registers = matrixRegistersOf(*Call.getFunction());
  auto At = [&](size_t Offset) {
    return E.CreateInBoundsPtrAdd(Registers, E.getInt32(Offset));
  };
  constexpr size_t Offsets[] = {offsetof(MatrixRegisters, A),
                                offsetof(MatrixRegisters, B),
                                offsetof(MatrixRegisters, C)};
  for (auto [Operand, Offset] : zip_equal(Operands, Offsets))
    E.CreateAlignedStore(Operand, At(Offset), Align(1));
  emitMeeting(E, Number, Registers, nullptr);
  return E.CreateAlignedLoad(Call.getType(), At(offsetof(MatrixRegisters, C)),
                             Align(1));
}

/// Returns what is to replace the intrinsic.
static Value *emitIntrinsic(Emitter &E, CallInst &Call, Value *Number,
                            Site &S) {
  if (S.Op == Operation::Poll)
    return E.callService(service::globalBarrier,
                         {Number, Call.getArgOperand(0)});
  if (std::optional<uint32_t> Form = matrixFormOf(Call))
    return emitMatrix(E, Call, Number, S, *Form);
  if (Call.getType()->getPrimitiveSizeInBits() > 64) {
    E.stopWith("not simulated: " + Call.getCalledFunction()->getName());
    return PoisonValue::get(Call.getType());
  }
  return emitMeeting(E, Number, splitArguments(Call, S), Call.getType());
}

static void emit(Emitter &E, const Point &P, Kernel &K) {
  Value *Number = E.getInt64(K.Sites.size());
  E.SetInsertPoint(P.Named);
  Site &S = K.Sites.emplace_back(P.Op, E.line()->getZExtValue());
  E.SetInsertPoint(P.At);
  switch (P.Kind) {
  case Point::Intrinsic:
    return E.replace(*P.At, emitIntrinsic(E, cast<CallInst>(*P.At), Number, S));
  case Point::Before:
    E.callService(service::meetIf, {Number, E.getTrue()});
    return;
  case Point::Call:
    E.callService(service::enterCall, {Number});
    E.SetInsertPoint(P.At->getNextNode());
    E.callService(service::leaveCall);
    return;
  case Point::Repeat:
    E.SetInsertPoint(P.At->getParent()->getFirstNonPHIIt());
    E.callService(service::meetIf, {Number, P.At});
    return;
  }
}

/// amdgcn.icmp and amdgcn.fcmp are ballots of a comparison.
static void lowerComparison(Emitter &E, IntrinsicInst &I) {
  if (!isIntrinsic(I, Intrinsic::amdgcn_icmp) &&
      !isIntrinsic(I, Intrinsic::amdgcn_fcmp))
    return;
  auto Predicate =
      CmpInst::Predicate(cast<ConstantInt>(I.getArgOperand(2))->getZExtValue());
  E.replace(I, E.CreateIntrinsic(
                   Intrinsic::amdgcn_ballot, {I.getType()},
                   {E.CreateCmp(Predicate, I.getOperand(0), I.getOperand(1))}));
}

void insertSites(Emitter &E, Kernel &K) {
  E.forEach<IntrinsicInst>([&](IntrinsicInst &I) { lowerComparison(E, I); });
  Behaviors Known = findBehaviors(E.IR);
  for (Function &F : E.IR)
    if (Known[&F] && F.getName() != EntryName)
      for (FunctionSites Found(F, Known); const Point &P : Found.Points)
        emit(E, P, K);
}

} // namespace hipshift::sim
