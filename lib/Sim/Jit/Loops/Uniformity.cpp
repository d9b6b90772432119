//===- Uniformity.cpp - The values that differ between lanes --------------===//

#include "Sim/Jit/Loops/Uniformity.h"
#include "Sim/Jit/Loops/Flatten.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace hipshift::sim {
namespace {

/// Tells LLVM's analysis where differences between lanes begin and end.
class WaveTarget final : public TargetTransformInfoImplBase {
public:
  WaveTarget(const DataLayout &Layout, const Kernel &K)
      : TargetTransformInfoImplBase(Layout), K(K) {}

  bool hasBranchDivergence(const Function *) const override { return true; }

  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    using enum Operation;
    const auto *A = dyn_cast<Argument>(V);
    if ((A && inputOf(*A) >= Input::Lane) ||
        isa<AtomicRMWInst, AtomicCmpXchgInst>(V))
      return InstructionUniformity::NeverUniform;
    const Site *S = siteOf(*V, K);
    return S && is_contained({Ballot, ReadLane, ReadFirstLane}, S->Op)
               ? InstructionUniformity::AlwaysUniform
               : InstructionUniformity::Default;
  }

private:
  const Kernel &K;
};

} // namespace

VaryingValues findVaryingValues(Function &F, const Kernel &K) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return AssumptionAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return TargetLibraryAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  Analyses.registerPass([&] {
    return TargetIRAnalysis([&](const Function &) {
      return TargetTransformInfo(
          std::make_unique<WaveTarget>(F.getDataLayout(), K));
    });
  });

  // None of these changes the control flow.
  ScalarizerPass().run(F, Analyses);
  EarlyCSEPass().run(F, Analyses);
  const DominatorTree &Dominators =
      Analyses.getResult<DominatorTreeAnalysis>(F);
  LoopInfo Loops(Dominators);
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Dominators, &Loops, nullptr);

  const UniformityInfo &Info = Analyses.getResult<UniformityInfoAnalysis>(F);
  VaryingValues Varying;
  for (Argument &A : F.args())
    if (Info.isDivergent(&A))
      Varying.insert(&A);
  for (Instruction &I : instructions(F)) {
    if (Info.isDivergent(&I))
      Varying.insert(&I);
    for (Use &Operand : I.operands())
      if (isa<UndefValue>(Operand))
        Operand = Constant::getNullValue(Operand->getType());
  }
  return Varying;
}

} // namespace hipshift::sim
