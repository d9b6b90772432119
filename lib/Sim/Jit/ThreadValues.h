//===- ThreadValues.h - What differs from thread to thread ------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_JIT_THREADVALUES_H
#define HIPSHIFT_SIM_JIT_THREADVALUES_H

#include "Sim/Jit/Accesses.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::sim {

/// Estimates that are good enough to decide what to look at. A wrong one may
/// hide a race, but changes no result.
class ThreadValues {
public:
  explicit ThreadValues(Module &M);

  bool varies(Value *V) const { return Varying.contains(V); }

  /// If A goes to an element of an array that is the thread's own, such as
  /// tile[threadIdx.y][threadIdx.x], that element. Otherwise null.
  Value *ownElement(const MemoryAccess &A) const;

private:
  /// A sum with one term for each of some axes of the thread's index.
  struct Linear {
    unsigned Axes = 0;
    /// The least factor.
    uint64_t Stride = UINT64_MAX;
  };
  std::optional<Linear> linear(Value *V) const;

  SetVector<Value *> Varying;
  /// The axes that the kernel reads at all.
  unsigned UsedAxes = 0;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_THREADVALUES_H
