//===- Fiber.cpp - Switching between stacks, on x86-64 --------------------===//

#include "Sim/Machine/Fiber.h"

// swapcontext would make a system call for every switch. A `ret` would be
// mispredicted, since the next lane resumes at the site before this one's.
asm(R"(
  .pushsection .text
  .macro hipshift_suspend
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
  .endm

  .globl hipshift_switch_fiber
  .type hipshift_switch_fiber, @function
  .p2align 4
hipshift_switch_fiber:
  hipshift_suspend
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  mov %rdx, %rax
  pop %rcx
  jmp *%rcx

  .globl hipshift_start_fiber
  .type hipshift_start_fiber, @function
  .p2align 4
hipshift_start_fiber:
  hipshift_suspend
  mov %rcx, %rdi
  call *%rdx
  ud2
  .popsection
)");
