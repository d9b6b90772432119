//===- Dispatch.cpp - One launch, shared by its workers -------------------===//

#include "Sim/Machine/Dispatch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

Dispatch::Dispatch(const Environment &Env, const Launch &Request,
                   uint64_t Index, GridSync *Sync)
    : Env(Env), Request(Request), Index(Index), Sync(Sync),
      Groups(Request.Grid.count()),
      GroupsPerWorker(Request.IsCooperative ? Groups : 1) {}

void Dispatch::stopAt(uint64_t Group, Dim3 Thread, const Twine &Message) {
  Dim3 Block = Request.Grid.at(Group);
  Env.Output.flush();
  stop(formatv("{0}: kernel {1}, block ({2},{3},{4}), thread ({5},{6},{7})",
               Message, Request.Function->Name, Block.X, Block.Y, Block.Z,
               Thread.X, Thread.Y, Thread.Z));
}

void Dispatch::join(unsigned Worker) {
  std::scoped_lock Lock(Mutex);
  Workers[Worker] = {};
}

void Dispatch::leave(unsigned Worker) {
  std::scoped_lock Lock(Mutex);
  Workers.erase(Worker);
}

std::optional<uint64_t> Dispatch::takeGroup(size_t Held) {
  if (!isDueGroup(Held))
    return std::nullopt;
  uint64_t Group = NextGroup++;
  return Group < Groups ? std::optional(Group) : std::nullopt;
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
    if (Request.AwaitChange(Epoch != EpochAfterWait)) {
      EpochAfterWait = ++Epoch;
      return;
    }
    const Stall &First =
        *min_element(Stalls, [](const Stall &A, const Stall &B) {
          return A.Group < B.Group;
        });
    stopAt(
        First.Group, First.Thread,
        "deadlock: a loop waits for a write that no running thread can make");
  }
}

} // namespace hipshift::sim
