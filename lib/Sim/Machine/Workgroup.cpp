//===- Workgroup.cpp - Running the lanes of one workgroup -----------------===//

#include "Sim/Machine/Workgroup.h"
#include "Sim/Machine/Fiber.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"
#include <cstdio>

namespace hipshift::sim {

/// Odd in pages and in cache lines, so that the stacks' tops are spread over
/// the sets of the TLB and of the caches.
constexpr size_t StackStride = Workgroup::StackBytes + 4096 + 3 * 64;
static_assert(StackStride % 16 == 0, "startFiber needs an aligned stack");

/// A read outside LDS gives zero on the GPU, so zeros surround it here.
constexpr size_t LdsMargin = 16 << 20;

/// LDS starts out with whatever was left there. Zero would hide that.
constexpr char StaleLdsByte = '\xcd';

/// How often each wave may poll before the worker looks at other workgroups.
constexpr unsigned PollsPerRun = 8;

/// Compiled code has no other way to find out which lane it is.
[[gnu::tls_model("initial-exec")]] static thread_local Workgroup *Running;

Lane *Workgroup::currentLane() {
  return Running ? Running->RunningLane : nullptr;
}

Workgroup::Workgroup(DeviceMemory &Memory)
    : Memory(Memory), Stacks(reservePages(MaxGroupThreads * StackStride)),
      Host(Memory) {
  static_assert(offsetof(ImplicitArguments, HostCallBuffer) == 80 &&
                offsetof(ImplicitArguments, DynamicLdsBytes) == 120);
  Registers.Lds = reservePages(2 * LdsMargin) + LdsMargin;
  Registers.ImplicitArguments = &Implicit;
  Registers.DispatchPacket = &Packet;
  // Another thread may read the waves, so they must not move.
  Now.Waves.reserve(MaxGroupWaves);
}

void Workgroup::attach(Dispatch &D) {
  Job = &D;
  const Launch &L = D.Request;
  std::memset(Registers.Lds, 0, LdsBytes);
  LdsBytes = L.ldsBytes();
  Registers.Arguments = L.Arguments.data();
  Races.attach(Registers.Lds, LdsBytes, L.Function->RaceGranule,
               D.Env.Gpu.Lanes);
  Now.Waves.clear();

  uint16_t X = L.Block.X, Y = L.Block.Y, Z = L.Block.Z;
  Implicit = {.Groups = L.Grid,
              .GroupSize = {X, Y, Z},
              .Dimensions = 3,
              .HostCallBuffer = Host.buffer(),
              .GridSync = D.Sync,
              .DynamicLdsBytes = uint32_t(L.DynamicLdsBytes)};
  Packet = {.Dimensions = 3,
            .GroupSize = {X, Y, Z},
            .Threads = {L.Grid.X * X, L.Grid.Y * Y, L.Grid.Z * Z},
            .PrivateBytes = uint32_t(L.Function->PrivateBytes),
            .LdsBytes = uint32_t(LdsBytes)};

  Now.Lanes.resize(L.Block.count());
  for (auto [I, Thread] : enumerate(Now.Lanes)) {
    Thread.Id = L.Block.at(I);
    Thread.Index = I % D.Env.Gpu.Lanes;
    Thread.Group = &Registers;
    Thread.Owner = this;
  }
}

void Workgroup::start(uint64_t Index) {
  Now.Index = Index;
  Now.StacksUsed = 0;
  Registers.Id = Job->Request.Grid.at(Index);
  std::memset(Registers.Lds, StaleLdsByte, LdsBytes);
  Races.forget();
  for (Lane &L : Now.Lanes) {
    L.StackTop = nullptr;
    L.Mode = 0;
    L.Clock = 0;
  }
  Now.Waves.clear();
  size_t Width = Job->Env.Gpu.Lanes;
  for (size_t First = 0; First < Now.Lanes.size(); First += Width) {
    auto All =
        maskTrailingOnes<LaneMask>(std::min(Width, Now.Lanes.size() - First));
    Now.Waves.push_back({All, All, false});
  }
}

/// The innermost call in the user's code that L is in.
static std::optional<uint32_t> usersCall(const Kernel &K, const Lane &L) {
  for (uint32_t Call : reverse(L.Calls))
    if (K.Lines[K.Sites[Call].Line].IsUsers)
      return Call;
  return std::nullopt;
}

void Workgroup::stopAt(const Lane &L, const Twine &Message, LineIndex Line) {
  const Kernel &K = kernel();
  uint32_t LastSite = Now.Waves[threadOf(L) / Job->Env.Gpu.Lanes].Site;
  if (auto Call = usersCall(K, L); Call && !K.Lines[Line].IsUsers)
    Line = K.Sites[*Call].Line;
  if (!Line && LastSite != Wave::NoSite)
    Line = K.Sites[LastSite].Line;
  flushOutput();
  Job->stopAt(Now.Index, L.Id, Line, Message);
}

bool Workgroup::isArgument(const char *Address, size_t Size) const {
  return isWithin(Address, Size, Registers.Arguments, kernel().ArgumentBytes) ||
         isWithin(Address, Size, &Implicit, sizeof Implicit) ||
         isWithin(Address, Size, &Packet, sizeof Packet);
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
  Next->StackTop = Stacks + ++Now.StacksUsed * StackStride;
  return startFiber(Save, Next->StackTop, fiberMain, this);
}

void Workgroup::fiberMain(void *Self) {
  Workgroup &G = *static_cast<Workgroup *>(Self);
  Lane *L = G.RunningLane;
  while (true) {
    G.Job->Request.Function->Entry.load()(G.Registers.Arguments);
    Wave &W = *G.RunningWave;
    W.Live &= ~(LaneMask(1) << L->Index);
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

static LaneMask earliestLanes(ArrayRef<Lane> Lanes, LaneMask Live) {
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

/// Runs W until it ends, reaches a barrier or polls.
void Workgroup::runWave(Wave &W, MutableArrayRef<Lane> Lanes) {
  RunningWave = &W;
  WaveLanes = Lanes.data();
  while (true) {
    resumeNext(Scheduler);
    if (!W.Live)
      return;
    W.Ready = earliestLanes(Lanes, W.Live);
    const Lane &First = Lanes[countr_zero(W.Ready)];
    const Site &S = kernel().Sites[First.Site];
    W.Site = kernel().Lines[S.Line].IsUsers
                 ? First.Site
                 : usersCall(kernel(), First).value_or(First.Site);
    // The hardware counts waves at a barrier, whichever lanes are active.
    W.IsAtBarrier = S.Op == Operation::Barrier;
    if (W.IsAtBarrier || S.Op == Operation::Poll)
      return;
    if (S.Op == Operation::HostCall)
      serveHostCall(First);
    else
      exchange(S, Job->Env.Gpu, Lanes, W.Ready);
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

void Workgroup::flushOutput() {
  for (const std::string &Text : make_second_range(Printed))
    Job->Env.Output.print(Job->Index, Now.Index, Text);
  Printed.clear();
}

/// Code that lacks a barrier mostly needs the first or the last wave to run
/// before or after all others, or waves to run in order. So the odd waves go
/// first, and in every other workgroup that order is reversed.
unsigned Workgroup::waveInTurn(unsigned Turn) const {
  if (!kernel().MayRace)
    return Turn;
  unsigned Waves = Now.Waves.size(), Odd = Waves / 2;
  if (Now.Index % 2)
    Turn = Waves - 1 - Turn;
  return Turn < Odd ? 2 * Turn + 1 : 2 * (Turn - Odd);
}

Workgroup::Outcome Workgroup::run() {
  Running = this;
  HasChanged = false;
  size_t Width = Job->Env.Gpu.Lanes;
  bool IsLive = true;
  for (unsigned Polls = 0; IsLive && Polls < PollsPerRun;) {
    bool HasPolled = IsLive = false;
    for (unsigned Turn : seq(Now.Waves.size())) {
      unsigned I = waveInTurn(Turn);
      Wave &W = Now.Waves[I];
      if (W.Live && !W.IsAtBarrier)
        runWave(W,
                MutableArrayRef(Now.Lanes).slice(I * Width).take_front(Width));
      IsLive |= W.Live != 0;
      HasPolled |= W.Live && !W.IsAtBarrier;
    }
    flushOutput();
    if (HasPolled) {
      ++Polls;
      continue;
    }
    Races.forget();
    for (Wave &W : Now.Waves)
      W.IsAtBarrier = false;
  }
  Running = nullptr;
  return !IsLive      ? Outcome::Finished
         : HasChanged ? Outcome::ChangedMemory
                      : Outcome::OnlyWaited;
}

/// Visits the used part of each live lane's stack.
template <typename Waves, typename Callback>
static void forEachStack(const Waves &All, ArrayRef<Lane> Lanes, size_t Width,
                         Callback Visit) {
  for (const auto &W : All) {
    forEachLane(W.Live, [&](unsigned I) {
      Visit(Lanes[I].StackPointer, Lanes[I].StackTop - Lanes[I].StackPointer);
    });
    Lanes = Lanes.drop_front(std::min(Width, Lanes.size()));
  }
}

void Workgroup::save(Snapshot &To) const {
  To.Threads = Now;
  To.Memory.assign(Registers.Lds, LdsBytes);
  forEachStack(
      Now.Waves, Now.Lanes, Job->Env.Gpu.Lanes,
      [&](char *Stack, size_t Size) { To.Memory.append(Stack, Size); });
}

void Workgroup::restore(const Snapshot &From) {
  Now = From.Threads;
  Races.forget();
  Registers.Id = Job->Request.Grid.at(Now.Index);
  const char *Next = From.Memory.data();
  auto CopyBack = [&](char *To, size_t Size) {
    std::memcpy(To, Next, Size);
    Next += Size;
  };
  CopyBack(Registers.Lds, LdsBytes);
  forEachStack(Now.Waves, Now.Lanes, Job->Env.Gpu.Lanes, CopyBack);
}

uint64_t Workgroup::Snapshot::fingerprint() const {
  hash_code Hash = xxh3_64bits(Memory);
  for (const Wave &W : Threads.Waves)
    Hash = hash_combine(Hash, W.Live, W.Ready, W.IsAtBarrier);
  return Hash;
}

} // namespace hipshift::sim
