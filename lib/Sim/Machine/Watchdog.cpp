//===- Watchdog.cpp - Reports of launches that do not end -----------------===//

#include "Sim/Machine/Watchdog.h"
#include "Sim/Device/Record.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"
#include <csignal>
#include <cstring>
#include <semaphore.h>
#include <thread>
#include <unistd.h>

namespace hipshift::sim {
namespace {

constexpr unsigned StuckSeconds = 10;

class Watchdog {
public:
  /// Signals belong to the process, so there is one.
  static Watchdog &get() {
    static Watchdog &Instance = *new Watchdog;
    return Instance;
  }

  void add(Dispatch &D);
  void remove(Dispatch &D);

private:
  struct Progress {
    uint64_t Last = 0;
    unsigned SecondsStill = 0;
    bool IsNoted = false;
    /// Made at the first tick that finds the launch running.
    std::unique_ptr<RunningRecord> Record;
  };

  Watchdog();
  static void onSignal(int Signal);
  void run();
  void tick();

  std::mutex Mutex;
  MapVector<Dispatch *, Progress> Launches;

  // For the signal handler, which can take no lock.
  const pid_t Process = getpid();
  std::atomic<bool> IsBusy = false;
  std::atomic<int> Caught = 0;
  sem_t Alarm;
};

} // namespace

static std::string describe(Dispatch &D, const Twine &How) {
  return formatv("kernel {0} {1}:{2}", D.Request.Function->Name, How,
                 D.describeRunning());
}

static void dieOf(int Signal) {
  std::signal(Signal, SIG_DFL);
  kill(getpid(), Signal);
}

Watchdog::Watchdog() {
  sem_init(&Alarm, 0, 0);
  std::thread([this] { run(); }).detach();
  for (int Signal : {SIGTERM, SIGINT, SIGQUIT, SIGALRM, SIGXCPU}) {
    struct sigaction Action;
    sigaction(Signal, nullptr, &Action);
    // A program that handles a signal may mean to go on.
    if (Action.sa_handler != SIG_DFL)
      continue;
    Action.sa_handler = onSignal;
    Action.sa_flags = SA_RESTART;
    sigaction(Signal, &Action, nullptr);
  }
}

void Watchdog::onSignal(int Signal) {
  Watchdog &Self = get();
  // The child of a fork has no watchdog's thread.
  if (!Self.IsBusy || Self.Process != getpid())
    return dieOf(Signal);
  Self.Caught = Signal;
  sem_post(&Self.Alarm);
}

void Watchdog::run() {
  set_thread_name("hipshift-watch");
  while (!Caught) {
    timespec Deadline = {};
    clock_gettime(CLOCK_REALTIME, &Deadline);
    ++Deadline.tv_sec;
    if (sem_timedwait(&Alarm, &Deadline) != 0 && errno == ETIMEDOUT)
      tick();
  }
  std::scoped_lock Lock(Mutex);
  for (auto &[D, State] : Launches) {
    State.Record.reset();
    note(describe(
        *D, formatv("was running at the signal '{0}'", strsignal(Caught))));
  }
  dieOf(Caught);
}

void Watchdog::tick() {
  std::scoped_lock Lock(Mutex);
  for (auto &[D, State] : Launches) {
    if (!State.Record)
      State.Record = std::make_unique<RunningRecord>();
    State.Record->write(describe(*D, "was running"));
    if (uint64_t Now = D->progress(); std::exchange(State.Last, Now) != Now)
      State.SecondsStill = 0;
    else if (++State.SecondsStill == StuckSeconds &&
             !std::exchange(State.IsNoted, true))
      note(describe(*D,
                    formatv("has finished no block for {0} s", StuckSeconds)));
  }
}

void Watchdog::add(Dispatch &D) {
  std::scoped_lock Lock(Mutex);
  Launches[&D];
  IsBusy = true;
}

void Watchdog::remove(Dispatch &D) {
  std::scoped_lock Lock(Mutex);
  Launches.erase(&D);
  IsBusy = !Launches.empty();
}

Watch::Watch(Dispatch &D) : D(D) { Watchdog::get().add(D); }

Watch::~Watch() { Watchdog::get().remove(D); }

} // namespace hipshift::sim
