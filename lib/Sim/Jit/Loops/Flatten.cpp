//===- Flatten.cpp - A kernel as one function -----------------------------===//
//
// Nothing here merges or reorders blocks, since their order decides which lanes
// are active together.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Loops/Flatten.h"
#include "Sim/Jit/Loops/Loops.h"
#include "Sim/Machine/Services.h"
#include "Sim/Machine/WaveCode.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace hipshift::sim {

using namespace PatternMatch;

namespace {

/// Decides which functions are inlined. The others run on fibers.
class InlinePolicy {
public:
  explicit InlinePolicy(const Kernel &K) : K(K) {}

  /// With all that is inlined into it. Nothing if F is not inlined.
  std::optional<size_t> sizeOf(Function &F);

private:
  bool needsFibers(Function &F) const;

  const Kernel &K;
  DenseMap<Function *, size_t> Sizes;
  DenseSet<Function *> Visited, OnFibers;
};

class Flattener {
public:
  Flattener(Emitter &E, const Kernel &K);

  FlatKernel run();

private:
  Argument *input(Input Which) const { return Body->getArg(unsigned(Which)); }
  void inlineCalls();
  void callOnFibers(CallInst &Call);
  void placeLocals();
  void readRegisters(CallInst &CurrentLane);
  void makeConditional(CallInst &Call, unsigned Condition);
  void lowerService(CallInst &Call);

  Emitter &E;
  const Kernel &K;
  Function *Body;
  /// The lane's private memory, and its distance from lane 0's.
  Value *Own;
  Instruction *OwnOffset;
  size_t PrivateBytes = 0;
};

} // namespace

const Site *siteOf(const Value &V, const Kernel &K) {
  if (!isCallOf(V, service::meet) && !isCallOf(V, service::meetIf))
    return nullptr;
  Value *Number = cast<CallInst>(V).getArgOperand(1);
  return &K.Sites[cast<ConstantInt>(Number)->getZExtValue()];
}

static bool isReducible(Function &F) {
  CycleInfo Loops;
  Loops.compute(F);
  return all_of(F, [&](BasicBlock &Block) {
    const Cycle *Loop = Loops.getCycle(&Block);
    return !Loop || Loop->isReducible();
  });
}

bool InlinePolicy::needsFibers(Function &F) const {
  bool Returns = false;
  for (Instruction &I : instructions(F)) {
    Returns |= isa<ReturnInst>(I);
    const Site *S = siteOf(I, K);
    auto *Local = dyn_cast<AllocaInst>(&I);
    if ((S && S->Op == Operation::HostCall) ||
        (Local && !Local->isStaticAlloca()) ||
        isCallOf(I, service::globalBarrier))
      return true;
  }
  // One that never returns, like that of a failed assertion, is not worth it.
  return !Returns || F.isVarArg() || !isReducible(F);
}

std::optional<size_t> InlinePolicy::sizeOf(Function &F) {
  if (Visited.insert(&F).second && !needsFibers(F)) {
    size_t Size = F.getInstructionCount();
    MapVector<Function *, size_t> Calls;
    for (Instruction &I : instructions(F))
      if (isDeviceCall(I))
        if (Function *Callee = cast<CallInst>(I).getCalledFunction())
          ++Calls[Callee];
    for (const auto &[Callee, Count] : Calls) {
      // Many copies of a long function take minutes to compile.
      constexpr size_t MaxRepeatedInstructions = 12000;
      if ((Count - 1) * sizeOf(*Callee).value_or(0) > MaxRepeatedInstructions)
        Sizes.erase(Callee);
      Size += Count * sizeOf(*Callee).value_or(0);
    }
    if (Size <= MaxWaveInstructions && !OnFibers.contains(&F))
      Sizes[&F] = Size;
  }
  if (Sizes.contains(&F))
    return Sizes[&F];
  // This includes a function that is still being measured, and so is recursive.
  OnFibers.insert(&F);
  return std::nullopt;
}

std::optional<size_t> flatSize(Module &M, const Kernel &K) {
  Function &Entry = *M.getFunction(EntryName);
  auto &Call = cast<CallInst>(*find_if(instructions(Entry), isDeviceCall));
  InlinePolicy Policy(K);
  return Policy.sizeOf(*Call.getCalledFunction()) ? Policy.sizeOf(Entry)
                                                  : std::nullopt;
}

