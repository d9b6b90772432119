//===- Runtime.h - The state behind HIP's runtime interface -----*- C++ -*-===//
//
// One mutex guards all of it. A function that waits for the device lets go of
// the mutex meanwhile, so handles may have gone stale when it returns.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_RUNTIME_RUNTIME_H
#define HIPSHIFT_SIM_RUNTIME_RUNTIME_H

#include "Sim/Device/Record.h"
#include "Sim/Jit/Compiler.h"
#include "Sim/Machine/Machine.h"
#include "Sim/Runtime/Objects.h"
#include <set>

namespace hipshift::sim {

/// A kernel or variable, as host code registered it.
struct Symbol {
  const Unit *Owner;
  std::string Name;
};

/// A kernel of one device.
struct DeviceKernel {
  Kernel *Code = nullptr;
  const Function *Source = nullptr;
};

/// All devices are alike, and each has its own copy of the program's variables.
struct Device {
  Device(int Number, DeviceMemory &Memory, const std::deque<Unit> &Units)
      : Number(Number), Code(Memory, Units, Number) {}

  const int Number;
  Program Code;
  /// Made on first use: many programs end before they launch anything.
  std::optional<Compiler> Jit;
  /// By host-side address.
  DenseMap<const void *, DeviceKernel> Kernels;

  Stream *NullStream = nullptr;
  MemoryPool *DefaultPool = nullptr, *CurrentPool = nullptr;
  /// Those whose memory this one's kernels may use.
  DeviceSet Peers;
  size_t UsedBytes = 0;
  unsigned Flags = 0;
  size_t StackBytes = 1024, HeapBytes = 8 << 20;
};

/// The <<<...>>> of a launch whose arguments are being evaluated.
struct LaunchConfig {
  Dim3 Grid, Block;
  size_t LdsBytes;
  Stream *Queue;
};

/// What the runtime keeps for each of the program's threads.
struct ThreadState {
  /// The result of the last call, and that of the last call that failed.
  Status LastResult = Status::Success, LastError = Status::Success;
  int DeviceNumber = 0;
  SmallVector<Device *> Contexts;
  /// A stack, since an argument may itself launch a kernel.
  std::vector<LaunchConfig> OpenLaunches;
  CaptureMode Mode = CaptureMode::Global;
  std::array<Stream *, MaxDevices> OwnStreams = {};
  /// Whether the call under way takes the null stream to mean the thread's own.
  bool IsPerThreadCall = false;
};

ThreadState &thisThread();

class Runtime {
public:
  /// The process's one runtime. It is never destroyed, because programs free
  /// device memory from their own static destructors.
  static Runtime &get();

  std::mutex Mutex;
  const std::optional<std::string> TracePath;
  Scheduler Tasks;
  DeviceMemory Memory;
  Console Output;
  std::deque<Unit> Units;
  std::deque<Device> Devices;

  DenseMap<const void *, Symbol> Kernels, Variables;
  /// The device that each module was loaded on. A library has none.
  DenseMap<const Unit *, std::optional<int>> Modules;
  Handles<Stream> Streams;
  Handles<Event> Events;
  Handles<Capture> Captures;
  Handles<Graph> Graphs;
  Handles<Schedule> Schedules;
  Handles<MemoryPool> Pools;
  /// The pool that each live stream-ordered allocation came from.
  DenseMap<const void *, MemoryPool *> PoolOf;
  std::set<std::string> ErrorTexts;
  /// Numbers streams and captures.
  uint64_t LastId = 0;

  /// ROCm does not survive a fork that comes after its first call.
  bool HasStarted = false, IsForked = false;
  /// The environment hides all devices. One stays, to answer for the target.
  bool HasNoDevice = false;

  const Target &target();
  /// The ROCm that the program was built for.
  VersionTuple release();
  bool isRocm7() { return release() >= VersionTuple(7); }

  Device &device() { return Devices[thisThread().DeviceNumber]; }
  bool hasDevice(int Number) const { return size_t(Number) < Devices.size(); }
  /// Gives the device its null stream and its pool.
  void open(Device &D);

  /// The allocation that holds the byte at Address.
  std::optional<Allocation> allocationOf(const void *Address) const;
  LaunchRecord &record();

  /// Runs whatever is still held, as the program or a library of it ends.
  void drain();

  // In Submission.cpp.

