//===- Scheduler.h - When submitted work runs -------------------*- C++ -*-===//
//
// Work runs as late as its dependencies allow, and independent work in the
// opposite of the order in which it came. So a missing wait gives a wrong
// result in every run, where a GPU gives one now and then.
//
// A task is held until something waits for it. A host that only watches memory
// says nothing to the runtime, so held tasks also start after a quiet spell.
// One task runs at a time, unless it may be waiting for another.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_RUNTIME_SCHEDULER_H
#define HIPSHIFT_SIM_RUNTIME_SCHEDULER_H

#include "Sim/Device/Stop.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

namespace hipshift::sim {

using Clock = std::chrono::steady_clock;

/// An address that work was given.
struct BufferUse {
  const void *Address;
  bool MayWrite;
};

struct Work {
  /// Empty for a marker.
  std::function<void()> Run;
  std::vector<BufferUse> Buffers;
  /// Whether it may wait for the host, or for work that it does not depend on.
  bool MayWait = false;
  /// Host memory that is given back once it has run.
  size_t HeldBytes = 0;
};

class Task;
using TaskRef = std::shared_ptr<Task>;

class Task {
public:
  bool isDone() const { return IsDone; }
  /// When it finished. For a marker, when it could have.
  Clock::time_point time() const { return Time; }

private:
  friend class Scheduler;

  Work Action;
  uint64_t Serial;
  const void *Queue;
  Clock::time_point Time;

  std::vector<TaskRef> After, Dependents;
  size_t UnfinishedAfter = 0;
  /// Later tasks of other queues that use one of its buffers.
  std::vector<TaskRef> Rivals;

  bool IsWanted = false, IsAwaited = false, HasStarted = false, IsDone = false;
  /// Whether other tasks may run beside it.
  bool IsYielding = false;
  unsigned Queries = 0;
  /// How often in a row it has found nothing changed since change LastChange.
  unsigned IdleRounds = 0;
  uint64_t LastChange = 0;
};

/// Callers hold the mutex. Functions that block let go of it meanwhile.
class Scheduler {
public:
  /// Patience is the length of the first quiet spell.
  Scheduler(std::mutex &Mutex, Clock::duration Patience)
      : Mutex(Mutex), Patience(Patience) {}

  /// Tasks of one Queue are known to depend on each other. After may hold null.
  TaskRef add(Work Action, ArrayRef<TaskRef> After,
              const void *Queue = nullptr);

  /// Makes sure that what was added runs, even if nobody asks for it.
  void rouse();

  void wait(ArrayRef<TaskRef> Tasks);
  void waitForAll();
  /// Whether T is done. Only repeated queries start it.
  bool query(TaskRef T);
  /// Runs up to T if too much is held.
  void limitBacklog(const TaskRef &T);

  /// The task that this thread is running, or null.
  static Task *current();

  /// As Launch::AwaitChange, for a running task. Takes the mutex itself.
  bool awaitChange(Task &T, bool HasWritten);

private:
  void noteBuffers(const TaskRef &T);
  void want(Task &Goal);
  TaskRef next() const;
  void run(const TaskRef &T);
  void finish(Task &T);
  void runUntil(Task &Goal, function_ref<bool()> IsOver);

  [[noreturn]] void serve();
  std::optional<Clock::time_point> deadline() const;
  void losePatience();

  std::mutex &Mutex;
  /// For the program's threads, and for the scheduler's own.
  std::condition_variable_any Progressed, Due;
  unsigned IdleThreads = 0, ThreadsWithDeadline = 0;

  /// Ready tasks have no unfinished dependency, and have not started.
  std::vector<TaskRef> Ready, Running;
  /// One for each thread that waits.
  std::vector<const Task *> Goals;
  uint64_t Added = 0;
  /// Every task up to this serial number is wanted.
  uint64_t Released = 0;
  size_t BacklogBytes = 0;

  struct BufferUsers {
    TaskRef Writer, Reader;
  };
  DenseMap<const void *, BufferUsers> LastUsers;

  const Clock::duration Patience;
  unsigned QuietSpells = 0;
  Clock::time_point LastActivity;
  /// Counts the moments at which memory may have changed.
  uint64_t Changes = 0;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RUNTIME_SCHEDULER_H
