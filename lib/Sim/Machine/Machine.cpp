//===- Machine.cpp - Running launches on all cores ------------------------===//

#include "Sim/Machine/Machine.h"
#include "Sim/Machine/Watchdog.h"
#include <chrono>
#include <csignal>
#include <deque>
#include <thread>

namespace hipshift::sim {
namespace {

/// Shorter launches are not worth waking other threads for.
constexpr double SoloSeconds = 0.0001;

/// A workgroup that writes as it polls still has to let others run.
constexpr unsigned RunsPerTurn = 256;

/// Finds a cycle in a workgroup's states within one epoch, by Brent's method.
class CycleFinder {
public:
  /// True once a state has been seen twice.
  bool add(uint64_t Epoch, uint64_t Fingerprint) {
    if (Epoch != Since)
      *this = CycleFinder(Epoch);
    HasCycle |= Count && Fingerprint == Checkpoint;
    if (has_single_bit(++Count))
      Checkpoint = Fingerprint;
    return HasCycle;
  }

  explicit CycleFinder(uint64_t Epoch = 0) : Since(Epoch) {}

private:
  uint64_t Since, Count = 0, Checkpoint = 0;
  bool HasCycle = false;
};

struct WaitingGroup {
  Workgroup::Snapshot Saved;
  CycleFinder Cycle;
};

} // namespace

/// Reports a fault in a kernel, and leaves any other to the previous handler.
template <int Signal> static void catchKernelFaults() {
  static struct sigaction Previous;
  if (static bool IsInstalled; std::exchange(IsInstalled, true))
    return;
  struct sigaction Action = {};
  Action.sa_flags = SA_SIGINFO;
  Action.sa_sigaction = [](int, siginfo_t *Info, void *) {
    if (const Lane *L = Workgroup::currentLane())
      L->Owner->stopAt(*L, Info->si_code == SI_KERNEL
                               ? "memory fault at an invalid address"
                               : "memory fault " + L->Owner->memory().describe(
                                                       Info->si_addr));
    sigaction(Signal, &Previous, nullptr);
    std::raise(Signal);
  };
  sigaction(Signal, &Action, &Previous);
}

Machine::Machine(const Environment &Env, unsigned Threads)
    : Env(Env), Workers(Threads), Helpers(hardware_concurrency(Threads)),
      Sync(reinterpret_cast<GridSync *>(
          Env.Memory.allocate(sizeof(GridSync), MemoryKind::Internal))) {
  catchKernelFaults<SIGSEGV>();
  catchKernelFaults<SIGBUS>();
}

/// For workgroups that cannot wait for each other.
static void runInBatches(Workgroup &Group, Dispatch &D,
                         function_ref<void()> Tick) {
  // A batch takes long enough to hide its overhead, and no longer.
  constexpr std::chrono::microseconds BatchTime(50);
  for (uint64_t Count = 1; D.hasGroupsLeft(); Tick()) {
    auto Start = std::chrono::steady_clock::now();
    for (uint64_t Index : D.takeGroups(0, Count)) {
      Group.start(Index);
      Group.run();
    }
    Count = std::chrono::steady_clock::now() - Start < BatchTime
                ? 2 * Count
                : divideCeil(Count, 2);
  }
}

static void runInTurns(unsigned Worker, Workgroup &Group, Dispatch &D,
                       function_ref<void()> Tick) {
  using enum Workgroup::Outcome;
  std::deque<WaitingGroup> Waiting;
  // Summarises the last Stalled workgroups, which stalled in a row.
  Stall Round = {};
  size_t Stalled = 0;
  while (true) {
    WaitingGroup Turn;
    if (auto Taken = D.takeGroups(Waiting.size(), 1); !Taken.empty()) {
      Group.start(*Taken.begin());
    } else if (!Waiting.empty()) {
      Turn = std::move(Waiting.front());
      Waiting.pop_front();
      Group.restore(Turn.Saved);
    } else {
      break;
    }

    Workgroup::Outcome Outcome;
    uint64_t Epoch;
    unsigned Runs = 0;
    do {
      Epoch = D.epoch();
      Outcome = Group.run();
      if (Outcome != OnlyWaited)
        D.endEpoch();
      Tick();
    } while (Outcome == ChangedMemory && ++Runs < RunsPerTurn);
    if (Outcome == Finished)
      continue;

    Group.save(Turn.Saved);
    if (Epoch != Round.Epoch || Stalled == 0) {
      Round = {Epoch, true, {}};
      Stalled = 0;
    }
    Round.IsCertain &= Turn.Cycle.add(Epoch, Turn.Saved.fingerprint());
    if (Round.IsCertain)
      Round.Groups.push_back(Turn.Saved.position());
    Waiting.push_back(std::move(Turn));
    if (++Stalled == Waiting.size() && !D.isDueGroup(Waiting.size())) {
      D.reportStall(Worker, Round);
      std::this_thread::yield();
    }
    if (Stalled == Waiting.size())
      Stalled = 0;
  }
}

void Machine::work(unsigned Worker, Dispatch &D, function_ref<void()> Tick) {
  if (!Workers[Worker])
    Workers[Worker] = std::make_unique<Workgroup>(Env.Memory);
  Workgroup &Group = *Workers[Worker];
  Group.attach(D);
  D.join(Worker, Group);
  if (D.Request.Function->mayPoll())
    runInTurns(Worker, Group, D, Tick);
  else
    runInBatches(Group, D, Tick);
  D.leave(Worker);
}

uint64_t Machine::run(const Launch &Request) {
  *Sync = {.Threads = Request.Grid.count() * Request.Block.count(),
           .Groups = uint32_t(Request.Grid.count())};
  Dispatch D(Env, Request, Launches, Request.IsCooperative ? Sync : nullptr);
  Watch Watched(D);

  auto Start = std::chrono::steady_clock::now();
  auto Elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                         Start)
        .count();
  };
  Kernel &K = *Request.Function;
  if (K.Optimize && K.WarmUpSeconds < 0)
    std::exchange(K.Optimize, nullptr)();
  bool IsSolo = true;
  work(0, D, [&] {
    if (IsSolo && D.hasGroupsLeft() && Elapsed() > SoloSeconds) {
      IsSolo = false;
      size_t Useful = std::min<size_t>(Workers.size(), Request.Grid.count());
      for (unsigned Worker = 1; Worker < Useful; ++Worker)
        Helpers.async([this, Worker, &D] { work(Worker, D, [] {}); });
    }
    if (K.Optimize && Elapsed() > K.WarmUpSeconds && D.hasGroupsLeft())
      std::exchange(K.Optimize, nullptr)();
  });
  Helpers.wait();
  K.WarmUpSeconds -= Elapsed();
  return Launches++;
}

} // namespace hipshift::sim
