//===- Streams.cpp - Streams, events and capture --------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

constexpr int LeastPriority = 1, GreatestPriority = -1;

Prepared prepareHostCall(Runtime &R, const HostParameters &P) {
  if (!P.Function)
    return InvalidValue;
  return {NodeType::Host, [&R, P] {
            R.Output.flush();
            P.Function(P.Data);
          }};
}

Prepared prepareRecord(Runtime &R, Event *E) {
  if (!R.Events.contains(E))
    return InvalidHandle;
  return {NodeType::RecordEvent, [&R, E] {
            if (R.Events.contains(E))
              E->Time = std::chrono::steady_clock::now();
          }};
}

static Status withStream(Stream *Handle,
                         function_ref<Status(Runtime &, Stream &)> Body) {
  return enter([&](Runtime &R) {
    Stream *S = R.findStream(Handle);
    return S ? Body(R, *S) : ContextIsDestroyed;
  });
}

extern "C" {

Status hipStreamCreateWithPriority(Stream **Result, unsigned Flags,
                                   int Priority) {
  return enter([&](Runtime &R) {
    if (!Result || Flags > 1)
      return InvalidValue;
    return give(Result, R.Streams.add(
                            Stream{Flags, std::clamp(Priority, GreatestPriority,
                                                     LeastPriority)}));
  });
}

Status hipStreamCreateWithFlags(Stream **Result, unsigned Flags) {
  return hipStreamCreateWithPriority(Result, Flags, 0);
}

Status hipStreamCreate(Stream **Result) {
  return hipStreamCreateWithFlags(Result, 0);
}

Status hipStreamDestroy(Stream *S) {
  return enter(
      [&](Runtime &R) { return require(R.Streams.remove(S), InvalidHandle); });
}

Status hipDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  give(Least, LeastPriority);
  give(Greatest, GreatestPriority);
  return lastStatus() = Success;
}

Status hipStreamGetFlags(Stream *Handle, unsigned *Flags) {
  if (!Handle)
    return lastStatus() = InvalidValue;
  return withStream(Handle,
                    [&](Runtime &, Stream &S) { return give(Flags, S.Flags); });
}

Status hipStreamGetPriority(Stream *Handle, int *Priority) {
  return withStream(
      Handle, [&](Runtime &, Stream &S) { return give(Priority, S.Priority); });
}

Status hipStreamGetDevice(Stream *Handle, int *Device) {
  return withStream(Handle,
                    [&](Runtime &, Stream &) { return give(Device, 0); });
}

int hipGetStreamDeviceId(Stream *Handle) {
  int Device = -1;
  hipStreamGetDevice(Handle, &Device);
  return Device;
}

Status hipStreamSynchronize(Stream *Handle) {
  return withStream(Handle, [](Runtime &R, Stream &S) {
    R.Output.flush();
    return require(!S.Capturing.Into, StreamCaptureUnsupported);
  });
}

Status hipLaunchHostFunc(Stream *S, void (*Function)(void *), void *Data) {
  return enter([&](Runtime &R) {
    return R.submit(S, prepareHostCall(R, {Function, Data}));
  });
}

Status hipStreamAddCallback(Stream *S,
                            void (*Function)(Stream *, Status, void *),
                            void *Data, unsigned Flags) {
  return enter([&](Runtime &R) {
    if (!Function || Flags != 0)
      return InvalidValue;
    return R.submit(S, {NodeType::Host, [=, &R] {
                          R.Output.flush();
                          Function(S, Success, Data);
                        }});
  });
}

Status hipEventCreateWithFlags(Event **Result, unsigned Flags) {
  return enter([&](Runtime &R) {
    return Result ? give(Result, R.Events.add(Event{Flags})) : InvalidValue;
  });
}

Status hipEventCreate(Event **Result) {
  return hipEventCreateWithFlags(Result, 0);
}

Status hipEventDestroy(Event *E) {
  return enter(
      [&](Runtime &R) { return require(R.Events.remove(E), InvalidHandle); });
}

Status hipEventRecord(Event *E, Stream *Handle) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (!R.Events.contains(E))
      return InvalidHandle;
    // Under capture, an event only stands for a position in the graph.
    E->Captured = S.Capturing;
    return S.Capturing.Into ? Success : R.submit(Handle, prepareRecord(R, E));
  });
}

Status hipEventSynchronize(Event *E) {
  return enter([&](Runtime &R) {
    R.Output.flush();
    return require(R.Events.contains(E), InvalidHandle);
  });
}

Status hipEventElapsedTime(float *Milliseconds, Event *Start, Event *Stop) {
  return enter([&](Runtime &R) {
    constexpr unsigned DisableTiming = 2;
    for (Event *E : {Start, Stop})
      if (!R.Events.contains(E) || !E->Time || E->Flags & DisableTiming)
        return InvalidHandle;
    return give(Milliseconds, std::chrono::duration<float, std::milli>(
                                  *Stop->Time - *Start->Time)
                                  .count());
  });
}

Status hipStreamWaitEvent(Stream *Handle, Event *E, unsigned) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (!R.Events.contains(E))
      return InvalidHandle;
    if (!E->Captured.Into)
      return Success;
    if (S.Capturing.Into && S.Capturing.Into != E->Captured.Into)
      return StreamCaptureMerge;
    S.Capturing.Into = E->Captured.Into;
    for (Node *N : E->Captured.Tail)
      if (!is_contained(S.Capturing.Tail, N))
        S.Capturing.Tail.push_back(N);
    return Success;
  });
}

Status hipStreamBeginCapture(Stream *Handle, int) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (&S == R.findStream(nullptr))
      return StreamCaptureUnsupported;
    if (S.Capturing.Into)
      return IllegalState;
    S.Capturing.Into = R.Graphs.add(Graph());
    S.BeganCapture = true;
    return Success;
  });
}

Status hipStreamEndCapture(Stream *Handle, Graph **Result) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    Graph *Captured = S.Capturing.Into;
    if (!Captured)
      return IllegalState;
    if (!std::exchange(S.BeganCapture, false))
      return StreamCaptureUnmatched;
    S.Capturing = {};
    for (Stream &Other : R.Streams.all())
      if (Other.Capturing.Into == Captured)
        Other.Capturing = {};
    for (Event &E : R.Events.all())
      if (E.Captured.Into == Captured)
        E.Captured = {};
    if (!Captured->IsSpoilt)
      return give(Result, Captured);
    R.Graphs.remove(Captured);
    give(Result, nullptr);
    return StreamCaptureInvalidated;
  });
}

Status hipStreamGetCaptureInfo(Stream *Handle, int *IsActive, uint64_t *Id) {
  return withStream(Handle, [&](Runtime &, Stream &S) {
    give(Id, reinterpret_cast<uintptr_t>(S.Capturing.Into));
    return give(IsActive, S.Capturing.Into != nullptr);
  });
}

Status hipStreamIsCapturing(Stream *Handle, int *IsActive) {
  return hipStreamGetCaptureInfo(Handle, IsActive, nullptr);
}

} // extern "C"

} // namespace hipshift::sim
