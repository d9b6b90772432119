//===- Record.h - What a process ran, for `hipshift simulate` ---*- C++ -*-===//
//
// If $HIPSHIFT_SIM_RECORD names a folder, each process leaves files there:
// NAME.launches holds "TARGET LAUNCHES LIBRARY-CALLS RELEASE". NAME.stop holds
// a line with the program's name, and then why the simulator ended the run.
// NAME.running is like it, and is left by a process that is killed in a launch.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_DEVICE_RECORD_H
#define HIPSHIFT_SIM_DEVICE_RECORD_H

#include "Sim/Device/Stop.h"
#include <memory>

namespace llvm {
class raw_fd_ostream;
} // namespace llvm

namespace hipshift::sim {

/// Keeps its file up to date, so that the counts survive a crash.
class LaunchRecord {
public:
  LaunchRecord(StringRef Target, std::string Release);
  ~LaunchRecord();

  void addLaunch();
  void addLibraryCall();

private:
  void write();

  StringRef Target;
  std::string Release;
  uint64_t Launches = 0, LibraryCalls = 0;
  std::unique_ptr<raw_fd_ostream> File;
};

/// Says where a long launch has got to, and removes its file when that ends.
class RunningRecord {
public:
  RunningRecord();
  ~RunningRecord();

  void write(const Twine &Message);

private:
  std::string Path;
  std::unique_ptr<raw_fd_ostream> File;
};

void recordStop(const Twine &Message);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_RECORD_H
