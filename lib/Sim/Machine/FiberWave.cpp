//===- FiberWave.cpp - Running the lanes of a wave as fibers --------------===//

#include "Sim/Machine/Fiber.h"
#include "Sim/Machine/Services.h"
#include "Sim/Machine/Workgroup.h"

namespace hipshift::sim {

static_assert(Workgroup::StackStride % 16 == 0,
              "startFiber needs an aligned stack");

void Workgroup::startFibers(Wave &W, Kernel::Code Callee) {
  W.Callee = Callee;
  W.OnFibers = W.Ready;
  forEachLane(W.Ready, [&](unsigned I) { WaveLanes[I].StackTop = nullptr; });
}

Lane *Workgroup::takeReadyLane() {
  LaneMask &Ready = RunningWave->Ready;
  RunningLane = Ready ? WaveLanes + countr_zero(Ready) : nullptr;
  Ready &= Ready - 1;
  return RunningLane;
}

/// Lanes hand over to each other, and the last one to the scheduler.
uint64_t Workgroup::resumeNext(char *&Save) {
  Lane *Next = takeReadyLane();
  if (!Next)
    return switchFiber(Save, Scheduler, 0);
  if (Next->StackTop)
    return switchFiber(Save, Next->StackPointer, Next->Result);
  Next->StackTop = Stacks + (threadOf(*Next) + 1) * StackStride;
  return startFiber(Save, Next->StackTop, fiberMain, this);
}

void Workgroup::fiberMain(void *Self) {
  Workgroup &G = *static_cast<Workgroup *>(Self);
  Lane *L = G.RunningLane;
  while (true) {
    Wave &W = *G.RunningWave;
    W.Callee(G.Now.Loops ? G.localsOf(*L).data() : G.Registers.Arguments);
    W.OnFibers &= ~(LaneMask(1) << L->Index);
    if (!W.Ready || G.WaveLanes[countr_zero(W.Ready)].StackTop)
      break;
    // The next lane has not started, and can do so on this stack.
    G.takeReadyLane()->StackTop = L->StackTop;
    L = G.RunningLane;
  }
  G.resumeNext(L->StackPointer);
}

/// Orders two waiting lanes by how far they have come.
static std::strong_ordering compareProgress(const Lane &A, const Lane &B) {
  for (size_t Depth = 0;; ++Depth) {
    bool InA = Depth < A.Calls.size(), InB = Depth < B.Calls.size();
    auto Order =
        (InA ? A.Calls[Depth] : A.Site) <=> (InB ? B.Calls[Depth] : B.Site);
    if (Order != 0 || !InA || !InB)
      return Order;
  }
}

static LaneMask earliestLanes(const Lane *Lanes, LaneMask Live) {
  const Lane *Earliest = &Lanes[countr_zero(Live)];
  bool AreTogether = true;
  forEachLane(Live, [&](unsigned I) {
    AreTogether &= Lanes[I].Site == Earliest->Site && Lanes[I].Calls.empty();
  });
  if (AreTogether)
    return Live;

  LaneMask Found = 0;
  forEachLane(Live, [&](unsigned I) {
    auto Order = compareProgress(Lanes[I], *Earliest);
    if (Order < 0) {
      Earliest = &Lanes[I];
      Found = 0;
    }
    if (Order <= 0)
      Found |= LaneMask(1) << I;
  });
  return Found;
}

static ExchangeColumns columnsOf(Lane *Lanes) {
  auto From = [](uint64_t &First) {
    return Column{reinterpret_cast<char *>(&First), sizeof(Lane)};
  };
  auto &[A, B, C, D] = Lanes->Operands;
  return {{From(A), From(B), From(C), From(D)}, From(Lanes->Result)};
}

/// True once all have ended, and false at a barrier or a poll.
bool Workgroup::runFibers(Wave &W) {
  while (true) {
    resumeNext(Scheduler);
    if (!W.OnFibers)
      return true;
    W.Ready = earliestLanes(WaveLanes, W.OnFibers);
    Lane &First = WaveLanes[countr_zero(W.Ready)];
    const Site &S = kernel().Sites[First.Site];
    if (kernel().Lines[S.Line].IsUsers)
      W.Site = First.Site;
    else if (std::optional<uint32_t> Call = usersCall(First);
             Call || !Now.Loops)
      W.Site = Call.value_or(First.Site);
    // The hardware counts waves at a barrier, whichever lanes are active.
    W.IsAtBarrier = S.Op == Operation::Barrier;
    if (W.IsAtBarrier || S.Op == Operation::Poll)
      return false;
    if (S.Op == Operation::HostCall)
      serveHostCall(First);
    else if (S.Op != Operation::Converge)
      service::exchangeInWave(First, First.Site, columnsOf(WaveLanes), W.Ready);
  }
}

void Workgroup::serveHostCall(const Lane &Caller) {
  bool IsServed = Host.serve([&](StringRef Text, bool IsError) {
    if (IsError)
      std::fwrite(Text.data(), 1, Text.size(), stderr);
    else
      Printed[RunningWave] += Text;
  });
  if (!IsServed)
    stopAt(Caller, "not simulated: a host call other than printf");
}

} // namespace hipshift::sim
