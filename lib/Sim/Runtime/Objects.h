//===- Objects.h - What HIP's handles stand for -----------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_RUNTIME_OBJECTS_H
#define HIPSHIFT_SIM_RUNTIME_OBJECTS_H

#include "Sim/Runtime/Abi.h"
#include "Sim/Runtime/Scheduler.h"
#include "llvm/ADT/STLExtras.h"
#include <bitset>
#include <map>
#include <thread>

namespace hipshift::sim {

constexpr int MaxDevices = 8;
using DeviceSet = std::bitset<MaxDevices>;

struct Event;
struct Schedule;

/// Something that a stream or a graph can hold.
struct Command {
  NodeType Type = NodeType::Empty;
  Work Action;
  /// The event to record or to wait for.
  Event *Subject = nullptr;
  /// The graph to run.
  std::shared_ptr<const Schedule> Child;
};

/// A command, or why it was refused.
struct Prepared {
  Prepared(Status Refusal) : Result(Refusal) {}
  Prepared(Command Accepted) : Accepted(std::move(Accepted)) {}

  Status Result = Status::Success;
  Command Accepted;
};

struct Node {
  Command Content;
  std::vector<Node *> Dependencies;
};

struct Graph {
  std::vector<std::unique_ptr<Node>> Nodes;

  Node *add(Command Content, ArrayRef<Node *> Dependencies);
};

/// An instantiated graph. Each step comes after those that it depends on.
struct Schedule {
  struct Step {
    const Node *Origin;
    Command Content;
    /// Positions in Steps.
    std::vector<size_t> Dependencies;
    bool IsEnabled = true;
  };
  std::vector<Step> Steps;
};

struct Stream;

/// A graph that streams are being captured into.
struct Capture {
  Graph Result;
  const Stream *Origin;
  CaptureMode Mode;
  uint64_t Id;
  std::thread::id Thread = std::this_thread::get_id();
  /// Whether a call that is not allowed during the capture was made.
  bool IsSpoilt = false;
};

/// A position in a capture: what later work will depend on.
struct CapturePoint {
  Capture *Into = nullptr;
  std::vector<Node *> Tail;
};

struct Stream {
  int DeviceNumber;
  uint64_t Id;
  /// Whether it waits for the null stream, and the null stream for it.
  bool IsBlocking = true;
  int Priority = 0;
  TaskRef Last;
  CapturePoint Capturing;
};

struct Event {
  int DeviceNumber;
  unsigned Flags = 0;
  /// Null until it is recorded.
  TaskRef Marker;
  CapturePoint Captured;
};

struct MemoryPool {
  int DeviceNumber;
  /// Other devices whose kernels may use its memory.
  DeviceSet Peers;
  /// By hipMemPoolAttr.
  std::array<uint64_t, 9> Attributes = {0, 1, 1, 1};
};

/// Owns the objects behind one kind of handle, and can tell a stale one.
template <typename T> class Handles {
public:
  T *add(T Object) {
    auto Owned = std::make_unique<T>(std::move(Object));
    T *Handle = Owned.get();
    Objects[Handle] = std::move(Owned);
    return Handle;
  }
  bool contains(const T *Handle) const { return Objects.contains(Handle); }
  bool remove(const T *Handle) { return Objects.erase(Handle); }
  void removeIf(function_ref<bool(const T &)> Condition) {
    std::erase_if(Objects, [&](auto &Pair) { return Condition(*Pair.first); });
  }
  auto all() { return make_pointee_range(make_second_range(Objects)); }

private:
  std::map<const T *, std::unique_ptr<T>> Objects;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RUNTIME_OBJECTS_H
