//===- Launch.cpp - Launching kernels -------------------------------------===//

#include "Sim/Runtime/Runtime.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

using enum Status;

unsigned residentGroups(const Target &T, const Kernel &K, uint64_t Threads,
                        size_t DynamicLdsBytes) {
  if (Threads > K.MaxThreads || DynamicLdsBytes > T.SharedMemoryBytes)
    return 0;
  return groupsPerUnit(T, Threads, K.StaticLdsBytes + DynamicLdsBytes);
}

/// Refuses what ROCm refuses, with the same status. Many programs never look at
/// that, so the reason goes to standard error.
static Status validate(Runtime &R, const Launch &L, LaunchKind Kind) {
  const Kernel &K = *L.Function;
  const Target &T = R.target();
  auto Refuse = [&](Status Result, const Twine &Reason) {
    note("launch of " + K.Name + " refused: " + Reason);
    return Result;
  };
  bool IsModule =
      Kind == LaunchKind::Module || Kind == LaunchKind::CooperativeModule;
  auto BadShape = [&] {
    return R.isRocm7() && !IsModule ? InvalidConfiguration : InvalidValue;
  };

  if (is_contained(
          {L.Grid.X, L.Grid.Y, L.Grid.Z, L.Block.X, L.Block.Y, L.Block.Z}, 0U))
    return Refuse(BadShape(), "a dimension is zero");
  if (std::max({uint64_t(L.Grid.X) * L.Block.X, uint64_t(L.Grid.Y) * L.Block.Y,
                uint64_t(L.Grid.Z) * L.Block.Z}) > UINT32_MAX)
    return Refuse(InvalidConfiguration,
                  "the grid has 2^32 or more threads in one dimension");
  if (std::max(L.Grid.Y, L.Grid.Z) > 65536 &&
      (IsModule ? !R.isRocm7() : T.Major >= 12))
    return Refuse(IsModule ? InvalidValue : InvalidConfiguration,
                  "the grid has more than 65536 blocks in y or z");
  if (L.ldsBytes() > T.SharedMemoryBytes)
    return Refuse(Kind == LaunchKind::Cooperative ? CooperativeLaunchTooLarge
                                                  : InvalidValue,
                  formatv("{0} bytes of shared memory; the limit is {1}",
                          L.ldsBytes(), T.SharedMemoryBytes));
  uint64_t Threads =
      SaturatingMultiply<uint64_t>(uint64_t(L.Block.X) * L.Block.Y, L.Block.Z);
  if (Threads > K.MaxThreads)
    return Refuse(Threads <= MaxGroupThreads        ? LaunchFailure
                  : Kind == LaunchKind::Cooperative ? InvalidConfiguration
                                                    : BadShape(),
                  formatv("{0} threads in a block; the limit is {1}", Threads,
                          K.MaxThreads));
  uint64_t Capacity = uint64_t(T.ComputeUnits) *
                      residentGroups(T, K, Threads, L.DynamicLdsBytes);
  if (L.IsCooperative && L.Grid.count() > Capacity)
    return Refuse(CooperativeLaunchTooLarge,
                  formatv("{0} cooperating blocks; the device holds {1}",
                          L.Grid.count(), Capacity));
  return Success;
}

/// Arguments come as one pointer each, or laid out already in one buffer.
static Status copyArguments(Launch &L, const KernelParameters &P) {
  if (P.Extra) {
    constexpr uintptr_t BufferTag = 1, SizeTag = 2, EndTag = 3;
    auto TagAt = [&](int I) { return reinterpret_cast<uintptr_t>(P.Extra[I]); };
    if (P.Arguments || TagAt(0) != BufferTag || TagAt(2) != SizeTag ||
        TagAt(4) != EndTag || (!P.Extra[1] && !L.Arguments.empty()))
      return InvalidValue;
    std::copy_n(static_cast<const char *>(P.Extra[1]), L.Arguments.size(),
                L.Arguments.begin());
    return Success;
  }
  if (!P.Arguments && !L.Function->Parameters.empty())
    return InvalidValue;
  for (auto [I, Place] : enumerate(L.Function->Parameters))
    std::memcpy(&L.Arguments[Place.Offset], P.Arguments[I], Place.Size);
  return Success;
}

