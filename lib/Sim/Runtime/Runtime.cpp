//===- Runtime.cpp - The state behind HIP's runtime interface -------------===//

#include "Sim/Runtime/Runtime.h"
#include "Sim/Device/Trace.h"
#include "llvm/Support/Process.h"

namespace hipshift::sim {

using enum Status;

Runtime::Runtime() : TracePath(sys::Process::GetEnv("HIPSHIFT_SIM_TRACE")) {
  if (TracePath && TracePath->empty())
    TracePath.reset();
  std::atexit([] { get().Output.flush(); });
}

Runtime &Runtime::get() {
  static Runtime &Instance = *new Runtime;
  return Instance;
}

Status &lastStatus() {
  static thread_local Status Last = Success;
  return Last;
}

Status enter(function_ref<Status(Runtime &)> Body) {
  Runtime &R = Runtime::get();
  std::scoped_lock Lock(R.Mutex);
  return lastStatus() = Body(R);
}

Node *Graph::add(Work Action, ArrayRef<Node *> Dependencies) {
  return Nodes
      .emplace_back(
          std::make_unique<Node>(std::move(Action), Dependencies.vec()))
      .get();
}

Stream *Runtime::findStream(Stream *Handle) {
  switch (reinterpret_cast<uintptr_t>(Handle)) {
  case 0:
  case 1: // hipStreamLegacy
    return &DefaultStream;
  case 2: // hipStreamPerThread
    return &PerThreadStream;
  default:
    return Streams.contains(Handle) ? Handle : nullptr;
  }
}

Status Runtime::submit(Stream *Handle, Prepared P) {
  Stream *S = findStream(Handle);
  if (!S)
    return ContextIsDestroyed;
  if (P.Result != Success)
    return P.Result;
  if (Capture &C = S->Capturing; C.Into)
    C.Tail = {C.Into->add(std::move(P.Action), C.Tail)};
  else
    P.Action.Run();
  return Success;
}

Status Runtime::runNow(const Prepared &P) {
  Output.flush();
  // ROCm refuses this for any stream, and CUDA only for a blocking one.
  bool IsCapturing = false;
  for (Stream &S : Streams.all())
    if (S.Capturing.Into)
      IsCapturing = S.Capturing.Into->IsSpoilt = true;
  if (IsCapturing)
    return StreamCaptureImplicit;
  if (P.Result == Success)
    P.Action.Run();
  return P.Result;
}

Kernel *Runtime::findKernel(const void *Address) {
  auto Found = Kernels.find(Address);
  if (Found == Kernels.end())
    return nullptr;
  auto *Source = dyn_cast_or_null<Function>(
      Code.find(*Found->second.Owner, Found->second.Name));
  if (!Source)
    return nullptr;
  if (!Jit)
    Jit.emplace(Code, TracePath.has_value());
  return &Jit->lower(*Source);
}

std::optional<Allocation> Runtime::findVariable(const void *Address) {
  auto Found = Variables.find(Address);
  if (Found == Variables.end()) {
    // Host code names a managed variable by its memory.
    std::optional<Allocation> A = Memory.find(Address);
    return A && A->Kind == MemoryKind::Managed ? A : std::nullopt;
  }
  auto *V = dyn_cast_or_null<GlobalVariable>(
      Code.find(*Found->second.Owner, Found->second.Name));
  return V ? Memory.find(Code.addressOf(*V)) : std::nullopt;
}

static unsigned workerCount(bool IsTracing) {
  // Workgroups that race would make the trace differ from run to run.
  if (IsTracing)
    return 1;
  std::optional<std::string> Setting =
      sys::Process::GetEnv("HIPSHIFT_SIM_THREADS");
  if (!Setting)
    return hardware_concurrency().compute_thread_count();
  unsigned Count;
  if (StringRef(*Setting).getAsInteger(10, Count) || Count == 0)
    stop("HIPSHIFT_SIM_THREADS is '" + *Setting + "', not a positive number");
  return Count;
}

LaunchRecord &Runtime::record() {
  if (!Record)
    Record.emplace(Code.target().Name);
  return *Record;
}

void Runtime::run(const Launch &Request) {
  if (!Gpu)
    Gpu.emplace(Environment{Code.target(), Memory, Output},
                workerCount(TracePath.has_value()));
  record().addLaunch();
  Jit->compile(*Request.Function);
  uint64_t Index = Gpu->run(Request);
  if (TracePath) {
    Code.placeVariables();
    appendToTrace(*TracePath, Index, hashDeviceMemory(Memory),
                  Request.Function->Name);
  }
}

} // namespace hipshift::sim
