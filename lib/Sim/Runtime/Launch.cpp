//===- Launch.cpp - Registering and launching kernels ---------------------===//

#include "Sim/Runtime/Runtime.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

using enum Status;

static unsigned residentGroups(Runtime &R, const Kernel &K, uint64_t Threads,
                               size_t DynamicLdsBytes) {
  if (Threads > K.MaxThreads ||
      DynamicLdsBytes > R.Code.target().SharedMemoryBytes)
    return 0;
  return groupsPerUnit(R.Code.target(), Threads,
                       K.StaticLdsBytes + DynamicLdsBytes);
}

/// Refuses what ROCm 6.3 refuses, with the same status. Many programs never
/// look at that, so the reason goes to standard error.
static Status validate(Runtime &R, const Launch &L) {
  const Kernel &K = *L.Function;
  auto Refuse = [&](Status Result, const Twine &Reason) {
    note("launch of " + K.Name + " refused: " + Reason);
    return Result;
  };
  if (is_contained(
          {L.Grid.X, L.Grid.Y, L.Grid.Z, L.Block.X, L.Block.Y, L.Block.Z}, 0U))
    return Refuse(InvalidValue, "a dimension is zero");
  if (std::max({uint64_t(L.Grid.X) * L.Block.X, uint64_t(L.Grid.Y) * L.Block.Y,
                uint64_t(L.Grid.Z) * L.Block.Z}) > UINT32_MAX)
    return Refuse(InvalidConfiguration,
                  "the grid has 2^32 or more threads in one dimension");
  if (L.ldsBytes() > R.Code.target().SharedMemoryBytes)
    return Refuse(InvalidValue,
                  formatv("{0} bytes of shared memory; the limit is {1}",
                          L.ldsBytes(), R.Code.target().SharedMemoryBytes));
  uint64_t Threads =
      SaturatingMultiply<uint64_t>(uint64_t(L.Block.X) * L.Block.Y, L.Block.Z);
  if (Threads > K.MaxThreads)
    return Refuse(Threads > MaxGroupThreads ? InvalidValue : LaunchFailure,
                  formatv("{0} threads in a block; the limit is {1}", Threads,
                          K.MaxThreads));
  uint64_t Capacity = R.Code.target().ComputeUnits *
                      residentGroups(R, K, Threads, L.DynamicLdsBytes);
  if (L.IsCooperative && L.Grid.count() > Capacity)
    return Refuse(CooperativeLaunchTooLarge,
                  formatv("{0} cooperating blocks; the device holds {1}",
                          L.Grid.count(), Capacity));
  return Success;
}

Prepared prepareLaunch(Runtime &R, const KernelParameters &P,
                       bool IsCooperative) {
  Kernel *K = R.findKernel(P.Function);
  if (!K)
    return InvalidDeviceFunction;
  if (P.Extra)
    stop("not simulated: kernel arguments packed into 'extra'");
  Launch L = {K,
              P.Grid,
              P.Block,
              P.DynamicLdsBytes,
              IsCooperative,
              std::vector<char>(K->ArgumentBytes)};
  if (Status Result = validate(R, L); Result != Success)
    return Result;
  if (!P.Arguments && !K->Parameters.empty())
    return InvalidValue;
  for (auto [I, Place] : enumerate(K->Parameters))
    std::memcpy(&L.Arguments[Place.Offset], P.Arguments[I], Place.Size);
  return {NodeType::Kernel, [&R, L = std::move(L)] { R.run(L); }};
}

static Status launch(const void *Function, Dim3 Grid, Dim3 Block,
                     void **Arguments, size_t LdsBytes, Stream *S,
                     bool IsCooperative) {
  return enter([&](Runtime &R) {
    unsigned Clamped = std::min<size_t>(LdsBytes, UINT_MAX);
    return R.submit(
        S,
        prepareLaunch(R, {Block, nullptr, Function, Grid, Arguments, Clamped},
                      IsCooperative));
  });
}

static Status withKernel(const void *Function,
                         function_ref<Status(Runtime &, Kernel &)> Body) {
  return enter([&](Runtime &R) {
    Kernel *K = R.findKernel(Function);
    return K ? Body(R, *K) : InvalidDeviceFunction;
  });
}

namespace {

struct FatBinary {
  uint32_t Magic, Version;
  const char *Contents;
};

/// The <<<...>>> of a launch whose arguments are being evaluated. They form a
/// stack, since an argument may itself launch a kernel.
struct LaunchConfig {
  Dim3 Grid, Block;
  size_t LdsBytes;
  Stream *Queue;
};
thread_local std::vector<LaunchConfig> OpenLaunches;

struct FunctionAttributes {
  int BinaryVersion, CacheMode;
  size_t ConstantBytes, PrivateBytes;
  int MaxDynamicLdsBytes, MaxThreads, Registers, Carveout, PtxVersion;
  size_t LdsBytes;
};

} // namespace