Flattener::Flattener(Emitter &E, const Kernel &K) : E(E), K(K) {
  Type *Pointer = E.getPtrTy(), *Word = E.getInt32Ty();
  Body = Function::Create(
      FunctionType::get(
          E.getVoidTy(),
          {Pointer, Pointer, Pointer, E.getInt64Ty(), Word, Word, Word, Word},
          false),
      GlobalValue::InternalLinkage, "flat", E.IR);
  E.SetInsertPoint(BasicBlock::Create(E.getContext(), "", Body));
  OwnOffset =
      E.Insert(BinaryOperator::CreateMul(input(Input::Index), E.getInt32(0)));
  Own = E.CreatePtrAdd(input(Input::Private), OwnOffset);
  E.CreateCall(E.IR.getFunction(EntryName), input(Input::Arguments));
  E.CreateRetVoid();
}

/// The arguments and the result lie at the start of the lane's private memory.
void Flattener::callOnFibers(CallInst &Call) {
  Function *Thunk =
      Function::Create(FunctionType::get(E.getVoidTy(), {E.getPtrTy()}, false),
                       GlobalValue::InternalLinkage, "thunk", E.IR);
  Thunk->setDoesNotThrow();
  IRBuilder<> InThunk(BasicBlock::Create(E.getContext(), "", Thunk));
  E.SetInsertPoint(&Call);
  size_t Used = 0;
  auto Pass = [&](IRBuilder<> &From, Value *V, IRBuilder<> &To) {
    auto Place = [&](IRBuilder<> &B) {
      return B.CreatePtrAdd(&B == &InThunk ? Thunk->getArg(0) : Own,
                            B.getInt32(Used));
    };
    From.CreateAlignedStore(V, Place(From), Align(1));
    Value *Copy = To.CreateAlignedLoad(V->getType(), Place(To), Align(1));
    Used += E.IR.getDataLayout().getTypeStoreSize(V->getType());
    return Copy;
  };

  Instruction *Copy = Call.clone();
  for (Use &Operand : Copy->operands())
    if (!isa<Constant>(Operand))
      Operand = Pass(E, Operand, InThunk);
  InThunk.Insert(Copy);
  E.CreateCall(
      E.IR.getOrInsertFunction(CallOnFibersName, E.getVoidTy(), E.getPtrTy()),
      Thunk);
  E.replace(Call,
            Call.getType()->isVoidTy() ? nullptr : Pass(InThunk, Copy, E));
  InThunk.CreateRetVoid();
  PrivateBytes = std::max(PrivateBytes, Used);
}

void Flattener::inlineCalls() {
  InlinePolicy Policy(K);
  SmallVector<CallBase *> Calls = {
      cast<CallBase>(Body->front().back().getPrevNode())};
  while (!Calls.empty()) {
    auto &Call = cast<CallInst>(*Calls.pop_back_val());
    if (!isDeviceCall(Call))
      continue;
    Function *Callee = Call.getCalledFunction();
    InlineFunctionInfo Inlined;
    if (Callee && Policy.sizeOf(*Callee) &&
        InlineFunction(Call, Inlined, false, nullptr, /*InsertLifetime=*/false)
            .isSuccess())
      append_range(Calls, Inlined.InlinedCallSites);
    else
      callOnFibers(Call);
  }
  EliminateUnreachableBlocks(*Body);
}

void Flattener::placeLocals() {
  const DataLayout &Layout = E.IR.getDataLayout();
  Align Widest(16);
  E.SetInsertPoint(cast<Instruction>(Own)->getNextNode());
  SmallVector<AllocaInst *> Locals;
  for (Instruction &I : Body->front())
    if (auto *Local = dyn_cast<AllocaInst>(&I))
      Locals.push_back(Local);
  for (AllocaInst *Local : Locals) {
    Widest = std::max(Widest, Local->getAlign());
    size_t Offset = alignTo(PrivateBytes, Local->getAlign());
    PrivateBytes = Offset + *Local->getAllocationSize(Layout);
    Local->replaceAllUsesWith(E.CreateAddrSpaceCast(
        E.CreatePtrAdd(Own, E.getInt32(Offset)), Local->getType()));
  }
  for (AllocaInst *Local : Locals)
    Local->eraseFromParent();
  // An odd multiple spreads the lanes over the sets of the cache.
  if (PrivateBytes)
    PrivateBytes = alignTo(PrivateBytes, Widest) | Widest.value();
  OwnOffset->setOperand(1, E.getInt32(PrivateBytes));
}

