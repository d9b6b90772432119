//===- Frame.h - Where a wave's values are ----------------------*- C++ -*-===//
//
// A value that the plan keeps has a slot in the wave's frame: one copy if it is
// uniform, a bit for each lane if it is a varying flag, and otherwise an array.
// What the array holds for inactive lanes is arbitrary.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_FRAME_H
#define HIPSHIFT_SIM_JIT_LOOPS_FRAME_H

#include "Sim/Jit/Loops/Plan.h"

namespace hipshift::sim {

class Frame {
public:
  /// Registers points to the WaveRegisters, and Base to the frame.
  Frame(Emitter &E, const Plan &P, Value *Registers, Value *Base)
      : E(E), P(P), Registers(Registers), Base(Base) {}

  size_t size() const { return Size; }
  /// Returns the offset.
  size_t allocate(size_t Bytes);
  Value *at(size_t Offset) { return E.CreatePtrAdd(Base, E.getInt64(Offset)); }
  Value *slotOf(Value *V);
  bool varies(const Value *V) const { return P.Varying.contains(V); }

  /// Starts on code for these lanes, in which no value is in a register yet.
  void activate(Value *Lanes);
  /// Emits Body for the first active lane, or in a loop over all of them.
  void forEach(Scope Each, function_ref<void()> Body);

  Value *active() const { return Active; }
  /// The lane, or the first of the chunk.
  Value *lane() const { return Lane; }
  /// A byte with a bit for each active lane of the chunk.
  Value *activeInChunk();
  Value *activeFlags(Type *Ty);

  /// These remember what they load, so do not call them in a side branch.
  Value *uniform(Value *V);
  /// For the lane, or widened for the chunk.
  Value *get(Value *V);
  /// The mask of the lanes in which a flag is set, and arbitrary inactive ones.
  Value *lanesWith(Value *Flag);

  /// Takes a scalar or a widened value, as get gives.
  void set(Instruction &I, Value *To);
  void store(Instruction &I, Value *To, bool Blends);

private:
  Value *placeOf(Value *V);
  Value *load(Value *V);
  void emitLoop(function_ref<void()> Body);

  Emitter &E;
  const Plan &P;
  Value *Registers, *Base;
  size_t Size = 0;
  DenseMap<Value *, size_t> Offsets;

  Scope Over = Scope::Wave;
  Value *Active = nullptr, *Lane = nullptr;
  /// The branch into the current loop, if any.
  Instruction *BeforeLoop = nullptr;
  DenseMap<Value *, Value *> Uniforms, InIteration;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_FRAME_H
