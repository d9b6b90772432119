//===- Uses.h - Checks that wait until a value is used ----------*- C++ -*-===//
//
// Programs and optimisers both read values that most threads then drop. A check
// of such a read belongs where the value has an effect. So each value that is
// computed from the read gets a twin, which holds a token in the lanes where it
// really comes from the read, and null in the others.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_USES_H
#define HIPSHIFT_SIM_JIT_USES_H

#include "Sim/Jit/Lowering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"

namespace hipshift::sim {

/// Works on one function, whose blocks must not change meanwhile.
class UseFinder {
public:
  /// Builds a check at the emitter's insertion point. It must do nothing if the
  /// twin is null.
  using Check = function_ref<void(Value *Twin)>;

  /// \p IsBoundary tells the instructions past which a read cannot be noted.
  UseFinder(Emitter &E, Function &F,
            function_ref<bool(Instruction &)> IsBoundary);

  /// Checks in each lane that may use Source, and before any boundary.
  void checkPossibleUses(Instruction &Source, Value *Token, Check Build);

  /// Checks in each lane that stores Source, or takes an address or a branch
  /// from it.
  void checkCertainUses(Instruction &Source, Value *Token, Check Build);

private:
  class Search;

  Emitter &E;
  DominatorTree Dominators;
  PostDominatorTree PostDominators;
  DenseMap<BasicBlock *, SmallVector<Instruction *, 2>> Boundaries;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_USES_H
