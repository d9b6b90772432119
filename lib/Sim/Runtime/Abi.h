//===- Abi.h - The types of HIP's runtime interface -------------*- C++ -*-===//
//
// Laid out as in ROCm's hip_runtime_api.h, so that building the simulator
// needs no ROCm. The tests use them through the real header.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_RUNTIME_ABI_H
#define HIPSHIFT_SIM_RUNTIME_ABI_H

#include "Sim/Machine/Kernel.h"

namespace hipshift::sim {

enum class Status : int {
  Success = 0,
#define STATUS(Name, Value) Name = (Value),
#include "Sim/Runtime/Status.def"
};

enum class CopyKind : int {
  HostToHost,
  HostToDevice,
  DeviceToHost,
  DeviceToDevice,
  Default,
  DeviceToDeviceNoCU = 1024,
};

/// hipExtent and hipPos. X is in bytes.
struct Size3 {
  size_t X, Y, Z;

  bool isEmpty() const { return !X || !Y || !Z; }
  size_t volume() const { return X * Y * Z; }
};

struct PitchedPointer {
  char *Base;
  size_t Pitch, Width, Height;

  size_t offsetOf(Size3 At) const {
    return (At.Z * Height + At.Y) * Pitch + At.X;
  }
  char *at(Size3 At) const { return Base + offsetOf(At); }
  /// From the first byte of a box that is not empty to its last.
  size_t span(Size3 Extent) const {
    return offsetOf({Extent.X, Extent.Y - 1, Extent.Z - 1});
  }
};

struct MemoryLocation {
  int Type, Number;

  bool isDevice() const { return Type == 1; }
};

/// Which streams may use managed memory.
constexpr unsigned AttachGlobal = 1, AttachHost = 2, AttachSingle = 4;

/// The last values of hipFuncCache_t and of hipSharedMemConfig.
constexpr unsigned LastCacheConfig = 3, LastBankSize = 2;

enum class CaptureMode : int { Global, ThreadLocal, Relaxed };

struct CopyParameters {
  void *SourceArray;
  Size3 SourcePosition;
  PitchedPointer Source;
  void *DestinationArray;
  Size3 DestinationPosition;
  PitchedPointer Destination;
  Size3 Extent;
  CopyKind Kind;
};

struct FillParameters {
  void *Destination;
  unsigned ElementSize;
  size_t Height, Pitch;
  unsigned Value;
  /// In elements.
  size_t Width;
};

struct KernelParameters {
  Dim3 Block;
  void **Extra;
  const void *Function;
  Dim3 Grid;
  void **Arguments;
  unsigned DynamicLdsBytes;
};

struct HostParameters {
  void (*Function)(void *);
  void *Data;
};

enum class NodeType : int {
  Kernel,
  Copy,
  Fill,
  Host,
  Graph,
  Empty,
  WaitEvent,
  RecordEvent,
  Allocate = 10,
  Free,
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RUNTIME_ABI_H
