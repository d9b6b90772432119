//===- Capture.cpp - Capturing streams into graphs ------------------------===//

#include "Sim/Runtime/Runtime.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift::sim {

using enum Status;

bool Runtime::spoilCaptures() {
  for (Capture &C : Captures.all())
    C.IsSpoilt = true;
  return !Captures.all().empty();
}

bool Runtime::spoilStrictCaptures() {
  CaptureMode Own = thisThread().Mode;
  bool HasSpoilt = false;
  for (Capture &C : Captures.all())
    if (C.Thread == std::this_thread::get_id()
            ? Own != CaptureMode::Relaxed && C.Mode != CaptureMode::Relaxed
            : Own == CaptureMode::Global && C.Mode == CaptureMode::Global)
      HasSpoilt = C.IsSpoilt = true;
  return HasSpoilt;
}

bool Runtime::spoilStrictCapturesInRocm7() {
  return !Captures.all().empty() && isRocm7() && spoilStrictCaptures();
}

void Runtime::endCapture(const Capture *C) {
  for (Stream &S : Streams.all())
    if (S.Capturing.Into == C)
      S.Capturing = {};
  for (Event &E : Events.all())
    if (E.Captured.Into == C)
      E.Captured = {};
  Captures.remove(C);
}

/// Whether every node leads to Tail.
static bool isJoined(const Graph &G, ArrayRef<Node *> Tail) {
  SmallPtrSet<const Node *, 32> Joined(from_range, Tail);
  for (const auto &N : G.Nodes)
    Joined.insert_range(N->Dependencies);
  return Joined.size() == G.Nodes.size();
}

static bool isValid(CaptureMode Mode) {
  return unsigned(Mode) <= unsigned(CaptureMode::Relaxed);
}

extern "C" {

Status hipStreamBeginCapture(Stream *Handle, CaptureMode Mode) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (&S == R.Devices[S.DeviceNumber].NullStream)
      return StreamCaptureUnsupported;
    if (!isValid(Mode))
      return InvalidValue;
    if (S.Capturing.Into)
      return IllegalState;
    S.Capturing.Into = R.Captures.add({Graph(), &S, Mode, ++R.LastId});
    return Success;
  });
}

Status hipStreamEndCapture(Stream *Handle, Graph **Result) {
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    Capture *C = S.Capturing.Into;
    if (give(Result, nullptr) != Success)
      return InvalidValue;
    if (!C)
      return IllegalState;
    if (C->Origin != &S)
      return StreamCaptureUnmatched;
    if (C->Mode != CaptureMode::Relaxed &&
        C->Thread != std::this_thread::get_id())
      return StreamCaptureWrongThread;
    Status Outcome = C->IsSpoilt
                         ? StreamCaptureInvalidated
                         : require(isJoined(C->Result, S.Capturing.Tail),
                                   StreamCaptureUnjoined);
    if (Outcome == Success)
      *Result = R.Graphs.add(std::move(C->Result));
    R.endCapture(C);
    return Outcome;
  });
}

Status hipStreamGetCaptureInfo(Stream *Handle, int *State, uint64_t *Id) {
  constexpr int None = 0, Active = 1, Invalidated = 2;
  return withStream(Handle, [&](Runtime &R, Stream &S) {
    if (State && &S == R.Devices[S.DeviceNumber].NullStream &&
        any_of(R.Streams.all(), [](const Stream &Other) {
          return Other.Capturing.Into && Other.IsBlocking;
        }))
      return StreamCaptureImplicit;
    const Capture *C = S.Capturing.Into;
    give(Id, C ? C->Id : 0);
    return give(State, !C ? None : C->IsSpoilt ? Invalidated : Active);
  });
}

Status hipStreamIsCapturing(Stream *Handle, int *State) {
  return hipStreamGetCaptureInfo(Handle, State, nullptr);
}

Status hipThreadExchangeStreamCaptureMode(CaptureMode *Mode) {
  if (!Mode || !isValid(*Mode))
    return answer(InvalidValue);
  std::swap(*Mode, thisThread().Mode);
  return answer(Success);
}

} // extern "C"

} // namespace hipshift::sim
