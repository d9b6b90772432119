//===- Compiler.h - Kernels, compiled for the host --------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_JIT_COMPILER_H
#define HIPSHIFT_SIM_JIT_COMPILER_H

#include "Sim/Device/Program.h"
#include "Sim/Jit/Backend.h"
#include "Sim/Jit/KernelCache.h"
#include "Sim/Machine/Kernel.h"

namespace hipshift::sim {

class Compiler {
public:
  /// With IsReproducible, nothing that a kernel computes depends on what was
  /// left on the host's stack.
  Compiler(Program &Code, bool IsReproducible);

  /// Lowers the kernel on first request, but generates no code.
  Kernel &lower(Function &Source);

  /// Makes K ready to run.
  void compile(Kernel &K);

private:
  std::string keyOf(const Module &M) const;
  void optimize(Kernel &K, StringRef Key);
  void install(Kernel &K, StringRef Object);

  Program &Code;
  bool IsReproducible;
  Backend Host;
  KernelCache Cache;
  DenseMap<Function *, std::unique_ptr<Kernel>> Kernels;
  DenseMap<Kernel *, std::unique_ptr<Module>> Lowered;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_COMPILER_H
