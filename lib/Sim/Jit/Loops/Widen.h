//===- Widen.h - One instruction for a chunk of lanes -----------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_WIDEN_H
#define HIPSHIFT_SIM_JIT_LOOPS_WIDEN_H

#include "Sim/Jit/Lowering.h"

namespace hipshift::sim {

bool canWiden(Type *Ty);

/// A vector with the values of a chunk's lanes, one after the other.
FixedVectorType *widen(Type *Ty);

/// The same value in every lane.
Value *broadcast(Emitter &E, Value *V);

/// Repeats the value of each lane, once for each element of Ty.
Value *spread(Emitter &E, Value *Chunk, Type *Ty);

/// Whether I only computes, and the host does that well for vectors.
bool canWiden(const Instruction &I);

/// Wide gives the widened form of an operand.
Value *widen(Emitter &E, Instruction &I, function_ref<Value *(Value *)> Wide);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_WIDEN_H
