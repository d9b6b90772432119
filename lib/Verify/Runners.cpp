//===- Runners.cpp - The devices that run the programs --------------------===//

#include "Verify/Runners.h"
#include "Targets/GpuTable.h"
#include "Toolchain/AmdCommands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace hipshift {
namespace fs = llvm::sys::fs;

namespace {

struct Card {
  std::string Arch;
  std::string Name;
};

struct GpuList {
  std::vector<Card> Gpus;
  std::string Failure; ///< Why there is none, if the probe said.
};

/// WSL reaches either vendor's GPU through /dev/dxg.
bool hasDriver(StringRef Node) {
  return fs::exists(Node) || fs::exists("/dev/dxg");
}

Expected<GpuList> runProbe(const std::string &Probe, const Command &Launcher,
                           const VerifyOptions &Options) {
  if (!fs::exists(Probe))
    return GpuList();
  // Archives and CI artifacts often lose the mode.
  if (!fs::can_execute(Probe))
    std::ignore = fs::setPermissions(Probe, fs::owner_all | fs::all_read);
  Command Words = Launcher;
  Words.push_back(Probe);
  ProcessResult Ran = runProcess(
      Words, {.Seconds = std::max(Options.Timeout.value_or(0), 60.0)});

  GpuList Found = {.Failure = Ran.succeeded() ? "" : Ran.complaint()};
  for (StringRef Line : llvm::split(Ran.Output, '\n')) {
    auto [Arch, Name] = Line.rtrim().split('\t');
    if (!Name.empty() && (Arch.starts_with("sm_") || Arch.starts_with("gfx")))
      Found.Gpus.push_back({Arch.str(), Name.str()});
  }
  if (Launcher.empty())
    return Found;
  if (Found.Gpus.empty())
    return llvm::createStringError("the launcher " + spellCommand(Launcher) +
                                   " reaches no GPU: " + Ran.complaint());
  // Name the launcher: it may be an emulator rather than hardware.
  for (Card &Each : Found.Gpus)
    Each.Name += " via " + llvm::sys::path::filename(Launcher.front()).str();
  return Found;
}

std::string withCause(const Twine &Reason, const GpuList &Found) {
  return Found.Failure.empty() ? Reason.str()
                               : (Reason + " (" + Found.Failure + ")").str();
}

Runner nvidiaRunner(const Run &For, const GpuList &Found,
                    const VerifyOptions &Options) {
  if (Found.Gpus.empty())
    return {.Needs = {For}, .Reason = withCause("no NVIDIA GPU", Found)};
  return {.Needs = {For},
          .Device = Found.Gpus.front().Name,
          .CudaArch = Found.Gpus.front().Arch,
          .Launcher = Options.NvidiaLauncher};
}

/// The setting that makes the visible GPU of that \p Index the only one.
std::string selectAmdGpu(size_t Index) {
  std::string Visible =
      llvm::sys::Process::GetEnv("HIP_VISIBLE_DEVICES").value_or("");
  SmallVector<StringRef> Ids;
  StringRef(Visible).split(Ids, ',');
  return "HIP_VISIBLE_DEVICES=" +
         (Index < Ids.size() ? Ids[Index].str() : std::to_string(Index));
}

Runner simulatedRunner(const Run &For, const VerifyOptions &Options) {
  Runner Here = {.Needs = {For, /*IsSimulated=*/true}};
  Expected<std::string> Folder = findSimulator();
  if (!Folder) {
    Here.Reason = toString(Folder.takeError());
    return Here;
  }
  Here.Device = "simulated " + For.Name;
  // A bundle's rpath may name the simulator of another installation.
  Here.Environment = {"LD_LIBRARY_PATH=" + *Folder};
  if (auto Others = llvm::sys::Process::GetEnv("LD_LIBRARY_PATH"))
    Here.Environment.front() += ":" + *Others;
  // A program without device code does not say what it was built for.
  Here.Environment.push_back("HIPSHIFT_SIM_ARCH=" + For.Name);
  // For hipRTC. A bundle may run where there is no compiler.
  auto Tools = llvm::expectedToOptional(
      findAmdToolchain(Options.Toolchains, Options.For));
  auto Arch = llvm::expectedToOptional(Architecture::parse(For.Name));
  if (Tools && Arch) {
    Command Compiler = {Tools->Compiler};
    llvm::append_range(Compiler, hipFlags(*Tools, *Arch));
    Here.Environment.push_back("HIPSHIFT_SIM_COMPILER=" +
                               spellCommand(Compiler));
  }
  return Here;
}

/// Whether a GPU that calls itself \p Device runs code for the id \p Target.
bool canRun(StringRef Device, StringRef Target) {
  const Gpu *Known = findGpu(Device.split(':').first);
  return Known && Known->runs(Target.split(':').first) &&
         llvm::all_of(llvm::drop_begin(llvm::split(Target, ':')),
                      [&](StringRef Mode) { return Device.contains(Mode); });
}

Runner amdRunner(const Run &For, const GpuList &Found,
                 const VerifyOptions &Options) {
  for (auto [Index, Each] : llvm::enumerate(Found.Gpus))
    if (canRun(Each.Arch, For.Name))
      return {.Needs = {For},
              .Device = Each.Name,
              .Launcher = Options.AmdLauncher,
              .Environment = Index ? Command{selectAmdGpu(Index)} : Command()};
  if (Options.AmdRunsOn == AmdDevice::Gpu)
    return {.Needs = {For},
            .Reason = withCause("no " + For.Name + " GPU", Found)};
  return simulatedRunner(For, Options);
}

} // namespace