static Prepared prepareLaunch(Runtime &R, Device &D, const KernelParameters &P,
                              LaunchKind Kind) {
  if (std::optional<int> Home =
          R.Modules.lookup(R.Kernels.lookup(P.Function).Owner);
      Home && Home != D.Number)
    return InvalidDevice;
  DeviceKernel K = R.findKernel(D, P.Function);
  if (!K.Code)
    return Kind == LaunchKind::Module || Kind == LaunchKind::CooperativeModule
               ? InvalidHandle
               : InvalidDeviceFunction;
  Launch L = {K.Code,
              P.Grid,
              P.Block,
              P.DynamicLdsBytes,
              Kind == LaunchKind::Cooperative ||
                  Kind == LaunchKind::CooperativeModule,
              std::vector<char>(K.Code->ArgumentBytes)};
  Status Result = validate(R, L, Kind);
  if (Result == Success)
    Result = copyArguments(L, P);
  if (Result != Success)
    return Result;
  return Command{NodeType::Kernel, R.workFor(D, K, std::move(L))};
}

Prepared prepareLaunch(Runtime &R, const KernelParameters &P) {
  return prepareLaunch(R, R.device(), P, LaunchKind::Plain);
}

Status submitLaunch(Runtime &R, Stream *Handle, const KernelParameters &P,
                    LaunchKind Kind) {
  Stream *S = R.findStream(Handle);
  if (!S)
    return ContextIsDestroyed;
  if (S->DeviceNumber != R.device().Number && R.isRocm7())
    return InvalidHandle;
  return R.submit(*S, prepareLaunch(R, R.Devices[S->DeviceNumber], P, Kind));
}

static KernelParameters parametersOf(const LaunchConfig &Config,
                                     const void *Function, void **Arguments) {
  return {.Block = Config.Block,
          .Function = Function,
          .Grid = Config.Grid,
          .Arguments = Arguments,
          .DynamicLdsBytes =
              unsigned(std::min<size_t>(Config.LdsBytes, UINT_MAX))};
}

static Status launch(const LaunchConfig &Config, const void *Function,
                     void **Arguments, LaunchKind Kind) {
  return enter([&](Runtime &R) {
    return submitLaunch(R, Config.Queue,
                        parametersOf(Config, Function, Arguments), Kind);
  });
}

/// Submits a launch between two events, either of which may be null.
static Status launchBetween(Event *Start, Event *Stop, Stream *Handle,
                            const KernelParameters &P, LaunchKind Kind) {
  return enter([&](Runtime &R) {
    auto Record = [&](Event *E) {
      Stream *S = R.findStream(Handle);
      return S && E ? recordEvent(R, *S, E) : Success;
    };
    Status Result = Record(Start);
    if (Result == Success)
      Result = submitLaunch(R, Handle, P, Kind);
    return Result == Success ? Record(Stop) : Result;
  });
}

namespace {

struct LaunchAttribute {
  int Id;
  alignas(8) int Value[16];
};

/// hipLaunchConfig_t, and with 32 bits for the shared memory HIP_LAUNCH_CONFIG.
template <typename Size> struct ExtendedConfig {
  Dim3 Grid, Block;
  Size LdsBytes;
  Stream *Queue;
  const LaunchAttribute *Attributes;
  unsigned AttributeCount;

  LaunchConfig plain() const { return {Grid, Block, LdsBytes, Queue}; }

  /// The other attributes are hints.
  bool isCooperative() const {
    constexpr int Cooperative = 2;
    return any_of(ArrayRef(Attributes, AttributeCount), [](const auto &A) {
      return A.Id == Cooperative && A.Value[0];
    });
  }
};

} // namespace

