//===- Build.cpp - The code that runs a wave ------------------------------===//
//
// All that a wave needs later is in its frame. So it is suspended by returning,
// and resumed by a jump from the function's start.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Loops/AccessBuilder.h"
#include "Sim/Jit/Loops/Flatten.h"
#include "Sim/Jit/Loops/Loops.h"
#include "Sim/Jit/Loops/Widen.h"
#include "Sim/Machine/Services.h"
#include "Sim/Machine/WaveCode.h"

namespace hipshift::sim {
namespace {

class WaveBuilder {
public:
  /// Run has the parameters of WaveCode::Run.
  WaveBuilder(Emitter &E, const Kernel &K, const Plan &P, Function &Run)
      : E(E), P(P), Run(Run), Values(E, P, Run.getArg(1), Run.getArg(2)),
        Accesses(E, K, Values, Run.getArg(3)),
        Masks(Values.allocate(P.Stages.size() * sizeof(LaneMask))),
        SavedMask(Values.allocate(sizeof(LaneMask))) {}

  /// Returns the size of the frame.
  size_t build();

private:
  Value *waveField(size_t Offset) {
    return E.CreatePtrAdd(Run.getArg(0), E.getInt64(Offset));
  }
  /// The lanes that have branched to a stage, and not yet run it.
  Value *maskOf(size_t Stage) {
    return Values.at(Masks + Stage * sizeof(LaneMask));
  }
  Value *loadMask(Value *From) { return E.CreateLoad(E.getInt64Ty(), From); }

  void suspend();
  void exchange(CallInst &Meet);
  void compute(const Task &T);
  void emit(const Task &T);
  void emitExits(const Stage &S);
  void emitStage(size_t Index);

