//===- Address.h - How addresses differ between lanes -----------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_ADDRESS_H
#define HIPSHIFT_SIM_JIT_LOOPS_ADDRESS_H

#include "Sim/Jit/Loops/Uniformity.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace hipshift::sim {

/// Base + Scale * extend(Index + Bias), where only Index varies. Accesses to
/// neighbouring elements share their Index, and it often has only 32 bits.
struct Address {
  Value *Base = nullptr;
  /// Null if the address is uniform.
  Value *Index = nullptr;
  Value *Bias = nullptr;
  bool IsSigned = true;
  int64_t Scale = 1;
  /// The likely difference of Index between neighbouring lanes. Compiled code
  /// tests whether it is so, since that depends on the block's shape.
  std::optional<int64_t> Stride;
};

class AddressAnalysis {
public:
  /// Adds the instructions that it makes to Varying, if they vary.
  AddressAnalysis(LLVMContext &Context, VaryingValues &Varying);

  /// The parts are computed before User. Within a block, ask in order.
  Address split(Value *Pointer, Instruction &User);

private:
  /// Each value with its factor.
  using Sum = SmallMapVector<Value *, uint64_t, 4>;

  bool varies(const Value *V) const { return Varying.contains(V); }
  void addTerms(Sum &To, Value *V, uint64_t Factor, unsigned Depth = 0);
  Sum takeVaryingTerms(Sum &From);
  Value *total(const Sum &Terms, Type *Ty);
  std::optional<int64_t> strideOf(Value *V);
  std::optional<int64_t> guessStride(Instruction &I);

  VaryingValues &Varying;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Builder;
  /// Those of the current block.
  std::map<SmallVector<std::pair<Value *, uint64_t>, 4>, Value *> Totals;
  DenseMap<Value *, std::optional<int64_t>> Strides;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_ADDRESS_H
