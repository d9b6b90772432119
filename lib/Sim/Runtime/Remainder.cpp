//===- Remainder.cpp - The rest of HIP's runtime interface ----------------===//
//
// Every function of libamdhip64 is defined, so that any program links. Those
// without code of their own are other names for one that has, or stop the run.
//
//===----------------------------------------------------------------------===//

#include "Sim/Device/Stop.h"

// A jump leaves the arguments as they are, whatever their types.
#define SAME(Name, Other)                                                      \
  asm(".pushsection .text\n"                                                   \
      ".globl " #Name "\n"                                                     \
      ".type " #Name ", @function\n" #Name ": jmp " #Other "@PLT\n"            \
      ".popsection");

#define MISSING(Name)                                                          \
  extern "C" void Name() { hipshift::sim::stop("not simulated: " #Name); }

#include "Sim/Runtime/Remainder.def"