/// Turns loads from LaneRegisters into inputs.
void Flattener::readRegisters(CallInst &CurrentLane) {
  constexpr size_t Id = offsetof(LaneRegisters, Id);
  constexpr std::pair<size_t, Input> Fields[] = {
      {Id + offsetof(Dim3, X), Input::X},
      {Id + offsetof(Dim3, Y), Input::Y},
      {Id + offsetof(Dim3, Z), Input::Z},
      {offsetof(LaneRegisters, Index), Input::Index},
      {offsetof(LaneRegisters, Group), Input::Group}};
  SmallVector<User *> Users(CurrentLane.users());
  while (!Users.empty()) {
    auto &I = cast<Instruction>(*Users.pop_back_val());
    if (isa<IntToPtrInst, GetElementPtrInst>(I))
      append_range(Users, I.users());
    if (!isa<LoadInst>(I))
      continue;
    int64_t Offset;
    GetPointerBaseWithConstantOffset(I.getOperand(0), Offset,
                                     I.getDataLayout());
    for (auto [Field, Which] : Fields)
      if (Field == size_t(Offset))
        E.replace(I, input(Which));
  }
  E.replace(CurrentLane, input(Input::Lane));
}

/// Branches around a service that does nothing unless an argument is true.
void Flattener::makeConditional(CallInst &Call, unsigned Condition) {
  Value *IsDue = Call.getArgOperand(Condition);
  if (match(IsDue, m_Zero()))
    return E.replace(Call, nullptr);
  if (isa<Constant>(IsDue))
    return;
  if (!match(IsDue, m_ZExt(m_Value(IsDue))) ||
      !IsDue->getType()->isIntegerTy(1))
    IsDue = E.CreateIsNotNull(IsDue);
  Call.moveBefore(
      SplitBlockAndInsertIfThen(IsDue, &Call, false)->getIterator());
  Call.setArgOperand(Condition, E.getInt64(1));
}

void Flattener::lowerService(CallInst &Call) {
  const Site *S = siteOf(Call, K);
  if (isCallOf(Call, service::checkStack) ||
      isCallOf(Call, service::enterCall) || isCallOf(Call, service::leaveCall))
    E.replace(Call, nullptr);
  else if (Call.getIntrinsicID() == Intrinsic::stacksave)
    E.replace(Call, Own);
  else if (isCallOf(Call, service::stopIf) ||
           isCallOf(Call, service::noteChange))
    makeConditional(Call, 1);
  else if (S && S->Op == Operation::Poll)
    makeConditional(Call, 2);
  // One that takes no lane only computes.
  else if (hostFunctionOf(Call) &&
           !is_contained(Call.args(), input(Input::Lane)))
    Call.setDoesNotAccessMemory();
}

FlatKernel Flattener::run() {
  inlineCalls();
  placeLocals();
  SmallVector<CallInst *> Lanes;
  for (Instruction &I : instructions(Body))
    if (isCallOf(I, service::currentLane))
      Lanes.push_back(cast<CallInst>(&I));
  for (CallInst *Lane : Lanes)
    readRegisters(*Lane);
  E.forEach<CallInst>(*Body, [&](CallInst &Call) { lowerService(Call); });
  E.forEach<LoadInst>(*Body, [&](LoadInst &Load) {
    if (is_contained({input(Input::Arguments), input(Input::Group)},
                     getUnderlyingObject(Load.getPointerOperand())))
      Load.setMetadata(LLVMContext::MD_invariant_load,
                       MDNode::get(E.getContext(), {}));
  });
  expandIntrinsics(E, *Body);
  return {Body, PrivateBytes};
}

FlatKernel flatten(Emitter &E, const Kernel &K) {
  return Flattener(E, K).run();
}

} // namespace hipshift::sim
