//===- Properties.cpp - What the device says about itself -----------------===//

#include "Sim/Machine/Services.h"
#include "Sim/Runtime/Runtime.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

using enum Status;

namespace {

/// A number in hipDeviceProp_t that is not zero.
struct Property {
  size_t Offset, Size;
  /// The hipDeviceAttribute_t that also gives it.
  int Attribute;
  int64_t Value;

  template <typename Number>
  Property(size_t Offset, size_t Size, int Attribute, Number Value)
      : Offset(Offset), Size(Size), Attribute(Attribute), Value(Value) {}
};

// The rest of hipDeviceProp_t's layout.
constexpr size_t PropertiesBytes = 1472, UuidOffset = 256,
                 ArchNameOffset = 1160, ArchFlagsOffset = 1428;

/// All atomics, doubles, votes, shuffles and 3-D grids; no surfaces and no
/// dynamic parallelism.
constexpr uint32_t ArchFlags = 0xbfff;

constexpr int LastPortableAttribute = 91, FirstAmdAttribute = 10000,
              UnifiedAddressing = 85, WallClockRate = 10017,
              NumberOfDies = 10018, RegistersPerThread = 10019;

} // namespace

static int busOf(const Device &D) { return D.Number + 1; }

static std::vector<Property> propertiesOf(Runtime &R, const Device &D) {
  const Target &T = R.target();
  unsigned LdsBytes = T.SharedMemoryBytes;
  // ROCm means other things by these two than CUDA does; by the first
  // until 7.2.
  uint64_t AllLdsBytes =
      uint64_t(LdsBytes) *
      (R.release() < VersionTuple(7, 2) ? T.ComputeUnits : 1);
  unsigned LargestGroups = MaxUnitThreads / MaxGroupThreads;
  return {
      {288, 8, 84, T.MemoryBytes},    // totalGlobalMem
      {296, 8, 74, LdsBytes},         // sharedMemPerBlock
      {304, 4, 71, 65536},            // regsPerBlock
      {308, 4, 87, T.Lanes},          // warpSize
      {312, 8, 58, INT_MAX},          // memPitch
      {320, 4, 56, MaxGroupThreads},  // maxThreadsPerBlock
      {324, 4, 26, MaxGroupThreads},  // maxThreadsDim[0]
      {328, 4, 27, MaxGroupThreads},  // maxThreadsDim[1]
      {332, 4, 28, MaxGroupThreads},  // maxThreadsDim[2]
      {336, 4, 29, INT_MAX},          // maxGridSize[0]
      {340, 4, 30, 65536},            // maxGridSize[1]
      {344, 4, 31, 65536},            // maxGridSize[2]
      {348, 4, 5, T.ClockKHz},        // clockRate
      {352, 8, 83, INT_MAX},          // totalConstMem
      {360, 4, 23, T.Major},          // major
      {364, 4, 61, T.Minor},          // minor
      {368, 8, 81, 256},              // textureAlignment
      {376, 8, 82, 256},              // texturePitchAlignment
      {384, 4, 12, 1},                // deviceOverlap
      {388, 4, 63, T.ComputeUnits},   // multiProcessorCount
      {400, 4, 3, 1},                 // canMapHostMemory
      {576, 4, 8, 1},                 // concurrentKernels
      {580, 4, 0, !T.isRDNA()},       // ECCEnabled
      {584, 4, 67, busOf(D)},         // pciBusID
      {600, 4, 2, 2},                 // asyncEngineCount
      {608, 4, 60, T.MemoryClockKHz}, // memoryClockRate
      {612, 4, 59, T.MemoryBusBits},  // memoryBusWidth
      {616, 4, 19, T.L2Bytes},        // l2CacheSize
      {624, 4, 57, MaxUnitThreads},   // maxThreadsPerMultiProcessor
      {628, 4, 78, 1},                // streamPrioritiesSupported
      {632, 4, 14, 1},                // globalL1CacheSupported
      {636, 4, 20, 1},                // localL1CacheSupported
      {640, 8, 76, AllLdsBytes},      // sharedMemPerMultiprocessor
      {648, 4, 72, 65536},            // regsPerMultiprocessor
      {652, 4, 24, 1},                // managedMemory
      {664, 4, 15, 1},                // hostNativeAtomicSupported
      {676, 4, 9, 1},                 // concurrentManagedAccess
      {684, 4, 4, 1},                 // canUseHostPointerForRegisteredMem
      {688, 4, 10, 1},                // cooperativeLaunch
      {696, 8, 75, LdsBytes},         // sharedMemPerBlockOptin
      {712, 4, 25, LargestGroups},    // maxBlocksPerMultiProcessor
      {728, 4, 90, 1},                // hostRegisterSupported
      {744, 4, 88, 1},                // memoryPoolsSupported
      {1416, 8, 10002, LdsBytes},     // maxSharedMemoryPerMultiProcessor
      {1424, 4, 10000, T.ClockKHz},   // clockInstructionRate
  };
}

