//===- Dispatch.cpp - One launch, shared by its workers -------------------===//

#include "Sim/Machine/Dispatch.h"
#include "Sim/Machine/Workgroup.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

Dispatch::Dispatch(const Environment &Env, const Launch &Request,
                   uint64_t Index, GridSync *Sync)
    : Env(Env), Request(Request), Index(Index), Sync(Sync),
      Groups(Request.Grid.count()),
      GroupsPerWorker(Request.IsCooperative ? Groups : 1) {}

void Dispatch::stopAt(uint64_t Group, Dim3 Thread, LineIndex Line,
                      const Twine &Message, const Twine &Details) {
  const Kernel &K = *Request.Function;
  Env.Output.flush();
  stop(formatv("{0}: kernel {1}, block {2}, thread {3}, {4}{5}", Message,
               K.Name, Request.Grid.at(Group).str(), Thread.str(),
               describeLine(K, Line), Details));
}

std::string Dispatch::describeRunning() {
  std::scoped_lock Lock(Mutex);
  std::vector<Position> Positions;
  for (const Workgroup *Group : make_second_range(Running))
    Positions.push_back(Group->position());
  sort(Positions);
  return describePositions(Request, Positions);
}

void Dispatch::join(unsigned Worker, const Workgroup &Group) {
  std::scoped_lock Lock(Mutex);
  Workers[Worker] = {};
  Running[Worker] = &Group;
}

void Dispatch::leave(unsigned Worker) {
  std::scoped_lock Lock(Mutex);
  Workers.erase(Worker);
  Running.erase(Worker);
}

iota_range<uint64_t> Dispatch::takeGroups(size_t Held, uint64_t Count) {
  if (!isDueGroup(Held))
    return seq(uint64_t(0));
  uint64_t First = NextGroup.fetch_add(Count);
  return seq(std::min(First, Groups), std::min(First + Count, Groups));
}

void Dispatch::reportStall(unsigned Worker, const Stall &S) {
  std::scoped_lock Lock(Mutex);
  Workers[Worker] = S;
  auto Stalls = make_second_range(Workers);
  if (any_of(Stalls, [&](const Stall &Other) { return Other.Epoch != Epoch; }))
    return;

  uint64_t Capacity =
      Env.Gpu.ComputeUnits *
      groupsPerUnit(Env.Gpu, Request.Block.count(), Request.ldsBytes());
  uint64_t Share = divideCeil(Capacity, Workers.size());
  if (hasGroupsLeft() && GroupsPerWorker < Share) {
    GroupsPerWorker = std::min(GroupsPerWorker * 2, Share);
    endEpoch();
  } else if (all_of(Stalls, std::mem_fn(&Stall::IsCertain))) {
    if (!Request.AwaitChange(Epoch != EpochAfterWait))
      stopAtDeadlock();
    EpochAfterWait = ++Epoch;
  }
}

void Dispatch::stopAtDeadlock() {
  std::vector<Position> Positions;
  for (const Stall &S : make_second_range(Workers))
    append_range(Positions, S.Groups);
  sort(Positions);
  const auto &[Group, Waves] = Positions.front();
  auto Polling =
      find_if(Waves, [](const Wave &W) { return W.Live && !W.IsAtBarrier; });
  assert(Polling != Waves.end() && "a workgroup stalls only while it polls");
  stopAt(Group,
         Request.Block.at((Polling - Waves.begin()) * Env.Gpu.Lanes +
                          countr_zero(Polling->Ready)),
         Request.Function->Sites[Polling->Site].Line,
         "deadlock: a loop waits for a write that no running thread can make",
         describePositions(Request, Positions));
}

} // namespace hipshift::sim