bool mayReachNvidiaGpu(const VerifyOptions &Options) {
  return !Options.NvidiaLauncher.empty() || hasDriver("/dev/nvidiactl");
}

bool mayReachAmdGpu(const VerifyOptions &Options) {
  return Options.AmdRunsOn != AmdDevice::Simulator &&
         (!Options.AmdLauncher.empty() || hasDriver("/dev/kfd"));
}

StringRef nvidiaProbeSource() {
  return R"(#include <cuda_runtime_api.h>
#include <stdio.h>
int main() {
  cudaDeviceProp gpu;
  cudaError_t status = cudaGetDeviceProperties(&gpu, 0);
  if (status != cudaSuccess)
    return fprintf(stderr, "%s\n", cudaGetErrorString(status)), 1;
  printf("sm_%d%d\t%s\n", gpu.major, gpu.minor, gpu.name);
}
)";
}

StringRef amdProbeSource() {
  return R"(#include <hip/hip_runtime_api.h>
#include <stdio.h>
int main() {
  int count = 0;
  hipError_t status = hipGetDeviceCount(&count);
  if (status != hipSuccess)
    return fprintf(stderr, "%s\n", hipGetErrorString(status)), 1;
  hipDeviceProp_t gpu;
  for (int i = 0; i < count && !hipGetDeviceProperties(&gpu, i); ++i)
    printf("%s\t%s\n", gpu.gcnArchName, gpu.name[0] ? gpu.name : "AMD GPU");
}
)";
}

Expected<std::vector<Runner>> findRunners(const Bundle &Built,
                                          const VerifyOptions &Options) {
  auto IsAmd = std::mem_fn(&Run::isAmd);
  GpuList Nvidia, Amd;
  if (!llvm::all_of(Built.Runs, IsAmd) && mayReachNvidiaGpu(Options))
    if (Error Problem =
            runProbe(Built.nvidiaProbe(), Options.NvidiaLauncher, Options)
                .moveInto(Nvidia))
      return Problem;
  if (llvm::any_of(Built.Runs, IsAmd) && mayReachAmdGpu(Options))
    if (Error Problem = runProbe(Built.amdProbe(), Options.AmdLauncher, Options)
                            .moveInto(Amd))
      return Problem;

  std::vector<Runner> Runners;
  Runners.reserve(Built.Runs.size());
  for (const Run &Each : Built.Runs)
    Runners.push_back(Each.isAmd() ? amdRunner(Each, Amd, Options)
                                   : nvidiaRunner(Each, Nvidia, Options));
  return Runners;
}

} // namespace hipshift
