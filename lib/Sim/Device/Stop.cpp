//===- Stop.cpp - Ending a run that cannot go on --------------------------===//

#include "Sim/Device/Stop.h"
#include "Sim/Device/Record.h"
#include <cstdio>
#include <cstdlib>

namespace hipshift::sim {

constexpr int StopStatus = 86;

void stop(const Twine &Message) {
  std::fflush(stdout);
  flockfile(stderr);
  std::fprintf(stderr, "hipshift-sim: error: %s\n", Message.str().c_str());
  std::fflush(stderr);
  recordStop(Message);
  // Skip destructors: other workgroups are still running.
  std::_Exit(StopStatus);
}

void note(const Twine &Message) {
  std::fprintf(stderr, "hipshift-sim: note: %s\n", Message.str().c_str());
}

} // namespace hipshift::sim
