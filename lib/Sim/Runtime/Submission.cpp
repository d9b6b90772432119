//===- Submission.cpp - The order that streams and graphs give to work ----===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

Stream *Runtime::findStream(Stream *Handle) {
  constexpr uintptr_t Legacy = 1, PerThread = 2;
  auto Value = reinterpret_cast<uintptr_t>(Handle);
  if (Value > PerThread)
    return Streams.contains(Handle) ? Handle : nullptr;
  ThreadState &Thread = thisThread();
  if (Value <= Legacy && !Thread.IsPerThreadCall)
    return device().NullStream;
  Stream *&Own = Thread.OwnStreams[Thread.DeviceNumber];
  if (!Streams.contains(Own))
    Own = Streams.add({Thread.DeviceNumber, ++LastId});
  return Own;
}

SmallVector<TaskRef> Runtime::predecessors(const Stream &S) {
  const Stream *Null = Devices[S.DeviceNumber].NullStream;
  SmallVector<TaskRef> After = {S.Last};
  if (&S == Null) {
    for (const Stream &Other : Streams.all())
      if (&Other != Null && Other.IsBlocking &&
          Other.DeviceNumber == S.DeviceNumber)
        After.push_back(Other.Last);
  } else if (S.IsBlocking) {
    After.push_back(Null->Last);
  }
  return After;
}

/// Returns the last task. On is null for the nodes of a graph.
TaskRef Runtime::addTasks(const Command &C, ArrayRef<TaskRef> After,
                          const Stream *On) {
  SmallVector<TaskRef> Before(After);
  if (C.Child) {
    TaskRef Start = Tasks.add({}, After, On);
    Before = {Start};
    for (const Schedule::Step &Step : C.Child->Steps) {
      SmallVector<TaskRef> Needed;
      for (size_t Position : Step.Dependencies)
        Needed.push_back(Before[1 + Position]);
      if (Needed.empty())
        Needed = {Start};
      Before.push_back(Step.IsEnabled ? addTasks(Step.Content, Needed, nullptr)
                                      : Tasks.add({}, Needed));
    }
  }
  bool HasEvent = Events.contains(C.Subject);
  if (HasEvent && C.Type == NodeType::WaitEvent)
    Before.push_back(C.Subject->Marker);
  TaskRef Last = Tasks.add(C.Action, Before, On);
  if (HasEvent && C.Type == NodeType::RecordEvent)
    C.Subject->Marker = Last;
  return Last;
}

/// From ROCm 7.1, the null stream takes no work that would have to wait for a
/// capture.
static bool spoilBlockingCaptures(Runtime &R, int DeviceNumber) {
  bool HasSpoilt = false;
  for (Stream &S : R.Streams.all())
    if (S.Capturing.Into && S.IsBlocking && S.DeviceNumber == DeviceNumber &&
        R.release() >= VersionTuple(7, 1))
      HasSpoilt = S.Capturing.Into->IsSpoilt = true;
  return HasSpoilt;
}

Status Runtime::submit(Stream &S, Prepared P) {
  if (P.Result != Success)
    return P.Result;
  if (CapturePoint &At = S.Capturing; At.Into) {
    if (At.Into->IsSpoilt)
      return StreamCaptureInvalidated;
    At.Tail = {At.Into->Result.add(std::move(P.Accepted), At.Tail)};
    return Success;
  }
  if (&S == Devices[S.DeviceNumber].NullStream &&
      spoilBlockingCaptures(*this, S.DeviceNumber))
    return StreamCaptureImplicit;
  TaskRef Previous = S.Last;
  S.Last = addTasks(P.Accepted, predecessors(S), &S);
  Tasks.limitBacklog(Previous);
  return Success;
}

void Runtime::orderAfter(Stream &S, const TaskRef &T) {
  SmallVector<TaskRef> After = predecessors(S);
  After.push_back(T);
  S.Last = Tasks.add({}, After, &S);
}

void Runtime::wait(ArrayRef<TaskRef> Goals) {
  Tasks.wait(Goals);
  Output.flush();
}

void Runtime::waitForDevice(int Number) {
  SmallVector<TaskRef> Goals;
  for (const Stream &S : Streams.all())
    if (S.DeviceNumber == Number)
      Goals.push_back(S.Last);
  wait(Goals);
}

Status Runtime::synchronize(Stream &S) {
  if (&S == Devices[S.DeviceNumber].NullStream) {
    wait(predecessors(S));
    return Success;
  }
  if (S.Capturing.Into)
    S.Capturing.Into->IsSpoilt = true;
  if (S.Capturing.Into || spoilStrictCaptures())
    return StreamCaptureUnsupported;
  wait(S.Last);
  return Success;
}

} // namespace hipshift::sim
