//===- HostCall.h - The host's side of printf and assert --------*- C++ -*-===//
//
// ROCm's device library inlines a protocol into kernels: a wave takes a packet
// from a free stack, fills in 8 words a lane, pushes it on a ready stack and
// raises an interrupt. Here the packet is served within that interrupt.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_HOSTCALL_H
#define HIPSHIFT_SIM_MACHINE_HOSTCALL_H

#include "Sim/Device/Memory.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift::sim {

class HostCall {
public:
  using Printer = function_ref<void(StringRef Text, bool IsError)>;

  explicit HostCall(DeviceMemory &Memory);

  /// What kernels find among their implicit arguments.
  void *buffer() const { return Shared; }

  /// Serves the ready packets. False if one asks for anything but printing.
  bool serve(Printer Print);

private:
  struct Buffer;

  void receive(std::array<uint64_t, 8> &Words, Printer Print);

  Buffer *Shared;
  /// Messages that need more packets, by their number.
  DenseMap<uint64_t, std::vector<uint64_t>> Messages;
  uint64_t LastMessage = 0;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_HOSTCALL_H
