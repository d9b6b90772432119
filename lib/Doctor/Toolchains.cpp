//===- Toolchains.cpp - ROCm, CUDA, and whether their parts fit -----------===//

#include "Doctor/Examinations.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Process.h"
#include "Toolchain/Rocm.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace hipshift {

namespace path = llvm::sys::path;
using llvm::VersionTuple;

static std::string variable(StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

/// An installation has the script, and so has the checkout around a build.
static std::string howToGetRocm() {
  std::string Own = homeOf(llvm::sys::fs::getMainExecutable(nullptr, nullptr));
  std::string Remedy =
      "install AMD's package rocm-hip-sdk, or say where ROCm is with ROCM_PATH "
      "or --rocm-path, and --amd-compiler";
  for (StringRef Place : {"share/hipshift/setup-rocm", "../tools/setup-rocm"})
    if (std::string Script = resolvePath(Own, Place);
        llvm::sys::fs::exists(Script))
      return "run " + spellCommand({Script}) +
             ", which fetches what verify needs with no root; or " + Remedy;
  return Remedy;
}

static void checkRelease(VersionTuple Rocm, const Target &For,
                         Diagnosis &Found) {
  std::string Name = Rocm.getAsString();
  // A bare "7" stands for any release of that series.
  bool IsAnyMinor = !For.NamedRocm.empty() && !For.NamedRocm.getMinor();
  VersionTuple Wanted =
      IsAnyMinor ? VersionTuple(For.Rocm.getMajor(), 0) : For.Rocm;
  if (Rocm.empty())
    Found.error("ROCm has no version in include/hip/hip_version.h",
                "install ROCm's HIP headers again");
  else if (Rocm.getMajor() < 6)
    Found.error("translations need ROCm 6.0 or later, and this is " + Name,
                "install a later ROCm, and point ROCM_PATH at it");
  else if (Rocm < Wanted)
    Found.warn("translations are made for ROCm " + Wanted.getAsString() +
                   ", and may use names that " + Name + " lacks",
               "pass --rocm " + Name + ", or put 'rocm: " + Name + "' in " +
                   Settings::FileName);
}

static void checkCompiler(const AmdToolchain &Tools, VersionTuple Rocm,
                          Diagnosis &Found) {
  std::string Clang = "Clang " + std::to_string(Tools.ClangVersion);
  constexpr StringLiteral UseOwn = "build with ROCm's own amdclang++";
  if (Tools.ClangVersion == 0)
    Found.error("'" + Tools.Compiler + "' does not run, or is not Clang",
                "name ROCm's amdclang++ or another Clang with --amd-compiler");
  else if (Rocm.getMajor() >= 6 && Tools.ClangVersion < clangOf(Rocm))
    Found.warn(Clang + " is older than the device libraries of ROCm " +
                   Rocm.getAsString(),
               UseOwn + ", or with Clang " + Twine(clangOf(Rocm)));
  else if (Rocm.getMajor() == 6 && Tools.ClangVersion >= 22)
    Found.warn("ROCm 6's headers read __AMDGCN_WAVEFRONT_SIZE, which " + Clang +
                   " no longer defines",
               UseOwn + ", or define it as 64 (32 for gfx10 and later)");
}

/// hipcc and CMake may find another ROCm than we do.
static void checkOtherInstallations(StringRef Root, VersionTuple Rocm,
                                    Diagnosis &Found) {
  auto Compare = [&](const Twine &Source, StringRef Other,
                     const Twine &Remedy) {
    VersionTuple Version = releaseAt(Other);
    if (!Version.empty() && Version != Rocm)
      Found.warn(Source + " belongs to ROCm " + Version.getAsString() +
                     " in '" + Other + "', not to " + Rocm.getAsString(),
                 Remedy);
  };
  std::string HipPath = variable("HIP_PATH");
  if (!HipPath.empty() && releaseAt(HipPath).empty())
    Found.warn("HIP_PATH names '" + HipPath + "', which holds no HIP",
               "unset it");
  else if (!HipPath.empty())
    Compare("HIP_PATH", HipPath, "unset it");

  SmallString<256> Real;
  if (std::optional<std::string> Hipcc = findExecutable("hipcc");
      Hipcc && !llvm::sys::fs::real_path(*Hipcc, Real))
    Compare("the hipcc on PATH", path::parent_path(path::parent_path(Real)),
            "put '" + Root + "/bin' first on PATH");
}

std::optional<AmdToolchain> examineRocm(const ToolchainFlags &Flags,
                                        const Target &For, Diagnosis &Found) {
  Expected<AmdToolchain> Tools = findAmdToolchain(Flags, For);
  if (!Tools) {
    // A ROCm that is too old has a diagnosis of its own.
    llvm::consumeError(Tools.takeError());
    Tools = findAmdToolchain(Flags, {.Architectures = For.Architectures});
  }
  if (!Tools) {
    Found.note("ROCm", "none that is usable");
    Found.error(StringRef(toString(Tools.takeError())).split("; pass ").first,
                howToGetRocm());
    return std::nullopt;
  }
  VersionTuple Rocm = Tools->Release;
  Found.note("ROCm",
             (Rocm.empty() ? "?" : Rocm.getAsString()) + " in " + Tools->Rocm);
  Found.note("Clang",
             (Tools->ClangVersion ? std::to_string(Tools->ClangVersion) : "?") +
                 " at " + Tools->Compiler);
  checkRelease(Rocm, For, Found);
  checkCompiler(*Tools, Rocm, Found);
  checkOtherInstallations(Tools->Rocm, Rocm, Found);
  return *Tools;
}

static unsigned newestCudaOfDriver() {
  std::optional<std::string> Tool = findExecutable("nvidia-smi");
  return Tool ? numberAfter(runProcess({*Tool}, {}).Output, "CUDA Version:")
              : 0;
}

void examineCuda(const ToolchainFlags &Flags, Diagnosis &Found) {
  auto Headers = llvm::expectedToOptional(findHipNvidiaHeaders(Flags));
  unsigned NewestCuda = Headers ? Headers->NewestCuda : ~0U;
  Expected<NvidiaToolchain> Tools = findNvidiaToolchain(Flags, NewestCuda);
  if (!Tools) {
    std::string Reason = toString(Tools.takeError());
    Found.note("CUDA", "none; only verify's runs on NVIDIA need it");
    if (!Flags.CudaPath.empty() || !variable("CUDA_PATH").empty())
      Found.warn(Reason, "name the folder that holds bin/nvcc, or none");
    return;
  }

  unsigned Version = Tools->CudaVersion;
  Found.note("CUDA",
             (Version ? std::to_string(Version) : "?") + " at " + Tools->Nvcc);
  if (Version == 0)
    Found.warn("'" + Tools->Nvcc + "' does not run",
               "install the CUDA toolkit again, or point CUDA_PATH at another");
  if (Version > NewestCuda)
    Found.warn("the HIP headers in '" + Headers->Include +
                   "' do not compile with CUDA " + Twine(Version),
               "to build HIP for NVIDIA, point CUDA_PATH at CUDA " +
                   Twine(NewestCuda) + ", or use ROCm 7");
  if (unsigned Driver = newestCudaOfDriver(); Driver && Driver < Version)
    Found.warn("the NVIDIA driver runs programs of CUDA " + Twine(Driver) +
                   ", not of CUDA " + Twine(Version),
               "update the driver, or point CUDA_PATH at CUDA " +
                   Twine(Driver));
}

} // namespace hipshift
