//===- Accesses.h - What an instruction does to memory ----------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_JIT_ACCESSES_H
#define HIPSHIFT_SIM_JIT_ACCESSES_H

#include "Sim/Machine/Kernel.h"
#include "llvm/IR/Instructions.h"

namespace hipshift::sim {

struct MemoryAccess {
  Instruction *At;
  AccessKind Kind;
  Value *Pointer;
  /// In bytes.
  Value *Size;
  Align Alignment;

  std::optional<uint64_t> constantSize() const;
};

/// A copy makes two accesses.
SmallVector<MemoryAccess, 2> accessesOf(Instruction &I);

/// Whether Pointer is known to point into the lane's own memory.
bool isPrivatePointer(const Value *Pointer);

/// Whether other lanes may write where Pointer points.
bool isMutualPointer(const Value *Pointer);

/// The uses at which the value of I, or one computed from it, is stored,
/// returned, used as an address, passed to a function or branched on.
SmallVector<Use *> effectsOf(Instruction &I, bool ThroughSelects = true);

/// Whether the optimiser may have moved this load out from under a condition.
/// The source then does not read what it reads.
bool isSpeculated(Instruction &I);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_ACCESSES_H