  Emitter &E;
  const Plan &P;
  Function &Run;
  Frame Values;
  AccessBuilder Accesses;
  size_t Masks, SavedMask;
  AllocaInst *Columns = nullptr, *UniformOperands = nullptr;
  SwitchInst *Resume = nullptr;
  /// One for each stage, and one for the end.
  std::vector<BasicBlock *> Starts;
};

} // namespace

void WaveBuilder::suspend() {
  ConstantInt *Point = E.getInt32(Resume->getNumCases() + 1);
  E.CreateStore(Point, waveField(offsetof(Wave, Resume)));
  E.CreateStore(Values.active(), waveField(offsetof(Wave, Ready)));
  E.CreateStore(Values.active(), Values.at(SavedMask));
  E.CreateRetVoid();
  E.SetInsertPoint(E.createBlock());
  Resume->addCase(Point, E.GetInsertBlock());
  Values.activate(loadMask(Values.at(SavedMask)));
}

void WaveBuilder::exchange(CallInst &Meet) {
  unsigned Words = 0;
  auto AddColumn = [&](Value *First, bool Varies) {
    for (Value *Word : {First, cast<Value>(E.getInt64(Varies ? 8 : 0))})
      E.CreateStore(Word,
                    E.CreateConstGEP1_32(E.getInt64Ty(), Columns, Words++));
  };
  for (auto [Number, Operand] : enumerate(drop_begin(Meet.args(), 2))) {
    if (Values.varies(Operand)) {
      AddColumn(Values.slotOf(Operand), true);
      continue;
    }
    Value *Place =
        E.CreateConstGEP1_32(E.getInt64Ty(), UniformOperands, Number);
    E.CreateStore(Values.uniform(Operand), Place);
    AddColumn(Place, false);
  }
  AddColumn(Values.slotOf(&Meet), Values.varies(&Meet));
  E.callHost(reinterpret_cast<void *>(service::exchangeInWave),
             {Values.get(Meet.getArgOperand(0)), Meet.getArgOperand(1), Columns,
              Values.active()});
}

void WaveBuilder::compute(const Task &T) {
  if (T.Over == Scope::Chunk)
    return Values.set(*T.I,
                      widen(E, *T.I, [&](Value *V) { return Values.get(V); }));
  Instruction *Copy = T.I->clone();
  for (Use &Operand : Copy->operands())
    Operand = Values.get(Operand);
  Values.set(*T.I, E.Insert(Copy));
}

void WaveBuilder::emit(const Task &T) {
  switch (T.What) {
  case Task::Compute:
    return compute(T);
  case Task::Copy:
    return Values.store(*T.I, Values.get(T.From), T.Blends);
  case Task::Access:
    return Accesses.emitAccess(T);
  case Task::Track:
    return Accesses.emitTracking(T);
  case Task::Ballot:
    return Values.set(*T.I,
                      E.CreateAnd(Values.lanesWith(T.From), Values.active()));
  case Task::Exchange:
    return exchange(cast<CallInst>(*T.I));
  case Task::Suspend:
    E.CreateStore(E.CreateTrunc(T.I->getOperand(1), E.getInt32Ty()),
                  waveField(offsetof(Wave, Site)));
    return suspend();
  case Task::CallOnFibers:
    E.CreateStore(T.I->getOperand(0), waveField(offsetof(Wave, Callee)));
    return suspend();
  }
}

void WaveBuilder::emitExits(const Stage &S) {
  Value *Rest = Values.active();
  for (auto [Condition, To] : S.Exits) {
    Value *Taken = Rest;
    if (Condition) {
      Taken = E.CreateAnd(Rest, Values.lanesWith(Condition));
      Rest = E.CreateXor(Rest, Taken);
    }
    Value *Mask = maskOf(To);
    E.CreateStore(E.CreateOr(loadMask(Mask), Taken), Mask);
  }
}

void WaveBuilder::emitStage(size_t Index) {
  const Stage &S = P.Stages[Index];
  E.SetInsertPoint(Starts[Index]);
  Value *Lanes = loadMask(maskOf(S.Repeats.value_or(Index)));
  BasicBlock *Body = S.Repeats ? Starts[*S.Repeats] : E.createBlock();
  E.CreateCondBr(E.CreateIsNotNull(Lanes), Body, Starts[S.SkipTo]);
  if (S.Repeats)
    return;

  E.SetInsertPoint(Body);
  E.CreateStore(E.getInt64(0), maskOf(Index));
  if (S.Site)
    E.CreateStore(E.getInt32(*S.Site), waveField(offsetof(Wave, Site)),
                  /*isVolatile=*/true);
  Values.activate(Lanes);
  for (const Step &Next : S.Steps) {
    for (ArrayRef<Task> Part : {ArrayRef(Next.Once), ArrayRef(Next.Loop)})
      if (!Part.empty())
        Values.forEach(Part.front().Over, [&] {
          for (const Task &T : Part)
            emit(T);
        });
    Accesses.finishStep();
  }
  emitExits(S);
  E.CreateBr(Starts[Index + 1]);
}

size_t WaveBuilder::build() {
  E.SetInsertPoint(BasicBlock::Create(E.getContext(), "", &Run));
  Columns = E.CreateAlloca(
      ArrayType::get(E.getInt64Ty(), sizeof(ExchangeColumns) / 8));
  UniformOperands = E.CreateAlloca(ArrayType::get(
      E.getInt64Ty(), std::tuple_size_v<decltype(Lane::Operands)>));
  BasicBlock *Fresh = E.createBlock();
  Resume = E.CreateSwitch(
      E.CreateLoad(E.getInt32Ty(), waveField(offsetof(Wave, Resume))), Fresh);
  for (size_t I = 0; I <= P.Stages.size(); ++I)
    Starts.push_back(E.createBlock());

  E.SetInsertPoint(Fresh);
  E.CreateMemSet(maskOf(0), E.getInt8(0), P.Stages.size() * sizeof(LaneMask),
                 Align(8));
  E.CreateStore(loadMask(waveField(offsetof(Wave, Ready))), maskOf(0));
  E.CreateBr(Starts.front());
  for (size_t I = 0; I < P.Stages.size(); ++I)
    emitStage(I);
  E.SetInsertPoint(Starts.back());
  E.CreateStore(E.getInt64(0), waveField(offsetof(Wave, Ready)));
  E.CreateRetVoid();
  return alignTo(Values.size(), 64);
}

static void eraseUnusedFunctions(Module &M) {
  for (bool HasErased = true; std::exchange(HasErased, false);)
    for (Function &F : make_early_inc_range(M)) {
      F.removeDeadConstantUsers();
      if (F.use_empty()) {
        F.eraseFromParent();
        HasErased = true;
      }
    }
}

void convertToLoops(Emitter &E, const Kernel &K) {
  if (!flatSize(E.IR, K))
    return;
  FlatKernel Flat = flatten(E, K);
  if (Flat.PrivateBytes > MaxWavePrivateBytes) {
    Flat.Body->eraseFromParent();
    return;
  }
  Plan P = makePlan(*Flat.Body, K);
  Function *Run = Function::Create(
      FunctionType::get(E.getVoidTy(), SmallVector<Type *>(4, E.getPtrTy()),
                        false),
      GlobalValue::InternalLinkage, "wave", E.IR);
  Run->setDoesNotThrow();
  size_t FrameBytes = WaveBuilder(E, K, P, *Run).build();

  Constant *Code = ConstantStruct::getAnon(
      {Run, E.getInt64(FrameBytes), E.getInt64(Flat.PrivateBytes),
       E.getInt64(P.CheckedAccesses), E.getInt64(P.Suspends)});
  E.IR.insertGlobalVariable(new GlobalVariable(
      Code->getType(), true, GlobalValue::ExternalLinkage, Code, WaveCodeName));
  eraseUnusedFunctions(E.IR);
}

} // namespace hipshift::sim
