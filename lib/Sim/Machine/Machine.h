//===- Machine.h - Running launches on all cores ----------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_MACHINE_H
#define HIPSHIFT_SIM_MACHINE_MACHINE_H

#include "Sim/Machine/Workgroup.h"
#include "llvm/Support/ThreadPool.h"
#include <memory>

namespace hipshift::sim {

class Machine {
public:
  Machine(const Environment &Env, unsigned Threads);

  /// Runs the launch to its end, and returns how many came before it.
  uint64_t run(const Launch &Request);

private:
  /// Runs workgroups until none is left, calling Tick between them.
  void work(unsigned Worker, Dispatch &D, function_ref<void()> Tick);

  Environment Env;
  /// One for each thread, made when first needed. The first is the caller's.
  std::vector<std::unique_ptr<Workgroup>> Workers;
  DefaultThreadPool Helpers;
  GridSync *Sync;
  uint64_t Launches = 0;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_MACHINE_H
