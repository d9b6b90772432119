//===- Dispatch.h - One launch, shared by its workers -----------*- C++ -*-===//
//
// Each worker thread takes workgroups one at a time. If they all come to wait,
// they may be waiting for workgroups that a GPU would be running by now, so
// workers take on more, up to what the device holds. If that does not help, and
// every waiting workgroup has come round to an earlier state while memory stood
// still, the launch is in deadlock.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_DISPATCH_H
#define HIPSHIFT_SIM_MACHINE_DISPATCH_H

#include "Sim/Device/Memory.h"
#include "Sim/Machine/Console.h"
#include "Sim/Machine/Position.h"
#include "llvm/ADT/Sequence.h"

namespace hipshift::sim {

/// What all launches share.
struct Environment {
  Target Gpu;
  DeviceMemory &Memory;
  Console &Output;
};

/// Where cooperative groups count arrivals, in the device library's layout.
struct GridSync {
  uint64_t MultiGridState = 0;
  uint32_t GridIndex = 0, Grids = 1;
  uint64_t ThreadsBefore = 0, Threads;
  uint32_t Arrivals[2] = {};
  uint32_t Groups;
};

/// A worker whose workgroups all ran without changing memory.
struct Stall {
  uint64_t Epoch;
  /// Their states repeat, so they cannot progress until memory changes.
  bool IsCertain;
  std::vector<Position> Groups;
};

class Dispatch {
public:
  Dispatch(const Environment &Env, const Launch &Request, uint64_t Index,
           GridSync *Sync);

  const Environment &Env;
  const Launch &Request;
  /// How many launches came before.
  const uint64_t Index;
  GridSync *const Sync;
  /// Arrivals at gfx90a's grid-wide barrier.
  std::atomic<uint64_t> GlobalBarrierArrivals = 0;

  /// Ends the run, naming the kernel, block, thread and line.
  [[noreturn]] void stopAt(uint64_t Group, Dim3 Thread, LineIndex Line,
                           const Twine &Message, const Twine &Details = "");

  /// Says where the waves of the running workgroups are, for another thread.
  std::string describeRunning();
  /// Changes when a workgroup starts.
  uint64_t progress() const { return NextGroup; }

  void join(unsigned Worker, const Workgroup &Group);
  void leave(unsigned Worker);

  /// The next workgroups, if a worker that has Held of them may take more.
  iota_range<uint64_t> takeGroups(size_t Held, uint64_t Count);
  bool isDueGroup(size_t Held) const {
    return Held < GroupsPerWorker && hasGroupsLeft();
  }
  bool hasGroupsLeft() const { return NextGroup < Groups; }

  /// An epoch is a time in which memory does not change.
  uint64_t epoch() const { return Epoch; }
  void endEpoch() { ++Epoch; }
  void reportStall(unsigned Worker, const Stall &S);

private:
  [[noreturn]] void stopAtDeadlock();

  const uint64_t Groups;
  std::atomic<uint64_t> NextGroup = 0;
  std::atomic<uint64_t> GroupsPerWorker;
  std::atomic<uint64_t> Epoch = 1;

  std::mutex Mutex;
  std::map<unsigned, Stall> Workers;
  uint64_t EpochAfterWait = 0;
  std::map<unsigned, const Workgroup *> Running;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_DISPATCH_H