  /// The stream behind a handle, the default ones included, or null.
  Stream *findStream(Stream *Handle);
  /// What new work on S has to wait for.
  SmallVector<TaskRef> predecessors(const Stream &S);
  /// Queues or captures the command.
  Status submit(Stream &S, Prepared P);
  /// Makes later work on S wait for T.
  void orderAfter(Stream &S, const TaskRef &T);
  void wait(ArrayRef<TaskRef> Goals);
  void waitForDevice(int Number);
  Status synchronize(Stream &S);

  // In Capture.cpp.

  /// Spoils every capture, and returns whether there is one.
  bool spoilCaptures();
  /// The same for those whose mode forbids this thread an unsafe call.
  bool spoilStrictCaptures();
  /// For the calls that only ROCm 7 counts as unsafe.
  bool spoilStrictCapturesInRocm7();
  /// Takes all streams and events out of C, and destroys it.
  void endCapture(const Capture *C);

  // In Execution.cpp.

  DeviceKernel findKernel(Device &D, const void *Address);
  /// The device memory of a variable, on the current device.
  std::optional<Allocation> findVariable(const Symbol &Name);
  std::optional<Allocation> findVariable(const void *Address);
  /// Compiles the kernel, and returns the work that runs it.
  Work workFor(Device &D, DeviceKernel K, Launch Request);

private:
  Runtime();

  TaskRef addTasks(const Command &C, ArrayRef<TaskRef> After, const Stream *On);
  void run(Device &D, Launch Request, ArrayRef<BufferUse> Buffers);

  /// There are more than one only while kernels wait for each other.
  std::vector<std::unique_ptr<Machine>> IdleMachines;
  std::optional<LaunchRecord> Record;
};

/// Runs the body of an interface function, and keeps its result for
/// hipGetLastError. Calls do not nest.
Status enter(function_ref<Status(Runtime &)> Body);
/// The same, but the result is only returned.
Status enterQuietly(function_ref<Status(Runtime &)> Body);
/// For a call that ROCm refuses while a graph is captured in a strict mode.
Status enterUnsafe(function_ref<Status(Runtime &)> Body);
/// For an interface function that needs nothing of the runtime.
Status answer(Status Result);

Status withDevice(int Number, function_ref<Status(Runtime &, Device &)> Body);
Status withStream(Stream *Handle,
                  function_ref<Status(Runtime &, Stream &)> Body);
/// What ROCm 6 answers to a stream that does not exist. ROCm 7 crashes.
Status refuseStream(Runtime &R, Status Refusal = Status::ContextIsDestroyed);

/// Stores a result, and fails if there is nowhere to store it.
template <typename T> Status give(T *To, std::type_identity_t<T> Result) {
  if (!To)
    return Status::InvalidValue;
  *To = std::move(Result);
  return Status::Success;
}

inline Status require(bool Condition, Status Otherwise = Status::InvalidValue) {
  return Condition ? Status::Success : Otherwise;
}

Status allocate(Runtime &R, Device &D, void **Result, size_t Size,
                MemoryKind Kind, unsigned Flags = 0);
/// Waits for the device as ROCm does, and frees an allocation of such a kind.
Status release(Runtime &R, void *Pointer,
               std::initializer_list<MemoryKind> Kinds);
/// Counts A as free, on its device and in its pool.
void refund(Runtime &R, const Allocation &A);

/// How many such blocks one compute unit holds.
unsigned residentGroups(const Target &T, const Kernel &K, uint64_t Threads,
                        size_t DynamicLdsBytes);

/// ROCm's launch functions refuse the same mistake with different errors.
enum class LaunchKind { Plain, Cooperative, Module, CooperativeModule };

Status submitLaunch(Runtime &R, Stream *Handle, const KernelParameters &P,
                    LaunchKind Kind);
Prepared prepareLaunch(Runtime &R, const KernelParameters &P);
Prepared prepareCopy(Runtime &R, const CopyParameters &P);
Prepared prepareCopy(Runtime &R, void *To, const void *From, size_t Size,
                     CopyKind Kind);
Prepared prepareCopyToSymbol(Runtime &R, const void *Symbol, const void *From,
                             size_t Size, size_t Offset, CopyKind Kind);
Prepared prepareCopyFromSymbol(Runtime &R, void *To, const void *Symbol,
                               size_t Size, size_t Offset, CopyKind Kind);
Prepared prepareFill(Runtime &R, const FillParameters &P);
Prepared prepareHostCall(Runtime &R, const HostParameters &P);
Status recordEvent(Runtime &R, Stream &S, Event *E);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RUNTIME_RUNTIME_H
