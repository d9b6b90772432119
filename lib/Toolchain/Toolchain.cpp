//===- Toolchain.cpp - Finding the vendors' compilers ---------------------===//

#include "Toolchain/Toolchain.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Process.h"
#include "Toolchain/Rocm.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <set>

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string homeOf(StringRef Program) {
  SmallString<256> Real;
  std::optional<std::string> Found = findExecutable(Program);
  if (!Found || fs::real_path(*Found, Real))
    return "";
  return path::parent_path(path::parent_path(Real)).str();
}

namespace {

/// A kind of installation, and the ways to name one.
struct Package {
  StringRef Name;
  StringRef Flag;
  StringRef Variable;
  StringRef Landmark; ///< A file that every installation has.
};

constexpr Package Rocm = {"ROCm", "--rocm-path", "ROCM_PATH",
                          "include/hip/hip_runtime.h"};
constexpr Package Cuda = {"CUDA toolkit", "--cuda-path", "CUDA_PATH",
                          "bin/nvcc"};
constexpr Package HipNvidia = {
    "HIP headers for NVIDIA", "--hip-nvidia-path", "HIP_NVIDIA_PATH",
    "include/hip/nvidia_detail/nvidia_hip_runtime.h"};

std::string variable(StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

/// A folder of what tools/setup-sdks lays out.
std::string inSdk(StringRef Folder) {
  std::string Sdk = variable("HIPSHIFT_SDK");
  if (Sdk.empty())
    Sdk = joinPath(variable("HOME"), ".cache/hipshift/sdk");
  return joinPath(Sdk, Folder);
}

bool has(StringRef Folder, const Package &What) {
  return !Folder.empty() && fs::exists(joinPath(Folder, What.Landmark));
}

std::vector<std::string> installedIn(ArrayRef<std::string> Folders,
                                     const Package &What) {
  std::vector<std::string> Found;
  for (StringRef Folder : Folders)
    if (has(Folder, What))
      Found.push_back(absolutePath(Folder));
  return Found;
}

/// The user's choice, or else each usual place that has the package.
Expected<std::vector<std::string>> locate(const Package &What, StringRef Flag,
                                          ArrayRef<std::string> Usual) {
  std::string Chosen = Flag.empty() ? variable(What.Variable) : Flag.str();
  if (!Chosen.empty()) {
    if (!has(Chosen, What))
      return llvm::createStringError(
          (Flag.empty() ? What.Variable : What.Flag) + " names '" + Chosen +
          "', which has no " + What.Landmark);
    return std::vector{absolutePath(Chosen)};
  }
  std::vector<std::string> Found = installedIn(Usual, What);
  if (Found.empty())
    return llvm::createStringError("no " + What.Name + " found; pass " +
                                   What.Flag + " or set " + What.Variable);
  return Found;
}

std::vector<std::string> usualRocms() {
  std::vector<std::string> Folders = {"/opt/rocm", homeOf("hipcc"),
                                      variable("CONDA_PREFIX"), "/usr"};
  // AMD's packages install each release as /opt/rocm-7.2.0.
  std::error_code Failure;
  std::set<std::string, std::greater<>> Versioned;
  for (fs::directory_iterator It("/opt", Failure), End; It != End && !Failure;
       It.increment(Failure))
    if (path::filename(It->path()).starts_with("rocm-"))
      Versioned.insert(It->path());
  llvm::append_range(Folders, Versioned);
  llvm::append_values(Folders, inSdk("rocm"), inSdk("rocm7"));
  return Folders;
}

Expected<std::string> findRocm(const ToolchainFlags &Flags,
                               const Target &For = {}) {
  std::vector<std::string> Usual = usualRocms();
  auto Found = locate(Rocm, Flags.RocmPath, Usual);
  if (!Found)
    return Found.takeError();
  if (Flags.RocmPath.empty())
    llvm::append_range(*Found, installedIn(Usual, Rocm));
  return chooseRocm(*Found, For);
}

unsigned versionOf(const std::string &Compiler, StringRef Label) {
  return numberAfter(runProcess({Compiler, "--version"}, {}).Output, Label);
}

Expected<std::string> findAmdCompiler(StringRef Flag, StringRef Root,
                                      const Target &For) {
  if (!Flag.empty()) {
    if (std::optional<std::string> Found = findExecutable(Flag))
      return *Found;
    return llvm::createStringError("--amd-compiler names '" + Flag +
                                   "', which is not an executable");
  }
  if (std::optional<std::string> Found = chooseClang(Root, For))
    return *Found;
  return llvm::createStringError("no Clang found in '" + Root +
                                 "' or on PATH; pass --amd-compiler");
}

} // namespace

unsigned numberAfter(StringRef Text, StringRef Label) {
  unsigned Number = 0;
  StringRef Rest = Text.split(Label).second.ltrim();
  return Rest.consumeInteger(10, Number) ? 0 : Number;
}

std::vector<std::string> flagsForLibraries(StringRef Folder,
                                           ArrayRef<StringRef> Names) {
  std::vector<std::string> Flags;
  for (StringRef Name : Names)
    if (fs::exists(joinPath(Folder, "lib" + Name + ".so")))
      Flags.push_back(("-l" + Name).str());
  if (!Flags.empty())
    Flags.insert(Flags.begin(), {"-L" + Folder.str(), "-Xlinker", "--as-needed",
                                 "-Xlinker", "-rpath=" + Folder.str()});
  return Flags;
}

std::optional<std::string>
AmdToolchain::noteOnRelease(const Target &For) const {
  bool NamesSeries = !For.NamedRocm.getMinor();
  if (For.NamedRocm.empty() || Release.empty() || Release == For.NamedRocm ||
      (NamesSeries && Release.getMajor() == For.NamedRocm.getMajor()))
    return std::nullopt;
  return "building with ROCm " + Release.getAsString() + " in '" + Rocm +
         "', the nearest to " + For.NamedRocm.getAsString() + " that was found";
}

Expected<AmdToolchain> findAmdToolchain(const ToolchainFlags &Flags,
                                        const Target &For) {
  Expected<std::string> Root = findRocm(Flags, For);
  if (!Root)
    return Root.takeError();
  Expected<std::string> Compiler =
      findAmdCompiler(Flags.AmdCompiler, *Root, For);
  if (!Compiler)
    return Compiler.takeError();
  AmdToolchain Tools = {*Root, *Compiler, versionOf(*Compiler, "clang version"),
                        releaseAt(*Root)};
  // ROCm 7's bfloat16 calls functions that libgcc lacks before GCC 13.
  if (Tools.Release.getMajor() >= 7) {
    ProcessResult Ran = runProcess(
        {*Compiler, "--rtlib=compiler-rt", "--print-libgcc-file-name"}, {});
    if (StringRef Path = StringRef(Ran.Output).trim(); fs::exists(Path))
      Tools.Builtins = Path;
  }
  return Tools;
}

Expected<HipNvidiaHeaders> findHipNvidiaHeaders(const ToolchainFlags &Flags) {
  std::string Root = llvm::expectedToOptional(findRocm(Flags)).value_or("");
  std::string Beside =
      Root.empty() ? "" : joinPath(path::parent_path(Root), "hip-nvidia");
  auto Found = locate(HipNvidia, Flags.HipNvidiaPath,
                      {Root, Beside, inSdk("hip-nvidia")});
  if (!Found)
    return Found.takeError();

  HipNvidiaHeaders Result = {joinPath(Found->front(), "include"),
                             Root.empty() ? "" : joinPath(Root, "include")};
  Expected<std::string> Version =
      readFile(joinPath(Result.Include, "hip/hip_version.h"));
  if (!Version)
    return Version.takeError();
  // Older headers use members of cudaDeviceProp that CUDA 13 removed.
  if (numberAfter(*Version, "#define HIP_VERSION_MAJOR") < 7)
    Result.NewestCuda = 12;
  return Result;
}

Expected<NvidiaToolchain> findNvidiaToolchain(const ToolchainFlags &Flags,
                                              unsigned NewestCuda) {
  auto Found =
      locate(Cuda, Flags.CudaPath,
             {homeOf("nvcc"), "/usr/local/cuda", "/opt/cuda", inSdk("cuda12")});
  if (!Found)
    return Found.takeError();
  auto At = [](StringRef Root) {
    std::string Nvcc = joinPath(Root, Cuda.Landmark);
    return NvidiaToolchain{Nvcc, versionOf(Nvcc, "release")};
  };
  for (StringRef Root : *Found)
    if (NvidiaToolchain Tools = At(Root); Tools.CudaVersion <= NewestCuda)
      return Tools;
  return At(Found->front());
}

Expected<std::string> findSimulator() {
  std::string Self = fs::getMainExecutable(nullptr, nullptr);
  std::string Folder = absolutePath(path::parent_path(Self) + "/../lib");
  if (!fs::exists(joinPath(Folder, "libhipshift-sim.so")))
    return llvm::createStringError(
        "the simulator is not installed: no libhipshift-sim.so in '" + Folder +
        "'");
  return Folder;
}

} // namespace hipshift
