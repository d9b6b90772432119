//===- HostCall.cpp - The host's side of printf and assert ----------------===//

#include "Sim/Machine/HostCall.h"
#include "Sim/Machine/Console.h"
#include "Sim/Machine/Lane.h"

namespace hipshift::sim {
namespace {

constexpr unsigned Packets = 64;
constexpr uint32_t PrintfService = 2;

struct Header {
  uint64_t Next;
  LaneMask Active;
  uint32_t Service;
  /// The wave waits for this to become zero.
  uint32_t Control;
};

using Payload = std::array<std::array<uint64_t, 8>, MaxLanes>;

/// An HSA signal. A wave interrupts only if it has a mailbox.
struct alignas(64) Signal {
  uint64_t Kind, Value;
  uint64_t *Mailbox;
  uint32_t Event;
};

} // namespace

struct HostCall::Buffer {
  Header *Headers = HeaderStorage;
  Payload *Payloads = PayloadStorage;
  Signal *Doorbell = &DoorbellStorage;
  /// A link is a packet's index under a tag, which keeps it from being zero.
  uint64_t FreeStack = Packets;
  uint64_t ReadyStack = 0;
  uint64_t IndexMask = Packets - 1;

  uint64_t Mailbox;
  Signal DoorbellStorage = {0, 0, &Mailbox, 0};
  Header HeaderStorage[Packets];
  alignas(64) Payload PayloadStorage[Packets];
};

HostCall::HostCall(DeviceMemory &Memory)
    : Shared(new (Memory.allocate(sizeof(Buffer), MemoryKind::Internal))
                 Buffer) {
  for (unsigned I = 0; I + 1 < Packets; ++I)
    Shared->Headers[I].Next = I + 1;
}

bool HostCall::serve(Printer Print) {
  for (uint64_t Link = std::exchange(Shared->ReadyStack, 0); Link;) {
    Header &H = Shared->Headers[Link % Packets];
    Payload &P = Shared->Payloads[Link % Packets];
    if (H.Service != PrintfService)
      return false;
    forEachLane(H.Active, [&](unsigned I) { receive(P[I], Print); });
    H.Control = 0;
    Link = H.Next;
  }
  return true;
}

/// The first word holds the flags, the count of further words (bits 5 to 7) and
/// the message's number (from bit 8). The reply takes its place.
void HostCall::receive(std::array<uint64_t, 8> &Words, Printer Print) {
  constexpr uint64_t Begins = 1, Ends = 2;
  uint64_t Descriptor = Words[0];
  uint64_t Number = Descriptor & Begins ? ++LastMessage : Descriptor >> 8;
  std::vector<uint64_t> &Message = Messages[Number];
  append_range(Message, ArrayRef(Words).slice(1, Descriptor >> 5 & 7));
  Words[0] = Number << 8;
  if (!(Descriptor & Ends))
    return;
  std::string Text = formatPrintf(ArrayRef(Message).drop_front());
  Print(Text, /*IsError=*/Message.front() & 1);
  Words[0] = Text.size();
  Messages.erase(Number);
}

} // namespace hipshift::sim
