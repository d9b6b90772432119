//===- Streams.cpp - Streams and their callbacks --------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

constexpr int LeastPriority = 1, GreatestPriority = -1;
constexpr unsigned NonBlocking = 1;

static Command hostCall(Runtime &R, std::function<void()> Call) {
  return {NodeType::Host,
          {.Run =
               [&R, Call = std::move(Call)] {
                 R.Output.flush();
                 Call();
               },
           .MayWait = true}};
}

Prepared prepareHostCall(Runtime &R, const HostParameters &P) {
  if (!P.Function)
    return InvalidValue;
  return hostCall(R, [P] { P.Function(P.Data); });
}

extern "C" {

Status hipStreamCreateWithPriority(Stream **Result, unsigned Flags,
                                   int Priority) {
  return enter([&](Runtime &R) {
    if (!Result || Flags > NonBlocking)
      return InvalidValue;
    return give(
        Result,
        R.Streams.add({R.device().Number, ++R.LastId, Flags != NonBlocking,
                       std::clamp(Priority, GreatestPriority, LeastPriority)}));
  });
}

Status hipStreamCreateWithFlags(Stream **Result, unsigned Flags) {
  return hipStreamCreateWithPriority(Result, Flags, 0);
}

Status hipStreamCreate(Stream **Result) {
  return hipStreamCreateWithFlags(Result, 0);
}

Status hipStreamDestroy(Stream *Handle) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (&S != Handle)
      return InvalidHandle;
    if (S.Capturing.Into && S.Capturing.Into->Origin == &S)
      R.endCapture(S.Capturing.Into);
    R.wait(S.Last);
    R.Streams.remove(Handle);
    return Success;
  });
}

Status hipDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  give(Least, LeastPriority);
  give(Greatest, GreatestPriority);
  return answer(Success);
}

Status hipStreamGetFlags(Stream *Handle, unsigned *Flags) {
  return withStream(Handle, [&](Runtime &, Stream &S) {
    if (!Handle && !thisThread().IsPerThreadCall)
      return InvalidValue;
    return give(Flags, S.IsBlocking ? 0 : NonBlocking);
  });
}

Status hipStreamGetPriority(Stream *Handle, int *Priority) {
  return withStream(
      Handle, [&](Runtime &, Stream &S) { return give(Priority, S.Priority); });
}

Status hipStreamGetId(Stream *Handle, uint64_t *Id) {
  return withStream(Handle,
                    [&](Runtime &, Stream &S) { return give(Id, S.Id); });
}

Status hipStreamGetDevice(Stream *Handle, int *Number) {
  return enter([&](Runtime &R) {
    Stream *S = R.findStream(Handle);
    return S ? give(Number, S->DeviceNumber) : ContextIsDestroyed;
  });
}

int hipGetStreamDeviceId(Stream *Handle) {
  int Number = -1;
  hipStreamGetDevice(Handle, &Number);
  return Number;
}

Status hipStreamSynchronize(Stream *Handle) {
  return enter([&](Runtime &R) {
    Stream *S = R.findStream(Handle);
    return S ? R.synchronize(*S) : ContextIsDestroyed;
  });
}

Status hipStreamQuery(Stream *Handle) {
  return withStream(Handle, [](Runtime &R, Stream &S) {
    bool IsNull = &S == R.Devices[S.DeviceNumber].NullStream;
    if (S.Capturing.Into || (!IsNull && R.spoilStrictCaptures()))
      return R.synchronize(S);
    for (const TaskRef &T :
         IsNull ? R.predecessors(S) : SmallVector<TaskRef>{S.Last})
      if (!R.Tasks.query(T))
        return NotReady;
    R.Output.flush();
    return Success;
  });
}

Status hipLaunchHostFunc(Stream *Handle, void (*Function)(void *), void *Data) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    return R.submit(S, prepareHostCall(R, {Function, Data}));
  });
}

Status hipStreamAddCallback(Stream *Handle,
                            void (*Function)(Stream *, Status, void *),
                            void *Data, unsigned Flags) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (!Function || Flags != 0)
      return InvalidValue;
    if (S.Capturing.Into && R.isRocm7()) {
      S.Capturing.Into->IsSpoilt = true;
      return StreamCaptureUnsupported;
    }
    return R.submit(S, hostCall(R, [=] { Function(Handle, Success, Data); }));
  });
}

} // extern "C"

} // namespace hipshift::sim
