//===- Functions.cpp - The attributes and the occupancy of kernels --------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

namespace {
struct FunctionAttributes {
  int BinaryVersion, CacheMode;
  size_t ConstantBytes, PrivateBytes;
  int MaxDynamicLdsBytes, MaxThreads, Registers, Carveout, PtxVersion;
  size_t LdsBytes;
};
} // namespace

static Status
withKernel(const void *Function,
           function_ref<Status(const Target &, const Kernel &)> Body) {
  return enter([&](Runtime &R) {
    const Kernel *K = R.findKernel(R.device(), Function).Code;
    return K ? Body(R.target(), *K) : InvalidDeviceFunction;
  });
}

static FunctionAttributes attributesOf(const Target &T, const Kernel &K) {
  int Version = 10 * T.Major + T.Minor;
  return {.BinaryVersion = Version,
          .PrivateBytes = K.PrivateBytes,
          .MaxDynamicLdsBytes = int(T.SharedMemoryBytes - K.StaticLdsBytes),
          .MaxThreads = int(K.MaxThreads),
          .PtxVersion = Version,
          .LdsBytes = K.StaticLdsBytes};
}

/// AMD GPUs have no such settings, and ROCm accepts any that exists.
static Status ignoreSetting(const void *Function, unsigned Value,
                            unsigned Largest) {
  return answer(Function ? require(Value <= Largest) : InvalidDeviceFunction);
}

extern "C" {

Status hipFuncGetAttributes(FunctionAttributes *Result, const void *Function) {
  return withKernel(Function, [&](const Target &T, const Kernel &K) {
    return give(Result, attributesOf(T, K));
  });
}

Status hipFuncGetAttribute(int *Result, unsigned Attribute,
                           const void *Function) {
  return withKernel(Function, [&](const Target &T, const Kernel &K) {
    FunctionAttributes A = attributesOf(T, K);
    // By hipFunction_attribute.
    std::array Values = {A.MaxThreads,         int(A.LdsBytes),
                         int(A.ConstantBytes), int(A.PrivateBytes),
                         A.Registers,          A.PtxVersion,
                         A.BinaryVersion,      A.CacheMode,
                         A.MaxDynamicLdsBytes, A.Carveout};
    return Attribute < Values.size() ? give(Result, Values[Attribute])
                                     : InvalidValue;
  });
}

Status hipFuncSetAttribute(const void *Function, int Attribute, int Value) {
  constexpr int MaxDynamicSharedMemorySize = 8, PreferredCarveout = 9;
  return withKernel(Function, [&](const Target &T, const Kernel &K) {
    if (Attribute == MaxDynamicSharedMemorySize)
      return require(Value >= 0 &&
                     Value <= attributesOf(T, K).MaxDynamicLdsBytes);
    return require(Attribute == PreferredCarveout && Value >= -1 &&
                   Value <= 100);
  });
}

Status hipFuncSetCacheConfig(const void *Function, unsigned Config) {
  return ignoreSetting(Function, Config, LastCacheConfig);
}

Status hipFuncSetSharedMemConfig(const void *Function, unsigned Config) {
  return ignoreSetting(Function, Config, LastBankSize);
}

Status hipOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                    const void *Function,
                                                    int Threads,
                                                    size_t LdsBytes) {
  return withKernel(Function, [&](const Target &T, const Kernel &K) {
    return Threads > 0 ? give(Blocks, residentGroups(T, K, Threads, LdsBytes))
                       : InvalidValue;
  });
}

Status hipOccupancyMaxPotentialBlockSize(int *Blocks, int *Threads,
                                         const void *Function, size_t LdsBytes,
                                         int Limit) {
  return withKernel(Function, [&](const Target &T, const Kernel &K) {
    if (give(Threads, Limit > 0 ? std::min<int>(Limit, K.MaxThreads)
                                : K.MaxThreads) != Success)
      return InvalidValue;
    return give(Blocks,
                T.ComputeUnits * residentGroups(T, K, *Threads, LdsBytes));
  });
}

Status hipOccupancyAvailableDynamicSMemPerBlock(size_t *LdsBytes,
                                                const void *Function,
                                                int Blocks, int Threads) {
  return withKernel(Function, [&](const Target &T, const Kernel &K) {
    if (Blocks <= 0 || Threads <= 0)
      return InvalidValue;
    size_t Share = T.SharedMemoryBytes / Blocks;
    return give(LdsBytes, Share - std::min(Share, K.StaticLdsBytes));
  });
}

} // extern "C"

} // namespace hipshift::sim
