//===- Loops.h - A kernel as loops over the lanes of a wave -----*- C++ -*-===//
//
// The lowered kernel runs one lane. This makes code of it that runs a whole
// wave in lockstep, under an execution mask:
//
//   Flatten   makes one function of the kernel.
//   Plan      orders its blocks, finds the values that all lanes share, and
//             divides each block into loops over the lanes.
//   Build     emits the loops, most of them for a chunk of lanes at a time.
//
// The kernel's own loops and branches stay outside those over the lanes.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_LOOPS_H
#define HIPSHIFT_SIM_JIT_LOOPS_LOOPS_H

#include "Sim/Jit/Lowering.h"

namespace hipshift::sim {

/// The name of the kernel's WaveCode.
constexpr StringLiteral WaveCodeName = "hipshift.wave";

/// The size of the lowered kernel once it is one function, in instructions.
/// Nothing if it must run on fibers.
std::optional<size_t> flatSize(Module &M, const Kernel &K);

/// Puts a WaveCode in the place of the entry point, if it can.
void convertToLoops(Emitter &E, const Kernel &K);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_LOOPS_H