extern "C" {

// Clang generates the calls of these.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

Status __hipPushCallConfiguration(Dim3 Grid, Dim3 Block, size_t LdsBytes,
                                  Stream *S) {
  thisThread().OpenLaunches.push_back({Grid, Block, LdsBytes, S});
  return thisThread().LastResult = Success;
}

Status __hipPopCallConfiguration(Dim3 *Grid, Dim3 *Block, size_t *LdsBytes,
                                 Stream **S) {
  std::vector<LaunchConfig> &Open = thisThread().OpenLaunches;
  if (Open.empty())
    return MissingConfiguration;
  const LaunchConfig &Last = Open.back();
  std::tie(*Grid, *Block, *LdsBytes, *S) =
      std::tie(Last.Grid, Last.Block, Last.LdsBytes, Last.Queue);
  Open.pop_back();
  return Success;
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

Status hipLaunchKernel(const void *Function, Dim3 Grid, Dim3 Block,
                       void **Arguments, size_t LdsBytes, Stream *S) {
  return launch({Grid, Block, LdsBytes, S}, Function, Arguments,
                LaunchKind::Plain);
}

Status hipLaunchCooperativeKernel(const void *Function, Dim3 Grid, Dim3 Block,
                                  void **Arguments, unsigned LdsBytes,
                                  Stream *S) {
  return launch({Grid, Block, LdsBytes, S}, Function, Arguments,
                LaunchKind::Cooperative);
}

Status hipExtLaunchKernel(const void *Function, Dim3 Grid, Dim3 Block,
                          void **Arguments, size_t LdsBytes, Stream *S,
                          Event *Start, Event *Stop, int) {
  return launchBetween(
      Start, Stop, S,
      parametersOf({Grid, Block, LdsBytes}, Function, Arguments),
      LaunchKind::Plain);
}

Status hipLaunchKernelExC(const ExtendedConfig<size_t> *Config,
                          const void *Function, void **Arguments) {
  if (!Config)
    return answer(InvalidConfiguration);
  return launch(Config->plain(), Function, Arguments,
                Config->isCooperative() ? LaunchKind::Cooperative
                                        : LaunchKind::Plain);
}

Status hipDrvLaunchKernelEx(const ExtendedConfig<unsigned> *Config,
                            const void *Function, void **Arguments,
                            void **Extra) {
  return enter([&](Runtime &R) {
    if (!Config)
      return InvalidValue;
    KernelParameters P = parametersOf(Config->plain(), Function, Arguments);
    P.Extra = Extra;
    return submitLaunch(R, Config->Queue, P,
                        Config->isCooperative() ? LaunchKind::CooperativeModule
                                                : LaunchKind::Module);
  });
}

Status hipModuleLaunchKernel(const void *Function, unsigned GridX,
                             unsigned GridY, unsigned GridZ, unsigned X,
                             unsigned Y, unsigned Z, unsigned LdsBytes,
                             Stream *S, void **Arguments, void **Extra) {
  return enter([&](Runtime &R) {
    Dim3 Grid = {GridX, GridY, GridZ};
    return submitLaunch(R, S,
                        {{X, Y, Z}, Extra, Function, Grid, Arguments, LdsBytes},
                        LaunchKind::Module);
  });
}

Status hipModuleLaunchCooperativeKernel(const void *Function, unsigned GridX,
                                        unsigned GridY, unsigned GridZ,
                                        unsigned X, unsigned Y, unsigned Z,
                                        unsigned LdsBytes, Stream *S,
                                        void **Arguments) {
  return launch({{GridX, GridY, GridZ}, {X, Y, Z}, LdsBytes, S}, Function,
                Arguments, LaunchKind::CooperativeModule);
}

/// Its grid is in threads.
Status hipExtModuleLaunchKernel(const void *Function, unsigned AllX,
                                unsigned AllY, unsigned AllZ, unsigned X,
                                unsigned Y, unsigned Z, size_t LdsBytes,
                                Stream *S, void **Arguments, void **Extra,
                                Event *Start, Event *Stop) {
  Dim3 Block = {std::min(X, AllX), std::min(Y, AllY), std::min(Z, AllZ)};
  // HIP's kernels are compiled for whole blocks.
  if (!Block.count() || AllX % Block.X || AllY % Block.Y || AllZ % Block.Z)
    return answer(InvalidValue);
  KernelParameters P = parametersOf(
      {{AllX / Block.X, AllY / Block.Y, AllZ / Block.Z}, Block, LdsBytes},
      Function, Arguments);
  P.Extra = Extra;
  return launchBetween(Start, Stop, S, P, LaunchKind::Module);
}

} // extern "C"

} // namespace hipshift::sim
