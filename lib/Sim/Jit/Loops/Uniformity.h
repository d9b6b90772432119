//===- Uniformity.h - The values that differ between lanes ------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_UNIFORMITY_H
#define HIPSHIFT_SIM_JIT_LOOPS_UNIFORMITY_H

#include "Sim/Jit/Lowering.h"

namespace hipshift::sim {

/// A value that is not in the set is uniform: the same in all active lanes.
using VaryingValues = DenseSet<const Value *>;

/// Simplifies a flat kernel's instructions, has values leave loops only through
/// phis, and finds those that vary.
VaryingValues findVaryingValues(Function &F, const Kernel &K);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_UNIFORMITY_H
