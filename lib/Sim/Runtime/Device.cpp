//===- Device.cpp - Choosing a device, and its settings -------------------===//

#include "Sim/Runtime/Runtime.h"
#include "Targets/Releases.h"

namespace hipshift::sim {

using enum Status;

namespace {
struct ChannelFormat {
  int X, Y, Z, W, Kind;
};
} // namespace

/// hipLimit_t.
enum Limit : unsigned { StackSize, PrintfBufferSize, HeapSize };

static Status withLimit(unsigned Which, function_ref<Status(size_t &)> Body) {
  return enter([&](Runtime &R) {
    if (Which == StackSize || Which == HeapSize)
      return Body(Which == StackSize ? R.device().StackBytes
                                     : R.device().HeapBytes);
    return Which == PrintfBufferSize || R.isRocm7() ? UnsupportedLimit
                                                    : InvalidValue;
  });
}

/// AMD GPUs have one cache layout and four-byte banks, so ROCm ignores these.
static Status ignoreSetting(unsigned Value, unsigned Largest) {
  return enter([&](Runtime &R) {
    return R.spoilStrictCapturesInRocm7() ? StreamCaptureUnsupported
                                          : require(Value <= Largest);
  });
}

static void reset(Runtime &R, Device &D) {
  R.waitForDevice(D.Number);
  // A kernel's malloc does not say which device it is on.
  bool OwnsHeap = all_of(R.Devices, [&](const Device &Other) {
    return &Other == &D || !Other.Jit;
  });
  for (const Allocation &A : R.Memory.allocations())
    if (A.Kind == MemoryKind::Heap
            ? OwnsHeap
            : A.Kind == MemoryKind::Device && A.Device == D.Number) {
      refund(R, A);
      R.Memory.release(A);
    }
  R.Streams.removeIf([&](auto &S) { return S.DeviceNumber == D.Number; });
  R.Pools.removeIf([&](auto &Pool) { return Pool.DeviceNumber == D.Number; });
  R.open(D);
  std::scoped_lock Lock(D.Code.Mutex);
  D.Code.resetVariables();
}

extern "C" {

Status hipInit(unsigned Flags) { return answer(require(Flags == 0)); }

Status hipRuntimeGetVersion(int *Result) {
  return enter([&](Runtime &R) {
    VersionTuple Hip = hipOfRelease(R.release());
    return give(Result, Hip.getMajor() * 10'000'000 +
                            Hip.getMinor().value_or(0) * 100'000);
  });
}

Status hipGetDeviceCount(int *Count) {
  if (Count && Runtime::get().HasNoDevice)
    *Count = 0;
  return enter([&](Runtime &R) { return give(Count, R.Devices.size()); });
}

Status hipGetDevice(int *Number) {
  return answer(give(Number, thisThread().DeviceNumber));
}

Status hipSetDevice(int Number) {
  return withDevice(Number, [](Runtime &, Device &D) {
    return give(&thisThread().DeviceNumber, D.Number);
  });
}

Status hipSetValidDevices(const int *Numbers, int Count) {
  return enter([&](Runtime &R) {
    if (R.release() < VersionTuple(7, 1))
      return NotSupported;
    if (Count < 0 || (Count && !Numbers))
      return InvalidValue;
    if (!all_of(ArrayRef(Numbers, Count),
                [&](int N) { return R.hasDevice(N); }))
      return InvalidDevice;
    return give(&thisThread().DeviceNumber, Count ? *Numbers : 0);
  });
}

Status hipDeviceGet(int *Result, int Number) {
  return withDevice(Number,
                    [&](Runtime &, Device &) { return give(Result, Number); });
}

Status hipChooseDeviceR0600(int *Number, const void *Wanted) {
  return answer(Wanted ? give(Number, 0) : InvalidValue);
}

Status hipDeviceSynchronize() {
  return enter([](Runtime &R) {
    if (R.spoilCaptures())
      return StreamCaptureUnsupported;
    R.waitForDevice(R.device().Number);
    return Success;
  });
}

Status hipDeviceReset() {
  return enter([](Runtime &R) {
    reset(R, R.device());
    return Success;
  });
}

Status hipSetDeviceFlags(unsigned Flags) {
  constexpr unsigned Scheduling = 7, All = 0x1f;
  return enter([&](Runtime &R) {
    if (Flags > All || popcount(Flags & Scheduling) > 1)
      return InvalidValue;
    return give(&R.device().Flags, Flags);
  });
}

Status hipGetDeviceFlags(unsigned *Flags) {
  return enter([&](Runtime &R) { return give(Flags, R.device().Flags); });
}

Status hipDeviceGetLimit(size_t *Value, unsigned Which) {
  return withLimit(Which, [&](size_t Current) { return give(Value, Current); });
}

Status hipDeviceSetLimit(unsigned Which, size_t Value) {
  return withLimit(Which, [&](size_t &Current) {
    return Which == StackSize && Value > MaxPrivateBytes
               ? InvalidValue
               : give(&Current, Value);
  });
}

Status hipDeviceSetCacheConfig(unsigned Config) {
  return ignoreSetting(Config, LastCacheConfig);
}

Status hipDeviceGetCacheConfig(int *Config) { return answer(give(Config, 0)); }

Status hipDeviceSetSharedMemConfig(unsigned Config) {
  return ignoreSetting(Config, LastBankSize);
}

Status hipDeviceGetSharedMemConfig(int *Config) {
  return answer(give(Config, 1));
}

Status hipProfilerStart() { return answer(NotSupported); }

ChannelFormat hipCreateChannelDesc(int X, int Y, int Z, int W, int Kind) {
  return {X, Y, Z, W, Kind};
}

} // extern "C"

} // namespace hipshift::sim