extern "C" {

// Clang generates the calls of these.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

Unit *__hipRegisterFatBinary(const FatBinary *Wrapper) {
  Runtime &R = Runtime::get();
  std::scoped_lock Lock(R.Mutex);
  return &R.Code.addUnit(Wrapper->Contents);
}

void __hipUnregisterFatBinary(Unit *) {
  // Static destructors may still launch kernels.
}

void __hipRegisterFunction(Unit *U, const void *Address, const char *Name) {
  enter([&](Runtime &R) {
    R.Kernels.try_emplace(Address, Symbol{U, Name});
    return Success;
  });
}

void __hipRegisterVar(Unit *U, const void *Address, const char *Name) {
  enter([&](Runtime &R) {
    R.Variables.try_emplace(Address, Symbol{U, Name});
    return Success;
  });
}

void __hipRegisterManagedVar(Unit *U, void **Pointer, const void *Initial,
                             const char *Name, size_t Size) {
  enter([&](Runtime &R) {
    StringRef Plain = StringRef(Name).split('.').first;
    if (!*Pointer) {
      *Pointer = R.Memory.allocate(Size, MemoryKind::Managed, 0, Plain);
      std::memcpy(*Pointer, Initial, Size);
    }
    U->Managed[Plain] = *Pointer;
    return Success;
  });
}

Status __hipPushCallConfiguration(Dim3 Grid, Dim3 Block, size_t LdsBytes,
                                  Stream *S) {
  OpenLaunches.push_back({Grid, Block, LdsBytes, S});
  return lastStatus() = Success;
}

Status __hipPopCallConfiguration(Dim3 *Grid, Dim3 *Block, size_t *LdsBytes,
                                 Stream **S) {
  if (OpenLaunches.empty())
    return MissingConfiguration;
  const LaunchConfig &Last = OpenLaunches.back();
  std::tie(*Grid, *Block, *LdsBytes, *S) =
      std::tie(Last.Grid, Last.Block, Last.LdsBytes, Last.Queue);
  OpenLaunches.pop_back();
  return Success;
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

Status hipLaunchKernel(const void *Function, Dim3 Grid, Dim3 Block,
                       void **Arguments, size_t LdsBytes, Stream *S) {
  return launch(Function, Grid, Block, Arguments, LdsBytes, S, false);
}

Status hipLaunchCooperativeKernel(const void *Function, Dim3 Grid, Dim3 Block,
                                  void **Arguments, unsigned LdsBytes,
                                  Stream *S) {
  return launch(Function, Grid, Block, Arguments, LdsBytes, S, true);
}

Status hipExtLaunchKernel(const void *Function, Dim3 Grid, Dim3 Block,
                          void **Arguments, size_t LdsBytes, Stream *S,
                          Event *Start, Event *Stop, int) {
  return enter([&](Runtime &R) {
    auto Record = [&](Event *E) {
      return E ? R.submit(S, prepareRecord(R, E)) : Success;
    };
    Status Result = Record(Start);
    if (Result == Success)
      Result = hipLaunchKernel(Function, Grid, Block, Arguments, LdsBytes, S);
    return Result == Success ? Record(Stop) : Result;
  });
}

Status hipFuncGetAttributes(FunctionAttributes *Result, const void *Function) {
  return withKernel(Function, [&](Runtime &R, Kernel &K) {
    int Version = 10 * R.Code.target().Major + R.Code.target().Minor;
    return give(Result,
                {.BinaryVersion = Version,
                 .PrivateBytes = K.PrivateBytes,
                 .MaxDynamicLdsBytes =
                     int(R.Code.target().SharedMemoryBytes - K.StaticLdsBytes),
                 .MaxThreads = int(K.MaxThreads),
                 .PtxVersion = Version,
                 .LdsBytes = K.StaticLdsBytes});
  });
}

Status hipFuncSetAttribute(const void *Function, int Attribute, int Value) {
  constexpr int MaxDynamicSharedMemorySize = 8, PreferredCarveout = 9;
  return withKernel(Function, [&](Runtime &R, Kernel &K) {
    if (Attribute == MaxDynamicSharedMemorySize)
      return require(Value >= 0 && Value + K.StaticLdsBytes <=
                                       R.Code.target().SharedMemoryBytes);
    return require(Attribute == PreferredCarveout && Value >= -1 &&
                   Value <= 100);
  });
}

// AMD GPUs have no such settings, and ROCm accepts any.
Status hipFuncSetCacheConfig(const void *, int) {
  return lastStatus() = Success;
}

Status hipFuncSetSharedMemConfig(const void *, int) {
  return lastStatus() = Success;
}

Status hipOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                    const void *Function,
                                                    int Threads,
                                                    size_t LdsBytes) {
  return withKernel(Function, [&](Runtime &R, Kernel &K) {
    return Threads > 0 ? give(Blocks, residentGroups(R, K, Threads, LdsBytes))
                       : InvalidValue;
  });
}

Status hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *Blocks, const void *Function, int Threads, size_t LdsBytes, unsigned) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(Blocks, Function, Threads,
                                                      LdsBytes);
}

Status hipOccupancyMaxPotentialBlockSize(int *Blocks, int *Threads,
                                         const void *Function, size_t LdsBytes,
                                         int Limit) {
  return withKernel(Function, [&](Runtime &R, Kernel &K) {
    if (give(Threads, Limit > 0 ? std::min<int>(Limit, K.MaxThreads)
                                : K.MaxThreads) != Success)
      return InvalidValue;
    return give(Blocks, R.Code.target().ComputeUnits *
                            residentGroups(R, K, *Threads, LdsBytes));
  });
}

} // extern "C"

} // namespace hipshift::sim
