//===- Workgroup.cpp - Running the lanes of one workgroup -----------------===//

#include "Sim/Machine/Workgroup.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"
#include <cstdio>

namespace hipshift::sim {

constexpr size_t AllStackBytes = MaxGroupThreads * Workgroup::StackStride;
/// Far more than the frames of the largest WaveCode, with its local variables.
constexpr size_t MaxWaveMemoryBytes = size_t(1) << 30;

/// An unchecked read outside LDS gives zero, as on the GPU.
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
    : Memory(Memory),
      // Pointers to local variables have 32 bits, so all of those lie together.
      Stacks(reservePages(AllStackBytes + MaxWaveMemoryBytes)), Host(Memory) {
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
  Dim3 Id = {0, 0, 0};
  for (auto [I, Thread] : enumerate(Now.Lanes)) {
    Thread.Id = Id;
    Thread.Index = I & (D.Env.Gpu.Lanes - 1);
    Thread.Group = &Registers;
    Thread.Owner = this;
    L.Block.advance(Id);
  }
  AttachedLoops = nullptr;
  HasLaneState = true;
}

void Workgroup::attachLoops(const WaveCode &Code) {
  AttachedLoops = &Code;
  Windows.assign(Code.CheckedAccesses, {});
  Accesses.Windows = Windows.data();

  // Waves that run to their end one after the other can share their memory.
  size_t Width = Job->Env.Gpu.Lanes;
  size_t Copies = Code.Suspends ? divideCeil(Now.Lanes.size(), Width) : 1;
  size_t FrameBytes = alignTo(Copies * Code.FrameBytes, PageBytes);
  WaveMemory = {Stacks + AllStackBytes,
                FrameBytes + Copies * Width * Code.PrivateBytes};
  for (auto [I, Thread] : enumerate(Now.Lanes)) {
    WaveRegisters &Own = OfWaves[I / Width];
    if (Thread.Index == 0) {
      Own.Arguments = Registers.Arguments;
      Own.Group = &Registers;
      Own.Private = WaveMemory.data() + FrameBytes +
                    (Code.Suspends ? I * Code.PrivateBytes : 0);
    }
    Own.X[Thread.Index] = Thread.Id.X;
    Own.Y[Thread.Index] = Thread.Id.Y;
    Own.Z[Thread.Index] = Thread.Id.Z;
    Own.Index[Thread.Index] = Thread.Index;
    Own.Lanes[Thread.Index] = &Thread;
  }
}

void Workgroup::start(uint64_t Index) {
  Now.Index = Index;
  Now.Loops = kernel().Loops;
  if (Now.Loops && !AttachedLoops)
    attachLoops(*Now.Loops);
  Registers.Id = Job->Request.Grid.at(Index);
  std::memset(Registers.Lds, StaleLdsByte, LdsBytes);
  Races.forget();
  if (std::exchange(HasLaneState, false))
    for (Lane &L : Now.Lanes)
      L.Clock = L.Mode = 0;

  Now.Waves.clear();
  size_t Width = Job->Env.Gpu.Lanes;
  for (size_t First = 0; First < Now.Lanes.size(); First += Width) {
    auto All =
        maskTrailingOnes<LaneMask>(std::min(Width, Now.Lanes.size() - First));
    Now.Waves.push_back({All, All});
  }
}

/// The innermost call in the user's code that L is in.
std::optional<uint32_t> Workgroup::usersCall(const Lane &L) const {
  const Kernel &K = kernel();
  for (uint32_t Call : reverse(L.Calls))
    if (K.Lines[K.Sites[Call].Line].IsUsers)
      return Call;
  return std::nullopt;
}

void Workgroup::stopAt(const Lane &L, const Twine &Message, LineIndex Line) {
  const Kernel &K = kernel();
  uint32_t LastSite = Now.Waves[threadOf(L) / Job->Env.Gpu.Lanes].Site;
  if (auto Call = usersCall(L); Call && !K.Lines[Line].IsUsers)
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

void Workgroup::runLoops(unsigned Number) {
  Wave &W = Now.Waves[Number];
  const WaveCode &Code = *Now.Loops;
  W.Callee = nullptr;
  Accesses.Lanes = RunningLane = WaveLanes;
  Code.Run(W, OfWaves[Number],
           WaveMemory.data() + (Code.Suspends ? Number * Code.FrameBytes : 0),
           Accesses);
  RunningLane = nullptr;
}

/// Runs a wave until it ends, reaches a barrier or polls.
void Workgroup::runWave(unsigned Number) {
  Wave &W = *(RunningWave = &Now.Waves[Number]);
  WaveLanes = &Now.Lanes[size_t(Number) * Job->Env.Gpu.Lanes];
  if (!Now.Loops) {
    if (!W.Callee)
      startFibers(W, kernel().Entry);
    runFibers(W);
    W.Live = W.OnFibers;
    return;
  }
  while (!W.OnFibers || runFibers(W)) {
    runLoops(Number);
    if (!W.Callee) {
      if (W.Ready)
        W.IsAtBarrier = kernel().Sites[W.Site].Op == Operation::Barrier;
      else
        W.Live = 0;
      return;
    }
    startFibers(W, W.Callee);
  }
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
  bool IsLive = true;
  for (unsigned Polls = 0; IsLive && Polls < PollsPerRun;) {
    bool HasPolled = IsLive = false;
    for (unsigned Turn : seq(Now.Waves.size())) {
      unsigned I = waveInTurn(Turn);
      Wave &W = Now.Waves[I];
      if (W.Live && !W.IsAtBarrier)
        runWave(I);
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

/// Visits the used part of each fiber's stack.
template <typename Waves, typename Callback>
static void forEachStack(const Waves &All, ArrayRef<Lane> Lanes, size_t Width,
                         Callback Visit) {
  for (const auto &W : All) {
    forEachLane(W.OnFibers, [&](unsigned I) {
      Visit(Lanes[I].StackPointer, Lanes[I].StackTop - Lanes[I].StackPointer);
    });
    Lanes = Lanes.drop_front(std::min(Width, Lanes.size()));
  }
}

void Workgroup::save(Snapshot &To) const {
  To.Threads = Now;
  To.Memory.assign(Registers.Lds, LdsBytes);
  if (Now.Loops)
    To.Memory.append(WaveMemory.data(), WaveMemory.size());
  forEachStack(
      Now.Waves, Now.Lanes, Job->Env.Gpu.Lanes,
      [&](char *Stack, size_t Size) { To.Memory.append(Stack, Size); });
}

void Workgroup::restore(const Snapshot &From) {
  Now = From.Threads;
  HasLaneState = true;
  Races.forget();
  Registers.Id = Job->Request.Grid.at(Now.Index);
  const char *Next = From.Memory.data();
  auto CopyBack = [&](char *To, size_t Size) {
    std::memcpy(To, Next, Size);
    Next += Size;
  };
  CopyBack(Registers.Lds, LdsBytes);
  if (Now.Loops)
    CopyBack(WaveMemory.data(), WaveMemory.size());
  forEachStack(Now.Waves, Now.Lanes, Job->Env.Gpu.Lanes, CopyBack);
}

uint64_t Workgroup::Snapshot::fingerprint() const {
  hash_code Hash = xxh3_64bits(Memory);
  for (const Wave &W : Threads.Waves)
    Hash = hash_combine(Hash, W.Live, W.Ready, W.IsAtBarrier, W.Resume);
  return Hash;
}

} // namespace hipshift::sim
