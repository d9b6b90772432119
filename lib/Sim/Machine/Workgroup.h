//===- Workgroup.h - Running the lanes of one workgroup ---------*- C++ -*-===//
//
// Waves take turns, each until a barrier or a poll. An optimised kernel has a
// WaveCode, which runs a wave in lockstep.
//
// In any other, each lane is a fiber, and runs until it reaches a site. When
// all lanes of a wave wait, those at the earliest site are the ones that the
// hardware would have active: they carry out the site's operation and run on.
// A WaveCode calls some functions in that way too.
//
// A worker thread owns one Workgroup and reuses it. A workgroup that waits for
// others is copied out, and later back to the same addresses.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_WORKGROUP_H
#define HIPSHIFT_SIM_MACHINE_WORKGROUP_H

#include "Sim/Machine/AccessState.h"
#include "Sim/Machine/Dispatch.h"
#include "Sim/Machine/HostCall.h"
#include "Sim/Machine/Lane.h"
#include "Sim/Machine/Races.h"

namespace hipshift::sim {

class Workgroup {
  /// With the stacks, frames and LDS, the complete state of a workgroup.
  struct State {
    uint64_t Index;
    std::vector<Lane> Lanes;
    std::vector<Wave> Waves;
    /// Null if the workgroup runs on fibers alone.
    const WaveCode *Loops;
  };

public:
  struct Snapshot {
    State Threads;
    std::string Memory;

    /// Equal for two snapshots from which the workgroup would run alike.
    uint64_t fingerprint() const;
    Position position() const { return {Threads.Index, Threads.Waves}; }
  };

  enum class Outcome { Finished, ChangedMemory, OnlyWaited };

  explicit Workgroup(DeviceMemory &Memory);

  void attach(Dispatch &D);
  void start(uint64_t Index);
  /// Runs to the end, or until it has polled for a while.
  Outcome run();
  void save(Snapshot &To) const;
  void restore(const Snapshot &From);

  /// May be called from another thread, for a report. The answer is then not
  /// of one moment.
  Position position() const { return {Now.Index, Now.Waves}; }

  /// The lane that this thread is running, if any.
  static Lane *currentLane();

  // The rest is for the running lane.

  /// Waits at L.Site until the wave has carried out its operation, and returns
  /// the lane's result.
  uint64_t suspend(Lane &L) { return resumeNext(L.StackPointer); }
  void noteChange() { HasChanged = true; }
  /// Says that a lane's mode or clock is no longer as at the start.
  void noteLaneState() { HasLaneState = true; }
  /// Without a line of the user's, this names the call that L is in, or else
  /// the last site.
  [[noreturn]] void stopAt(const Lane &L, const Twine &Message,
                           LineIndex Line = 0);

  const Kernel &kernel() const { return *Job->Request.Function; }
  /// The position of L in the workgroup.
  unsigned threadOf(const Lane &L) const { return &L - Now.Lanes.data(); }
  RaceDetector &races() { return Races; }
  /// Looks for races with an access that Count threads from First on have made
  /// side by side, of Size bytes each. Index is into Kernel::Accesses.
  void track(const Lane &First, const char *Address, size_t Size,
             unsigned Count, uint32_t Index);
  bool isPrivate(const Lane &L, const char *Address, size_t Size) const;
  /// The memory around a valid address that stays valid for the whole launch.
  StringRef extentAround(const char *Address, const Access &A) const;
  /// Whether the range lies in the kernel's arguments, open or hidden.
  bool isArgument(const char *Address, size_t Size) const;
  Dispatch &dispatch() const { return *Job; }
  DeviceMemory &memory() const { return Memory; }
  size_t ldsBytes() const { return LdsBytes; }

  /// Room for a kernel's private memory, a callee's, and the simulator's.
  static constexpr size_t StackBytes = 3 * MaxPrivateBytes;
  /// Odd in pages and in cache lines, so that the stacks' tops are spread over
  /// the sets of the TLB and of the caches.
  static constexpr size_t StackStride = StackBytes + 4096 + 3 * 64;

private:
  /// The hidden kernel arguments of code object version 5.
  struct ImplicitArguments {
    Dim3 Groups;
    uint16_t GroupSize[3], Remainder[3];
    uint64_t Reserved[2], GlobalOffset[3];
    uint16_t Dimensions;
    void *PrintfBuffer, *HostCallBuffer, *GridSync, *Heap, *Queue, *Action;
    uint32_t DynamicLdsBytes;
    char Rest[132];
  };

  /// hsa_kernel_dispatch_packet_t.
  struct DispatchPacket {
    uint16_t Header, Dimensions, GroupSize[3], Reserved;
    Dim3 Threads;
    uint32_t PrivateBytes, LdsBytes;
    char Rest[32];
  };

  static void fiberMain(void *Self);
  Lane *takeReadyLane();
  uint64_t resumeNext(char *&Save);
  unsigned waveInTurn(unsigned Turn) const;
  void startFibers(Wave &W, Kernel::Code Callee);
  bool runFibers(Wave &W);
  std::optional<uint32_t> usersCall(const Lane &L) const;
  void runLoops(unsigned Number);
  void runWave(unsigned Number);
  void attachLoops(const WaveCode &Code);
  /// Those that a WaveCode keeps outside the stack.
  StringRef localsOf(const Lane &L) const;
  void serveHostCall(const Lane &Caller);
  void flushOutput();

  DeviceMemory &Memory;
  char *Stacks;
  /// The frames of the waves, and then their lanes' local variables.
  MutableArrayRef<char> WaveMemory;
  std::array<WaveRegisters, MaxGroupWaves> OfWaves;
  /// The code that WaveMemory and Windows are laid out for.
  const WaveCode *AttachedLoops = nullptr;
  std::vector<Window> Windows;
  AccessState Accesses;
  HostCall Host;
  ImplicitArguments Implicit;
  DispatchPacket Packet;
  GroupRegisters Registers;
  RaceDetector Races;
  /// What each wave has printed in this turn.
  std::map<const Wave *, std::string> Printed;

  Dispatch *Job = nullptr;
  size_t LdsBytes = 0;
  State Now;
  bool HasChanged = false, HasLaneState = false;

  Wave *RunningWave = nullptr;
  Lane *WaveLanes = nullptr;
  Lane *RunningLane = nullptr;
  char *Scheduler = nullptr;
};

inline bool isWithin(const char *Address, size_t Size, const void *Begin,
                     size_t Length) {
  size_t Offset =
      reinterpret_cast<uintptr_t>(Address) - reinterpret_cast<uintptr_t>(Begin);
  return Offset <= Length && Size <= Length - Offset;
}

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_WORKGROUP_H
