//===- Inline.cpp - Code that was compiled without optimisation -----------===//
//
// At -O0 every variable lies in memory and every helper is a call, which hides
// where a pointer points and what a loop waits for.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Lowering.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace hipshift::sim {
namespace {

/// In instructions. The device library is optimised already, but its shortest
/// functions stand for registers.
constexpr unsigned MaxCaller = 10'000, MaxOptimizedCallee = 32;
/// Each copy of a function has variables of its own.
constexpr uint64_t MaxCopiedBytes = 256;

class Inliner {
public:
  Inliner();

  /// Callees come first.
  void simplify(Function &F);

private:
  bool isWorthInlining(Function &Callee, unsigned CallerSize) const;

  FunctionAnalysisManager Analyses;
  DenseSet<Function *> Started, Finished;
};

} // namespace

Inliner::Inliner() {
  Analyses.registerPass([] { return AssumptionAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return TargetIRAnalysis(); });
}

static uint64_t localBytes(Function &F) {
  uint64_t Bytes = 0;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Local = dyn_cast<AllocaInst>(&I))
      Bytes += Local->getAllocationSize(F.getDataLayout())
                   .value_or(TypeSize::getZero());
  return Bytes;
}

bool Inliner::isWorthInlining(Function &Callee, unsigned CallerSize) const {
  unsigned Size = Callee.getInstructionCount();
  if (!Callee.hasOptNone())
    return Size <= MaxOptimizedCallee && Callee.doesNotRecurse();
  return Finished.contains(&Callee) && CallerSize + Size <= MaxCaller &&
         (Callee.hasOneUse() || localBytes(Callee) <= MaxCopiedBytes);
}

void Inliner::simplify(Function &F) {
  if (!F.hasOptNone() || !Started.insert(&F).second)
    return;
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (isDeviceCall(I) && cast<CallInst>(I).getCalledFunction())
      Calls.push_back(cast<CallInst>(&I));
  unsigned Size = F.getInstructionCount();
  for (CallInst *Call : Calls) {
    Function &Callee = *Call->getCalledFunction();
    simplify(Callee);
    InlineFunctionInfo Info;
    if (isWorthInlining(Callee, Size) &&
        InlineFunction(*Call, Info, /*MergeAttributes=*/false,
                       /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false)
            .isSuccess())
      Size += Callee.getInstructionCount();
  }
  SROAPass(SROAOptions::PreserveCFG).run(F, Analyses);
  Analyses.clear();
  Finished.insert(&F);
}

void inlineUnoptimized(Emitter &E) {
  Inliner Inline;
  for (Function &F : E.IR)
    Inline.simplify(F);
  for (bool HasShrunk = true; std::exchange(HasShrunk, false);)
    for (Function &F : make_early_inc_range(E.IR))
      if (F.hasLocalLinkage() && F.use_empty()) {
        E.erase(F);
        HasShrunk = true;
      }
}

} // namespace hipshift::sim
