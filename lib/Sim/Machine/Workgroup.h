//===- Workgroup.h - Running the lanes of one workgroup ---------*- C++ -*-===//
//
// Each lane is a fiber, and runs until it reaches a site. When all lanes of a
// wave wait, those at the earliest site are the ones that the hardware would
// have active: they carry out the site's operation and run on.
//
// A worker thread owns one Workgroup and reuses it. A workgroup that waits for
// others is copied out, and later back to the same addresses.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_WORKGROUP_H
#define HIPSHIFT_SIM_MACHINE_WORKGROUP_H

#include "Sim/Machine/Dispatch.h"
#include "Sim/Machine/HostCall.h"
#include "Sim/Machine/Lane.h"

namespace hipshift::sim {

class Workgroup {
  struct Wave {
    LaneMask Live, Ready;
    bool IsAtBarrier;
  };

  /// With the stacks and LDS, the complete state of a workgroup.
  struct State {
    uint64_t Index;
    std::vector<Lane> Lanes;
    std::vector<Wave> Waves;
    unsigned StacksUsed;
  };

public:
  struct Snapshot {
    State Threads;
    std::string Memory;

    /// Equal for two snapshots from which the workgroup would run alike.
    uint64_t fingerprint() const;
    /// A thread that is in a polling loop.
    Dim3 waitingThread() const;
  };

  enum class Outcome { Finished, ChangedMemory, OnlyWaited };

  explicit Workgroup(DeviceMemory &Memory);

  void attach(Dispatch &D);
  void start(uint64_t Index);
  /// Runs to the end, or until it has polled for a while.
  Outcome run();
  void save(Snapshot &To) const;
  void restore(const Snapshot &From);

  /// The lane that this thread is running, if any.
  static Lane *currentLane();

  // The rest is for the running lane.

  /// Waits at L.Site until the wave has carried out its operation.
  void suspend(Lane &L) { resumeNext(L.StackPointer); }
  void noteChange() { HasChanged = true; }
  [[noreturn]] void stopAt(const Lane &L, const Twine &Message) const;

  Dispatch &dispatch() const { return *Job; }
  DeviceMemory &memory() const { return Memory; }
  size_t ldsBytes() const { return LdsBytes; }

  /// Room for a kernel's private memory, a callee's, and the simulator's.
  static constexpr size_t StackBytes = 3 * MaxPrivateBytes;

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
  void resumeNext(char *&Save);
  void runWave(Wave &W, MutableArrayRef<Lane> Lanes);
  void serveHostCall(const Lane &Caller);

  DeviceMemory &Memory;
  char *Stacks;
  HostCall Host;
  ImplicitArguments Implicit;
  DispatchPacket Packet;
  GroupRegisters Registers;

  Dispatch *Job = nullptr;
  size_t LdsBytes = 0;
  State Now;
  bool HasChanged = false;

  Wave *RunningWave = nullptr;
  Lane *WaveLanes = nullptr;
  Lane *RunningLane = nullptr;
  char *Scheduler = nullptr;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_WORKGROUP_H
