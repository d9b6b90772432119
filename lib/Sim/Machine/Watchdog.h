//===- Watchdog.h - Reports of launches that do not end ---------*- C++ -*-===//
//
// A thread of its own says where the waves of each running launch are: when a
// signal is about to end the process, and when a launch has long been stuck,
// since some time-outs send SIGKILL.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_WATCHDOG_H
#define HIPSHIFT_SIM_MACHINE_WATCHDOG_H

#include "Sim/Machine/Dispatch.h"

namespace hipshift::sim {

/// Has a launch watched for as long as this lives.
class Watch {
public:
  explicit Watch(Dispatch &D);
  Watch(const Watch &) = delete;
  ~Watch();

private:
  Dispatch &D;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_WATCHDOG_H
