//===- Stop.h - Ending a run that cannot go on ------------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_STOP_H
#define HIPSHIFT_SIM_DEVICE_STOP_H

#include "llvm/ADT/Twine.h"

namespace hipshift::sim {

// The simulator is a client of LLVM's IR library from end to end.
using namespace llvm;

/// Prints "hipshift-sim: error: Message" and exits with status 86. If several
/// threads stop at once, only one prints.
[[noreturn]] void stop(const Twine &Message);

/// Prints "hipshift-sim: note: Message".
void note(const Twine &Message);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_STOP_H
