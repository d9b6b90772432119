//===- AccessBuilder.h - A wave's loads, stores and atomics -----*- C++ -*-===//
//
// The code for an access handles the usual case: the addresses lie as the plan
// expects, and within the access's Window. AccessState handles all others.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_ACCESSBUILDER_H
#define HIPSHIFT_SIM_JIT_LOOPS_ACCESSBUILDER_H

#include "Sim/Jit/Loops/Frame.h"

namespace hipshift::sim {

class AccessBuilder {
public:
  /// State points to the AccessState.
  AccessBuilder(Emitter &E, const Kernel &K, Frame &Values, Value *State)
      : E(E), K(K), Values(Values), State(State) {}

  void emitAccess(const Task &T);
  void emitTracking(const Task &T);
  void finishStep() { StrideTests.clear(); }

private:
  Value *field(size_t Offset);
  Value *windowField(const Task &T, size_t Offset);
  Constant *describe(const Task &T);
  Value *callRarely(void *Service, ArrayRef<Value *> Arguments);
  Value *branch(Value *IsUsual, function_ref<Value *()> Usual,
                function_ref<Value *()> Rare);

  Value *addressOf(const Address &At, Value *Base, Value *Index);
  Value *isInWindow(const Task &T, Value *Address, size_t Starts);
  void emitForLane(const Task &T);

  Value *hasStride(Value *Index, int64_t Stride);
  Value *moveAdjacent(const Task &T, Value *Pointer, Value *Stored);
  Value *moveRarely(const Task &T, Value *Base, Value *Index, Value *Stored);
  Value *moveRegular(const Task &T, Value *Stored);
  Value *gather(const Task &T);

  Emitter &E;
  const Kernel &K;
  Frame &Values;
  Value *State;
  Value *Windows = nullptr;
  Function *Trampoline = nullptr;
  DenseMap<std::pair<Value *, int64_t>, Value *> StrideTests;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_ACCESSBUILDER_H
