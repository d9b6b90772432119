//===- Runtime.cpp - The state behind HIP's runtime interface -------------===//

#include "Sim/Runtime/Runtime.h"
#include "Sim/Device/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <pthread.h>

namespace hipshift::sim {

using enum Status;
using namespace std::chrono_literals;

/// Set on the way from a function that ends in _spt to its plain form.
[[gnu::tls_model("initial-exec"), gnu::visibility("hidden")]] thread_local bool
    EnteredPerThread asm("EnteredPerThread");

/// How many of Count devices a list such as "1,0" leaves. It ends at the first
/// entry that names none. The devices are alike, so their order is of no
/// matter.
static int countVisible(const std::optional<std::string> &List, int Count) {
  if (!List)
    return Count;
  DeviceSet Visible;
  for (StringRef Entry : split(*List, ',')) {
    int Number;
    if (Entry.trim().getAsInteger(10, Number) || Number < 0 || Number >= Count)
      break;
    Visible.set(Number);
  }
  return int(Visible.count());
}

Runtime::Runtime()
    : TracePath(textSetting("HIPSHIFT_SIM_TRACE")),
      // A trace must not depend on how fast the host is.
      Tasks(Mutex, TracePath ? 5000ms : 200ms) {
  int Count =
      int(numberSetting("HIPSHIFT_SIM_DEVICES", MaxDevices).value_or(2));
  // HIP numbers the devices that ROCr leaves, and ignores an empty list.
  Count = countVisible(sys::Process::GetEnv("ROCR_VISIBLE_DEVICES"), Count);
  Count = countVisible(textSetting("HIP_VISIBLE_DEVICES"), Count);
  HasNoDevice = Count == 0;
  for (int Number = 0; Number < std::max(Count, 1); ++Number)
    open(Devices.emplace_back(Number, Memory, Units));
  std::atexit([] { get().drain(); });
  pthread_atfork(nullptr, nullptr, [] { get().IsForked = get().HasStarted; });
}

Runtime &Runtime::get() {
  static Runtime &Instance = *new Runtime;
  return Instance;
}

void Runtime::open(Device &D) {
  D.NullStream = Streams.add({D.Number, ++LastId});
  D.CurrentPool = D.DefaultPool = Pools.add({D.Number});
}

const Target &Runtime::target() {
  std::scoped_lock Lock(Devices[0].Code.Mutex);
  return Devices[0].Code.target();
}

VersionTuple Runtime::release() {
  std::scoped_lock Lock(Devices[0].Code.Mutex);
  return Devices[0].Code.release();
}

std::optional<Allocation> Runtime::allocationOf(const void *Address) const {
  std::optional<Allocation> A = Memory.find(Address);
  return A && A->sizeFrom(Address) ? A : std::nullopt;
}

LaunchRecord &Runtime::record() {
  if (!Record)
    Record.emplace(target().Name, release().getAsString());
  return *Record;
}

void Runtime::drain() {
  // A callback may call exit.
  if (IsForked || Scheduler::current())
    return;
  std::scoped_lock Lock(Mutex);
  Tasks.waitForAll();
  Output.flush();
}

namespace {

/// A plain pointer, since static destructors call the runtime after those of
/// thread-local variables have run.
thread_local ThreadState *State;

struct ThreadEnd {
  ~ThreadEnd() {
    Runtime &R = Runtime::get();
    // On a GPU, the work would be over before the program's statics are gone.
    if (get_threadid() == uint64_t(sys::Process::getProcessId())) {
      R.drain();
      return;
    }
    std::unique_ptr<ThreadState> Old(std::exchange(State, nullptr));
    if (R.IsForked || Scheduler::current())
      return;
    std::scoped_lock Lock(R.Mutex);
    for (Stream *S : Old->OwnStreams)
      if (R.Streams.contains(S)) {
        R.wait(S->Last);
        R.Streams.remove(S);
      }
  }
};

} // namespace

ThreadState &thisThread() {
  if (!State) {
    State = new ThreadState;
    static thread_local ThreadEnd AtEnd;
  }
  return *State;
}

Status enterQuietly(function_ref<Status(Runtime &)> Body) {
  thisThread().IsPerThreadCall = std::exchange(EnteredPerThread, false);
  Runtime &R = Runtime::get();
  if (R.IsForked) {
    note("call refused: this process was forked after its parent's first call "
         "of the runtime");
    return NotInitialized;
  }
  if (R.HasNoDevice)
    return NoDevice;
  std::scoped_lock Lock(R.Mutex);
  R.HasStarted = true;
  Status Result = Body(R);
  R.Tasks.rouse();
  return Result;
}

Status enter(function_ref<Status(Runtime &)> Body) {
  Status Result = enterQuietly(Body);
  ThreadState &Thread = thisThread();
  if (Result != Success && Result != NotReady)
    Thread.LastError = Result;
  return Thread.LastResult = Result;
}

Status enterUnsafe(function_ref<Status(Runtime &)> Body) {
  return enter([&](Runtime &R) {
    return R.spoilStrictCaptures() ? StreamCaptureUnsupported : Body(R);
  });
}

Status answer(Status Result) {
  return enter([=](Runtime &) { return Result; });
}

Status withDevice(int Number, function_ref<Status(Runtime &, Device &)> Body) {
  return enter([&](Runtime &R) {
    return R.hasDevice(Number) ? Body(R, R.Devices[Number]) : InvalidDevice;
  });
}

Status withStream(Stream *Handle,
                  function_ref<Status(Runtime &, Stream &)> Body) {
  return enter([&](Runtime &R) {
    Stream *S = R.findStream(Handle);
    return S ? Body(R, *S) : refuseStream(R);
  });
}

Status refuseStream(Runtime &R, Status Refusal) {
  if (R.isRocm7())
    stop("a runtime function was given a stream that is destroyed or was never "
         "created, which crashes ROCm 7");
  return Refusal;
}

} // namespace hipshift::sim
