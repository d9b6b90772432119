//===- Flatten.h - A kernel as one function ---------------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_FLATTEN_H
#define HIPSHIFT_SIM_JIT_LOOPS_FLATTEN_H

#include "Sim/Jit/Lowering.h"

namespace hipshift::sim {

/// The parameters of the flat function, which are fields of WaveRegisters.
/// Those from Lane on differ between lanes.
enum class Input : unsigned { Arguments, Group, Private, Lane, X, Y, Z, Index };

inline Input inputOf(const Argument &A) { return Input(A.getArgNo()); }

/// A call of this stands for a call of its argument by each active lane, on a
/// fiber, with the lane's private memory.
constexpr StringLiteral CallOnFibersName = "call.on.fibers";

struct FlatKernel {
  /// Has no local variables in memory, no irreducible loops, and no calls but
  /// those of intrinsics, the simulator and CallOnFibersName.
  Function *Body;
  /// Of each lane.
  size_t PrivateBytes;
};

/// Adds the function to E's module. The kernel must have a flatSize.
FlatKernel flatten(Emitter &E, const Kernel &K);

/// Replaces intrinsics that the host lacks for vectors with plain arithmetic
/// that gives the same bits.
void expandIntrinsics(Emitter &E, Function &F);

/// The site that a call of service::meet or service::meetIf names, or null.
const Site *siteOf(const Value &V, const Kernel &K);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_FLATTEN_H
