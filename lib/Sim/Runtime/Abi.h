//===- Abi.h - The types of HIP's runtime interface -------------*- C++ -*-===//
//
// Laid out as in ROCm 6's hip_runtime_api.h, so that building the simulator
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

struct PitchedPointer {
  char *Base;
  size_t Pitch, Width, Height;
};

/// hipExtent and hipPos. X is in bytes.
struct Size3 {
  size_t X, Y, Z;
};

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
