//===- Fiber.h - Switching between stacks -----------------------*- C++ -*-===//
//
// A fiber is nothing but a stack pointer. Its registers are on its stack, so a
// copy of the stack is a copy of the fiber.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_FIBER_H
#define HIPSHIFT_SIM_MACHINE_FIBER_H

#include <cstdint>

namespace hipshift::sim {

/// Suspends the caller into Save, and resumes the fiber saved as Resume, whose
/// own call of either function returns Result.
uint64_t switchFiber(char *&Save, char *Resume,
                     uint64_t Result) asm("hipshift_switch_fiber");

/// Suspends the caller into Save, and calls Main(Argument) on the stack that
/// ends at Top, a multiple of 16. Main must not return.
uint64_t startFiber(char *&Save, char *Top, void (*Main)(void *),
                    void *Argument) asm("hipshift_start_fiber");

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_FIBER_H
