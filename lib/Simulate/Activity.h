//===- Activity.h - What the simulator did under a command ------*- C++ -*-===//

#ifndef HIPSHIFT_SIMULATE_ACTIVITY_H
#define HIPSHIFT_SIMULATE_ACTIVITY_H

#include "Support/LLVM.h"
#include <set>
#include <vector>

namespace hipshift {

struct Activity {
  uint64_t Launches = 0, LibraryCalls = 0;
  unsigned Processes = 0; ///< Those that did either.
  std::set<std::string> Gpus;
  /// Of ROCm, which the programs were built for.
  std::set<std::string> Releases;
  /// For each stopped process, its name and the cause. The earliest is first.
  std::vector<std::string> Stops;

  /// Adds up the files that Sim/Device/Record.h describes.
  static Activity read(StringRef Folder);

  /// Lists the stops, and ends with a line on what ran.
  void print(raw_ostream &Out) const;
};

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_ACTIVITY_H
