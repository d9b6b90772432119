//===- Runtime.h - The state behind HIP's runtime interface -----*- C++ -*-===//
//
// There is one device. Work runs when it is submitted, which is one of the
// orders that streams allow, unless its stream is being captured into a graph.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_RUNTIME_RUNTIME_H
#define HIPSHIFT_SIM_RUNTIME_RUNTIME_H

#include "Sim/Device/Record.h"
#include "Sim/Jit/Compiler.h"
#include "Sim/Machine/Machine.h"
#include "Sim/Runtime/Abi.h"
#include <chrono>
#include <set>

namespace hipshift::sim {

/// Something that a stream or a graph can run.
struct Work {
  NodeType Type = NodeType::Empty;
  std::function<void()> Run;
};

/// Work, or why it was refused.
struct Prepared {
  Prepared(Status Refusal) : Result(Refusal) {}
  Prepared(NodeType Type, std::function<void()> Run)
      : Action{Type, std::move(Run)} {}

  Status Result = Status::Success;
  Work Action;
};

struct Node {
  Work Action;
  std::vector<Node *> Dependencies;
};

struct Graph {
  std::vector<std::unique_ptr<Node>> Nodes;
  /// Whether a call that is not allowed during its capture was made.
  bool IsSpoilt = false;

  Node *add(Work Action, ArrayRef<Node *> Dependencies);
};

/// A position in a graph under capture: what later work will depend on.
struct Capture {
  Graph *Into = nullptr;
  std::vector<Node *> Tail;
};

struct Stream {
  unsigned Flags = 0;
  int Priority = 0;
  Capture Capturing;
  bool BeganCapture = false;
};

struct Event {
  unsigned Flags = 0;
  std::optional<std::chrono::steady_clock::time_point> Time;
  Capture Captured;
};

/// Owns the objects behind one kind of handle, and can tell a stale one.
template <typename T> class Handles {
public:
  T *add(std::unique_ptr<T> Object) {
    T *Handle = Object.get();
    Objects[Handle] = std::move(Object);
    return Handle;
  }
  T *add(T Object) { return add(std::make_unique<T>(std::move(Object))); }
  bool contains(const T *Handle) const { return Objects.contains(Handle); }
  bool remove(const T *Handle) { return Objects.erase(Handle); }
  auto all() { return make_pointee_range(make_second_range(Objects)); }

private:
  std::map<const T *, std::unique_ptr<T>> Objects;
};

/// An instantiated graph: work in an order that its dependencies allow.
struct Schedule {
  struct Step {
    const Node *Origin;
    Work Action;
    bool IsEnabled = true;
  };
  std::vector<Step> Steps;
};

struct MemoryPool {
  /// By hipMemPoolAttr.
  std::array<uint64_t, 9> Attributes = {0, 1, 1, 1};
};

/// A kernel or variable, as host code registered it.
struct Symbol {
  Unit *Owner;
  std::string Name;
};

class Runtime {
public:
  /// The process's one runtime. It is never destroyed, because programs free
  /// device memory from their own static destructors.
  static Runtime &get();

  std::recursive_mutex Mutex;
  DeviceMemory Memory;
  Program Code{Memory};
  Console Output;

  DenseMap<const void *, Symbol> Kernels, Variables;
  Handles<Stream> Streams;
  Handles<Event> Events;
  Handles<Graph> Graphs;
  Handles<Schedule> Schedules;
  Handles<MemoryPool> Pools;
  MemoryPool *DefaultPool = Pools.add(MemoryPool()), *CurrentPool = DefaultPool;
  /// The pool that each live stream-ordered allocation came from.
  DenseMap<const void *, MemoryPool *> PoolOf;

  std::set<std::string> ErrorTexts;
  unsigned DeviceFlags = 0;
  /// By hipLimit_t: stack, printf buffer, heap.
  std::array<size_t, 3> Limits = {1024, 1 << 20, 8 << 20};

  /// The stream behind a handle, the default ones included, or null.
  Stream *findStream(Stream *Handle);
  /// Runs or captures the work.
  Status submit(Stream *Handle, Prepared P);
  /// Runs it, as a call that blocks the host does, unless a stream is captured.
  Status runNow(const Prepared &P);

  /// The kernel whose host-side address this is, or null.
  Kernel *findKernel(const void *Address);
  /// The device memory of the variable whose host-side address this is.
  std::optional<Allocation> findVariable(const void *Address);
  void run(const Launch &Request);
  LaunchRecord &record();

private:
  Runtime();

  Stream DefaultStream, PerThreadStream;
  std::optional<std::string> TracePath;
  /// Made on first use: many programs end before they launch anything.
  std::optional<Compiler> Jit;
  std::optional<Machine> Gpu;
  std::optional<LaunchRecord> Record;
};

/// What hipGetLastError reports. In ROCm 6 every call sets it.
Status &lastStatus();

/// Runs the body of an interface function.
Status enter(function_ref<Status(Runtime &)> Body);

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

Prepared prepareLaunch(Runtime &R, const KernelParameters &P,
                       bool IsCooperative = false);
Prepared prepareCopy(Runtime &R, const CopyParameters &P);
Prepared prepareCopy(Runtime &R, void *To, const void *From, size_t Size,
                     CopyKind Kind);
Prepared prepareCopyToSymbol(Runtime &R, const void *Symbol, const void *From,
                             size_t Size, size_t Offset, CopyKind Kind);
Prepared prepareCopyFromSymbol(Runtime &R, void *To, const void *Symbol,
                               size_t Size, size_t Offset, CopyKind Kind);
Prepared prepareFill(Runtime &R, const FillParameters &P);
Prepared prepareHostCall(Runtime &R, const HostParameters &P);
Prepared prepareRecord(Runtime &R, Event *E);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RUNTIME_RUNTIME_H
