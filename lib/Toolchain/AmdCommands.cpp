//===- AmdCommands.cpp - Command lines of the AMD toolchain ---------------===//

#include "Toolchain/AmdCommands.h"
#include "Support/Paths.h"
#include "Targets/Releases.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {
namespace fs = llvm::sys::fs;

namespace {

constexpr const char *AllowUnusedFlags = "-Wno-unused-command-line-argument";

Command link(const AmdToolchain &Tools, ArrayRef<std::string> Objects,
             ArrayRef<std::string> Flags, const std::string &Folder,
             StringRef Runtime, StringRef Executable) {
  Command Words = {Tools.Compiler, AllowUnusedFlags, "-pthread"};
  llvm::append_range(Words, Objects);
  llvm::append_range(Words, Flags);
  llvm::append_values(Words, "-L" + Folder, "-l" + Runtime.str(), "-Xlinker",
                      "-rpath=" + Folder, "-o", Executable.str());
  llvm::append_range(Words, amdLinkerFlags(Tools));
  return Words;
}

} // namespace

Command hipFlags(const AmdToolchain &Tools, const Architecture &Arch) {
  Command Flags = {"--rocm-path=" + Tools.Rocm, "--offload-arch=" + Arch.Id};
  // conda keeps the device libraries where Clang does not look.
  if (std::string Folder = joinPath(Tools.Rocm, "lib/amdgcn/bitcode");
      fs::exists(Folder) && !fs::exists(joinPath(Tools.Rocm, "amdgcn")))
    Flags.push_back("--rocm-device-lib-path=" + Folder);
  // Clang dropped this macro, which ROCm 6's headers still read.
  if (Tools.ClangVersion >= 22 && Tools.Release.getMajor() < 7)
    Flags.push_back("-D__AMDGCN_WAVEFRONT_SIZE=" +
                    std::to_string(Arch.WavefrontSize));
  if (!Tools.Release.empty())
    llvm::append_values(
        Flags, "-Xclang", "-default-function-attr", "-Xclang",
        (ReleaseAttribute + "=" + Tools.Release.getAsString()).str());
  return Flags;
}

Command amdLinkerFlags(const AmdToolchain &Tools) {
  Command Flags;
  if (!Tools.Builtins.empty())
    Flags = {"--rtlib=compiler-rt", "--unwindlib=libgcc"};
  // conda's Clang links with a libstdc++ that is newer than the system's.
  std::string Folder = joinPath(homeOf(Tools.Compiler), "lib");
  if (fs::exists(joinPath(Folder, "libstdc++.so.6")))
    llvm::append_values(Flags, "-Xlinker", "-rpath=" + Folder);
  return Flags;
}

Command amdCompileCommand(const AmdToolchain &Tools, const Architecture &Arch,
                          Language Lang, ArrayRef<std::string> Flags,
                          StringRef Source, StringRef Object) {
  Command Words = {Tools.Compiler, AllowUnusedFlags, "-O2"};
  if (Lang != Language::C)
    Words.emplace_back("-std=gnu++17");
  if (Lang == Language::C || Lang == Language::Cxx) {
    llvm::append_values(Words, "-x", Lang == Language::C ? "c" : "c++",
                        "-D__HIP_PLATFORM_AMD__", "-idirafter",
                        joinPath(Tools.Rocm, "include"));
  } else {
    llvm::append_values(Words, "-x", "hip");
    llvm::append_range(Words, hipFlags(Tools, Arch));
  }
  llvm::append_range(Words, Flags);
  llvm::append_values(Words, "-c", Source.str(), "-o", Object.str());
  return Words;
}

Command amdLinkCommand(const AmdToolchain &Tools, ArrayRef<std::string> Objects,
                       ArrayRef<std::string> Flags, StringRef Executable) {
  Command Words = link(Tools, Objects, Flags, joinPath(Tools.Rocm, "lib"),
                       "amdhip64", Executable);
  llvm::append_range(
      Words,
      flagsForLibraries(joinPath(Tools.Rocm, "lib"),
                        {"hipblas", "hipblaslt", "hipfft", "hiprand", "hiprtc",
                         "hipsolver", "hipsparse", "rccl", "roctx64"}));
  // The machine that runs a bundle may keep ROCm in the standard place.
  Words.emplace_back("-Wl,-rpath=/opt/rocm/lib");
  // And only that machine need have the libraries that the runtime uses.
  Words.emplace_back("-Wl,--allow-shlib-undefined");
  return Words;
}

std::vector<Command> simulatorCompileCommands(const AmdToolchain &Tools,
                                              const Architecture &Arch,
                                              ArrayRef<std::string> Flags,
                                              StringRef Source,
                                              StringRef Object) {
  std::string Bitcode = Object.str() + ".bc";
  Command Device =
      amdCompileCommand(Tools, Arch, Language::Hip, Flags, Source, Bitcode);
  llvm::append_values(Device, "--cuda-device-only", "--no-gpu-bundle-output",
                      "-emit-llvm", "-gline-tables-only");

  Command BackEnd = {Tools.Compiler, "--target=amdgcn-amd-amdhsa",
                     "-mcpu=" + Arch.Id, "-nogpulib", "-O2"};
  llvm::append_values(BackEnd, "-Xclang", "-disable-llvm-passes",
                      "-Wl,--no-undefined", Bitcode, "-o",
                      Object.str() + ".hsaco");

  Command Host =
      amdCompileCommand(Tools, Arch, Language::Hip, Flags, Source, Object);
  // Host objects clash at link time unless each has a unit id of its own.
  llvm::append_values(Host, "--cuda-host-only", "-Xclang",
                      "-fcuda-include-gpubinary", "-Xclang", Bitcode, "-Xclang",
                      "-cuid=" + Object.str());
  return {Device, BackEnd, Host};
}

Command simulatorLinkCommand(const AmdToolchain &Tools, StringRef Simulator,
                             ArrayRef<std::string> Objects,
                             ArrayRef<std::string> Flags,
                             StringRef Executable) {
  return link(Tools, Objects, Flags, Simulator.str(), "hipshift-sim",
              Executable);
}

} // namespace hipshift
