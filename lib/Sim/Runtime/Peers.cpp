//===- Peers.cpp - Access from one device to another ----------------------===//
//
// Each device has a direct link to each other one.
//
//===----------------------------------------------------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

static Status setPeerAccess(int Peer, bool IsEnabled, Status IfAlready) {
  return withDevice(Peer, [&](Runtime &R, Device &) {
    Device &Own = R.device();
    if (Own.Number == Peer)
      return InvalidDevice;
    if (Own.Peers[Peer] == IsEnabled)
      return IfAlready;
    Own.Peers[Peer] = IsEnabled;
    return Success;
  });
}

extern "C" {

Status hipDeviceCanAccessPeer(int *CanAccess, int Number, int Peer) {
  return withDevice(Number, [&](Runtime &R, Device &) {
    return R.hasDevice(Peer) ? give(CanAccess, Number != Peer) : InvalidDevice;
  });
}

Status hipDeviceEnablePeerAccess(int Peer, unsigned Flags) {
  return Flags == 0 ? setPeerAccess(Peer, true, PeerAccessAlreadyEnabled)
                    : answer(InvalidValue);
}

Status hipDeviceDisablePeerAccess(int Peer) {
  return setPeerAccess(Peer, false, PeerAccessNotEnabled);
}

Status hipDeviceGetP2PAttribute(int *Result, unsigned Attribute, int Number,
                                int Peer) {
  // By hipDeviceP2PAttr: ROCm's rank is the kind of link, here XGMI. Then come
  // access, atomics, and access to arrays.
  constexpr std::array Values = {4, 1, 1, 1};
  return withDevice(Number, [&](Runtime &R, Device &) {
    if (Number == Peer || !R.hasDevice(Peer))
      return InvalidDevice;
    return Attribute < Values.size() ? give(Result, Values[Attribute])
                                     : InvalidValue;
  });
}

} // extern "C"

} // namespace hipshift::sim
