//===- Remainder.cpp - The rest of HIP's runtime interface ----------------===//
//
// Every function of libamdhip64 is defined, so that any program links. Those
// without code of their own are other names for one that has, or stop the run.
//
//===----------------------------------------------------------------------===//

#include "Sim/Device/Stop.h"

// A jump leaves the arguments as they are, whatever their types.
#define JUMP(Name, Before, Other)                                              \
  asm(".pushsection .text\n"                                                   \
      ".globl " Name "\n"                                                      \
      ".type " Name ", @function\n" Name ":\n" Before "jmp " Other "@PLT\n"    \
      ".popsection");

#define SAME(Name, Other) JUMP(#Name, "", #Other)

// Sets the thread-local flag that enter() takes.
#define PER_THREAD(Name)                                                       \
  JUMP(#Name "_spt",                                                           \
       "movq EnteredPerThread@gottpoff(%rip), %r11\n"                          \
       "movb $1, %fs:(%r11)\n",                                                \
       #Name)

#define MISSING(Name)                                                          \
  extern "C" void Name() { hipshift::sim::stop("not simulated: " #Name); }

#include "Sim/Runtime/Remainder.def"
