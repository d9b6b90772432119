//===- Device.cpp - Choosing the device, and errors -----------------------===//

#include "Sim/Runtime/Runtime.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::sim {

using enum Status;

/// HIP 6.4.0, whose interface this is.
constexpr int Version = 60'400'000;

static Status answer(Status Result) { return lastStatus() = Result; }

/// "hipErrorOutOfMemory" as "out of memory".
static std::string inWords(StringRef Name) {
  Name.consume_front("hipError");
  std::string Words = convertToSnakeFromCamelCase(Name);
  replace(Words, '_', ' ');
  return Words;
}

namespace {
struct ChannelFormat {
  int X, Y, Z, W, Kind;
};
} // namespace

extern "C" {

Status hipGetLastError() { return std::exchange(lastStatus(), Success); }

Status hipPeekAtLastError() { return lastStatus(); }

const char *hipGetErrorName(Status Error) {
  switch (Error) {
  case Success:
    return "hipSuccess";
#define STATUS(Name, Value)                                                    \
  case Name:                                                                   \
    return "hipError" #Name;
#include "Sim/Runtime/Status.def"
  }
  return "hipErrorUnknown";
}

const char *hipGetErrorString(Status Error) {
  switch (Error) {
  case Success:
    return "no error";
  case InvalidValue:
    return "invalid argument";
  case InvalidConfiguration:
    return "invalid configuration argument";
  case InvalidDevice:
    return "invalid device ordinal";
  case InvalidHandle:
    return "invalid resource handle";
  case InvalidSymbol:
    return "invalid device symbol";
  case LaunchFailure:
    return "unspecified launch failure";
  case NotReady:
    return "device not ready";
  default:
    Runtime &R = Runtime::get();
    std::scoped_lock Lock(R.Mutex);
    return R.ErrorTexts.insert(inWords(hipGetErrorName(Error))).first->c_str();
  }
}

Status hipDrvGetErrorName(Status Error, const char **Name) {
  return give(Name, hipGetErrorName(Error));
}

Status hipDrvGetErrorString(Status Error, const char **Text) {
  return give(Text, hipGetErrorString(Error));
}

Status hipInit(unsigned Flags) { return answer(require(Flags == 0)); }

Status hipRuntimeGetVersion(int *Result) {
  return answer(give(Result, Version));
}

Status hipGetDeviceCount(int *Count) { return answer(give(Count, 1)); }

Status hipGetDevice(int *Device) { return answer(give(Device, 0)); }

Status hipSetDevice(int Device) {
  return answer(require(Device == 0, InvalidDevice));
}

Status hipDeviceGet(int *Device, int Ordinal) {
  return answer(Ordinal == 0 ? give(Device, 0) : InvalidDevice);
}

Status hipChooseDeviceR0600(int *Device, const void *Wanted) {
  return answer(Wanted ? give(Device, 0) : InvalidValue);
}

Status hipDeviceCanAccessPeer(int *CanAccess, int Device, int Peer) {
  return answer(Device == 0 && Peer == 0 ? give(CanAccess, 0) : InvalidDevice);
}

Status hipDeviceEnablePeerAccess(int, unsigned) {
  return answer(InvalidDevice);
}

Status hipDeviceDisablePeerAccess(int) { return answer(InvalidDevice); }

Status hipDeviceSynchronize() {
  return enter([](Runtime &R) {
    R.Output.flush();
    return Success;
  });
}

Status hipDeviceReset() {
  return enter([](Runtime &R) {
    R.Output.flush();
    for (const Allocation &A : R.Memory.allocations())
      if (A.Kind == MemoryKind::Device || A.Kind == MemoryKind::Heap)
        R.Memory.release(A);
    R.Code.resetVariables();
    return Success;
  });
}

Status hipSetDeviceFlags(unsigned Flags) {
  return enter([&](Runtime &R) { return give(&R.DeviceFlags, Flags); });
}

Status hipGetDeviceFlags(unsigned *Flags) {
  return enter([&](Runtime &R) { return give(Flags, R.DeviceFlags); });
}

Status hipDeviceGetLimit(size_t *Value, unsigned Limit) {
  return enter([&](Runtime &R) {
    return Limit < R.Limits.size() ? give(Value, R.Limits[Limit])
                                   : UnsupportedLimit;
  });
}

Status hipDeviceSetLimit(unsigned Limit, size_t Value) {
  return enter([&](Runtime &R) {
    if (Limit == 0 && Value > MaxPrivateBytes)
      return InvalidValue;
    return Limit < R.Limits.size() ? give(&R.Limits[Limit], Value)
                                   : UnsupportedLimit;
  });
}

// AMD GPUs have one cache layout and four-byte banks, so ROCm ignores these.
Status hipDeviceSetCacheConfig(int) { return answer(Success); }

Status hipDeviceGetCacheConfig(int *Config) { return answer(give(Config, 0)); }

Status hipDeviceSetSharedMemConfig(int) { return answer(Success); }

Status hipDeviceGetSharedMemConfig(int *Config) {
  return answer(give(Config, 1));
}

Status hipSetValidDevices(int *, int) { return answer(NotSupported); }

Status hipProfilerStart() { return answer(NotSupported); }

Status hipProfilerStop() { return answer(NotSupported); }

ChannelFormat hipCreateChannelDesc(int X, int Y, int Z, int W, int Kind) {
  return {X, Y, Z, W, Kind};
}

} // extern "C"

} // namespace hipshift::sim
