//===- Scheduler.cpp - When submitted work runs ---------------------------===//

#include "Sim/Runtime/Scheduler.h"
#include "Sim/Runtime/HostThreads.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Threading.h"
#include <thread>

namespace hipshift::sim {

using namespace std::chrono_literals;

/// The host runs ahead by 4096 tasks, or by less if they hold memory.
constexpr size_t MaxBacklogBytes = 128 << 20;
constexpr size_t BytesPerTask = MaxBacklogBytes / 4096;

/// Fewer queries than this are a glance, and not a wait.
constexpr unsigned QueriesToStart = 8;

/// How long a loop that waits sleeps before it looks again.
constexpr Clock::duration Pause = 1ms;

/// A kernel stalls again before it has seen a write that came just before. So
/// one idle round proves nothing.
constexpr unsigned IdleRoundsInDeadlock = 3;

static thread_local Task *Current;

Task *Scheduler::current() { return Current; }

static bool isPending(const TaskRef &T) { return T && !T->isDone(); }

TaskRef Scheduler::add(Work Action, ArrayRef<TaskRef> After,
                       const void *Queue) {
  auto T = std::make_shared<Task>();
  T->Action = std::move(Action);
  T->Serial = ++Added;
  T->Queue = Queue;
  T->Time = LastActivity = Clock::now();
  for (const TaskRef &Earlier : make_filter_range(After, isPending)) {
    T->After.push_back(Earlier);
    Earlier->Dependents.push_back(T);
  }
  T->UnfinishedAfter = T->After.size();
  if (T->After.empty())
    Ready.push_back(T);
  noteBuffers(T);
  BacklogBytes += BytesPerTask + T->Action.HeldBytes;
  ++Changes;
  return T;
}

void Scheduler::noteBuffers(const TaskRef &T) {
  auto Challenge = [&](const TaskRef &Earlier) {
    if (Earlier && Earlier != T && (!T->Queue || Earlier->Queue != T->Queue))
      Earlier->Rivals.push_back(T);
  };
  for (auto [Address, MayWrite] : T->Action.Buffers) {
    BufferUsers &Last = LastUsers[Address];
    Challenge(Last.Writer);
    if (MayWrite)
      Challenge(std::exchange(Last.Reader, nullptr));
    (MayWrite ? Last.Writer : Last.Reader) = T;
  }
}

void Scheduler::want(Task &Goal) {
  Goal.IsAwaited = true;
  for (SmallVector<Task *> Open = {&Goal}; !Open.empty();)
    if (Task *T = Open.pop_back_val(); !std::exchange(T->IsWanted, true))
      for (const TaskRef &Earlier : T->After)
        Open.push_back(Earlier.get());
}

TaskRef Scheduler::next() const {
  if (!all_of(Running, std::mem_fn(&Task::IsYielding)))
    return nullptr;
  TaskRef Choice;
  for (const TaskRef &T : Ready)
    if ((T->IsWanted || T->Serial <= Released) &&
        (!Choice || T->Serial > Choice->Serial))
      Choice = T;

  // A rival goes first, wanted or not, unless it has to wait for the choice.
  SmallPtrSet<const Task *, 4> Overtaken;
  auto Overtaker = [&](const Task &T) -> TaskRef {
    Overtaken.insert(&T);
    for (TaskRef Rival : make_filter_range(T.Rivals, isPending)) {
      while (Rival->UnfinishedAfter)
        Rival = *find_if(Rival->After, isPending);
      if (!Rival->HasStarted && !Overtaken.contains(Rival.get()))
        return Rival;
    }
    return nullptr;
  };
  for (TaskRef T = Choice; T; T = Overtaker(*T))
    Choice = T;
  return Choice;
}

void Scheduler::run(const TaskRef &T) {
  erase(Ready, T);
  T->HasStarted = true;
  if (T->Action.Run) {
    Running.push_back(T);
    T->Time = Clock::now();
    if (T->Action.MayWait)
      rouse();
    Mutex.unlock();
    Current = T.get();
    T->Action.Run();
    Current = nullptr;
    Mutex.lock();
    T->Time = LastActivity = Clock::now();
    erase(Running, T);
  }
  finish(*T);
}

void Scheduler::finish(Task &T) {
  T.IsDone = true;
  for (const TaskRef &Later : T.Dependents) {
    Later->Time = std::max(Later->Time, T.Time);
    if (--Later->UnfinishedAfter == 0)
      Ready.push_back(Later);
  }
  for (BufferUse Use : T.Action.Buffers) {
    BufferUsers &Last = LastUsers[Use.Address];
    for (TaskRef *User : {&Last.Writer, &Last.Reader})
      if (User->get() == &T)
        User->reset();
    if (!Last.Writer && !Last.Reader)
      LastUsers.erase(Use.Address);
  }
  BacklogBytes -= BytesPerTask + T.Action.HeldBytes;
  T.Action = {};
  T.After = T.Dependents = T.Rivals = {};
  ++Changes;
  if (T.IsAwaited)
    Progressed.notify_all();
}

/// Saves the hand-over to another thread, for tasks that are sure to end.
void Scheduler::runUntil(Task &Goal, function_ref<bool()> IsOver) {
  want(Goal);
  while (!IsOver()) {
    if (TaskRef T = next(); T && !T->Action.MayWait) {
      run(T);
    } else {
      rouse();
      Progressed.wait(Mutex);
    }
  }
  rouse();
}

void Scheduler::wait(ArrayRef<TaskRef> Tasks) {
  if (none_of(Tasks, isPending))
    return;
  // ROCm has one thread that both runs callbacks and notices finished work.
  if (Current)
    stop("deadlock: a stream's callback calls a runtime function that waits "
         "for the device");
  TaskRef Goal = add({}, Tasks);
  Goals.push_back(Goal.get());
  runUntil(*Goal, [&] { return Goal->IsDone; });
  erase(Goals, Goal.get());
}

void Scheduler::waitForAll() {
  while (!Ready.empty() || !Running.empty()) {
    Released = Added;
    wait(to_vector(concat<const TaskRef>(Ready, Running)));
  }
}

bool Scheduler::query(TaskRef T) {
  if (isPending(T) && ++T->Queries >= QueriesToStart) {
    want(*T);
    rouse();
    Progressed.wait_for(Mutex, Pause, [&] { return T->IsDone; });
  }
  return !isPending(T);
}

void Scheduler::limitBacklog(const TaskRef &T) {
  if (BacklogBytes > MaxBacklogBytes && isPending(T) && !Current)
    runUntil(*T, [this, T] {
      return T->IsDone || any_of(Running, std::mem_fn(&Task::IsYielding));
    });
}

void Scheduler::rouse() {
  if (Ready.empty())
    return;
  if (IdleThreads == 0) {
    ++IdleThreads;
    std::thread([this] { serve(); }).detach();
  } else if (ThreadsWithDeadline == 0 || next()) {
    Due.notify_one();
  }
}

void Scheduler::serve() {
  set_thread_name(OwnThreadPrefix);
  Mutex.lock();
  while (true) {
    if (TaskRef T = next()) {
      --IdleThreads;
      run(T);
      ++IdleThreads;
    } else if (std::optional<Clock::time_point> End = deadline(); !End) {
      Due.wait(Mutex);
    } else if (Clock::now() < *End) {
      ++ThreadsWithDeadline;
      Due.wait_until(Mutex, *End);
      --ThreadsWithDeadline;
    } else {
      losePatience();
    }
  }
}

/// When a ready task has been kept back for long enough.
std::optional<Clock::time_point> Scheduler::deadline() const {
  if (Ready.empty())
    return std::nullopt;
  // Only the last to start can be one that does not yield.
  if (!Running.empty() && !Running.back()->IsYielding) {
    if (!Running.back()->Action.MayWait)
      return std::nullopt;
    return Running.back()->Time + Patience * Running.size();
  }
  // Spells get shorter, or a host that watches memory often would crawl.
  Clock::duration Spell = std::max(Patience / (1 + QuietSpells), Pause);
  // Another thread may keep the runtime busy for ever.
  constexpr unsigned BusySpells = 25;
  return std::min(LastActivity + Spell,
                  Ready.front()->Time + BusySpells * Spell);
}

void Scheduler::losePatience() {
  if (!Running.empty() && !Running.back()->IsYielding) {
    Running.back()->IsYielding = true;
    Progressed.notify_all();
  } else {
    Released = Added;
    ++QuietSpells;
  }
}

bool Scheduler::awaitChange(Task &T, bool HasWritten) {
  std::unique_lock Lock(Mutex);
  if (!std::exchange(T.IsYielding, true))
    Progressed.notify_all();
  Released = Added;
  rouse();
  Changes += HasWritten;
  size_t WaitingThreads = Goals.size();

  Lock.unlock();
  std::this_thread::sleep_for(Pause);
  bool IsHostAsleep = areHostThreadsAsleep(WaitingThreads);
  Lock.lock();

  if (!IsHostAsleep || !Ready.empty() ||
      any_of(Goals, std::mem_fn(&Task::IsDone)))
    ++Changes;
  T.IdleRounds = T.LastChange == Changes ? T.IdleRounds + 1 : 0;
  T.LastChange = Changes;
  return any_of(Running, [&](const TaskRef &Other) {
    return Other->LastChange != Changes ||
           Other->IdleRounds < IdleRoundsInDeadlock;
  });
}

} // namespace hipshift::sim