static std::string nameOf(const Target &T) {
  return ("simulated " + T.Name).str();
}

static std::string addressOf(const Device &D) {
  return formatv("0000:{0:x-2}:00.0", busOf(D));
}

/// ROCm's are 16 hexadecimal digits.
static std::string uuidOf(const Device &D) {
  return formatv("{0:x-16}", D.Number + 1);
}

static Status giveText(char *Buffer, int Size, StringRef Text) {
  if (!Buffer || Size <= 0)
    return InvalidValue;
  *copy(Text.take_front(Size - 1), Buffer) = '\0';
  return Success;
}

extern "C" {

Status hipGetDevicePropertiesR0600(char *Result, int Number) {
  return withDevice(Number, [&](Runtime &R, Device &D) {
    if (!Result)
      return InvalidValue;
    std::memset(Result, 0, PropertiesBytes);
    copy(nameOf(R.target()), Result);
    copy(uuidOf(D), Result + UuidOffset);
    copy(R.target().id(), Result + ArchNameOffset);
    std::memcpy(Result + ArchFlagsOffset, &ArchFlags, sizeof(ArchFlags));
    for (const Property &P : propertiesOf(R, D))
      std::memcpy(Result + P.Offset, &P.Value, P.Size);
    return Success;
  });
}

Status hipDeviceGetAttribute(int *Result, int Attribute, int Number) {
  return withDevice(Number, [&](Runtime &R, Device &D) {
    if (Attribute == WallClockRate)
      return give(Result, service::WallClockKHz);
    // The field of that name is 0, as for a GPU whose memory the host cannot
    // reach.
    if (Attribute == UnifiedAddressing)
      return give(Result, 1);
    if (Attribute == NumberOfDies && R.isRocm7())
      return give(Result, 1);
    if (Attribute == RegistersPerThread && R.isRocm7())
      return give(Result, 256);
    for (const Property &P : propertiesOf(R, D))
      if (P.Attribute == Attribute)
        return give(Result, std::min<int64_t>(P.Value, INT_MAX));
    bool Exists = (Attribute >= 0 && Attribute <= LastPortableAttribute) ||
                  (Attribute >= FirstAmdAttribute && Attribute < WallClockRate);
    return Exists ? give(Result, 0) : InvalidValue;
  });
}

Status hipDeviceGetName(char *Name, int Size, int Number) {
  return withDevice(Number, [&](Runtime &R, Device &) {
    return giveText(Name, Size, nameOf(R.target()));
  });
}

Status hipDeviceGetUuid(char *Uuid, int Number) {
  return withDevice(Number, [&](Runtime &, Device &D) {
    if (Uuid)
      copy(uuidOf(D), Uuid);
    return require(Uuid);
  });
}

Status hipDeviceGetPCIBusId(char *Id, int Size, int Number) {
  return withDevice(Number, [&](Runtime &, Device &D) {
    return giveText(Id, Size, addressOf(D));
  });
}

Status hipDeviceGetByPCIBusId(int *Number, const char *Id) {
  return enter([&](Runtime &R) {
    for (const Device &D : R.Devices)
      if (Id && addressOf(D) == Id)
        return give(Number, D.Number);
    return InvalidValue;
  });
}

Status hipDeviceComputeCapability(int *Major, int *Minor, int Number) {
  return withDevice(Number, [&](Runtime &R, Device &) {
    const Target &T = R.target();
    return give(Major, T.Major) == Success ? give(Minor, T.Minor)
                                           : InvalidValue;
  });
}

Status hipDeviceTotalMem(size_t *Bytes, int Number) {
  return withDevice(Number, [&](Runtime &R, Device &) {
    return give(Bytes, R.target().MemoryBytes);
  });
}

} // extern "C"

} // namespace hipshift::sim
