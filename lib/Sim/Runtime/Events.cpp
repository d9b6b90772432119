//===- Events.cpp - Events ------------------------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

enum EventFlags : unsigned {
  BlockingSync = 1,
  DisableTiming = 2,
  Interprocess = 4,
  /// Three flags, each for one way to flush caches.
  ReleaseScopes = 0xe000'0000,
};

Status recordEvent(Runtime &R, Stream &S, Event *E) {
  if (!R.Events.contains(E) ||
      (!S.Capturing.Into && E->DeviceNumber != S.DeviceNumber))
    return InvalidHandle;
  // Under capture, an event only stands for a position in the graph.
  E->Captured = S.Capturing;
  if (S.Capturing.Into)
    return Success;
  return R.submit(S, Command{.Type = NodeType::RecordEvent, .Subject = E});
}

static Status withUncapturedEvent(Event *E,
                                  function_ref<Status(Runtime &)> Body) {
  return enter([&](Runtime &R) {
    if (!R.Events.contains(E))
      return InvalidHandle;
    if (!E->Captured.Into)
      return Body(R);
    E->Captured.Into->IsSpoilt = true;
    return CapturedEvent;
  });
}

extern "C" {

Status hipEventCreateWithFlags(Event **Result, unsigned Flags) {
  return enter([&](Runtime &R) {
    if (!Result ||
        Flags &
            ~(BlockingSync | DisableTiming | Interprocess | ReleaseScopes) ||
        popcount(Flags & ReleaseScopes) > 1 ||
        (Flags & Interprocess && !(Flags & DisableTiming)))
      return InvalidValue;
    return give(Result, R.Events.add({R.device().Number, Flags}));
  });
}

Status hipEventCreate(Event **Result) {
  return hipEventCreateWithFlags(Result, 0);
}

Status hipEventDestroy(Event *E) {
  return enter([&](Runtime &R) {
    return require(R.Events.remove(E), E ? ContextIsDestroyed : InvalidHandle);
  });
}

Status hipEventRecord(Event *E, Stream *Handle) {
  return withStream(
      Handle, [&](Runtime &R, Stream &S) { return recordEvent(R, S, E); });
}

Status hipEventSynchronize(Event *E) {
  return withUncapturedEvent(E, [&](Runtime &R) {
    R.wait(E->Marker);
    return Success;
  });
}

Status hipEventQuery(Event *E) {
  return withUncapturedEvent(E, [&](Runtime &R) {
    if (R.spoilStrictCapturesInRocm7())
      return StreamCaptureUnsupported;
    if (!R.Tasks.query(E->Marker))
      return NotReady;
    R.Output.flush();
    return Success;
  });
}

Status hipEventElapsedTime(float *Milliseconds, Event *Start, Event *Stop) {
  return enter([&](Runtime &R) {
    if (!Milliseconds)
      return InvalidValue;
    for (Event *E : {Start, Stop})
      if (!R.Events.contains(E) || !E->Marker || E->Flags & DisableTiming ||
          E->DeviceNumber != Start->DeviceNumber)
        return InvalidHandle;
    TaskRef First = Start->Marker, Last = Stop->Marker;
    if (!R.Tasks.query(Last) || !R.Tasks.query(First))
      return NotReady;
    return give(Milliseconds, std::chrono::duration<float, std::milli>(
                                  Last->time() - First->time())
                                  .count());
  });
}

Status hipStreamWaitEvent(Stream *Handle, Event *E, unsigned Flags) {
  constexpr unsigned External = 1;
  return enter([&](Runtime &R) {
    Stream *S = R.findStream(Handle);
    if (!S || !R.Events.contains(E))
      return InvalidHandle;
    if (Flags > External)
      return InvalidValue;
    CapturePoint &At = S->Capturing;
    if (!E->Captured.Into) {
      R.orderAfter(*S, E->Marker);
      return Success;
    }
    if (S == R.Devices[S->DeviceNumber].NullStream)
      return InvalidHandle;
    if (At.Into && At.Into != E->Captured.Into)
      return StreamCaptureMerge;
    At.Into = E->Captured.Into;
    for (Node *N : E->Captured.Tail)
      if (!is_contained(At.Tail, N))
        At.Tail.push_back(N);
    return Success;
  });
}

} // extern "C"

} // namespace hipshift::sim
