//===- HostThreads.h - Whether the program can still act --------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_RUNTIME_HOSTTHREADS_H
#define HIPSHIFT_SIM_RUNTIME_HOSTTHREADS_H

#include "Sim/Device/Stop.h"

namespace hipshift::sim {

/// How the names of the simulator's threads begin.
constexpr StringLiteral OwnThreadPrefix = "hipshift";

/// Whether each of the program's threads sleeps until another wakes it. The
/// caller knows that of KnownAsleep of them.
bool areHostThreadsAsleep(size_t KnownAsleep);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RUNTIME_HOSTTHREADS_H
