//===- Environment.cpp - The variables that lead builds to our ROCm -------===//

#include "Simulate/Environment.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

namespace hipshift {

/// Holds the ROCM_PATH that ours replaced. It is empty if there was none.
constexpr const char *OuterRocmPath = "HIPSHIFT_OUTER_ROCM_PATH";

static std::string variable(StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

void setVariable(const char *Name, const Twine &Value) {
  setenv(Name, Value.str().c_str(), /*overwrite=*/1);
}

static void prependFolder(const char *Name, const std::string &Folder) {
  std::string Others = variable(Name);
  setVariable(Name, Others.empty() ? Folder : Folder + ":" + Others);
}

void enterSimulatedRocm(const SimulatedRocm &Rocm) {
  setVariable(OuterRocmPath, variable("ROCM_PATH"));
  for (const char *Name : {"ROCM_PATH", "ROCM_HOME", "HIP_PATH"})
    setVariable(Name, Rocm.Root);
  for (const char *Name : {"GPU_TARGETS", "AMDGPU_TARGETS", "HIPARCHS",
                           "PYTORCH_ROCM_ARCH", "HIPSHIFT_SIM_ARCH"})
    setVariable(Name, Rocm.Arch);
  setVariable("HIP_PLATFORM", "amd");
  setVariable("HIPCXX", Rocm.path("llvm/bin/clang++"));
  setVariable("HIPSHIFT_SIM_COMPILER",
              spellCommand({Rocm.path("llvm/bin/clang++")}));

  prependFolder("PATH", Rocm.path("bin"));
  prependFolder("CMAKE_PREFIX_PATH", Rocm.Root);
  prependFolder("LD_LIBRARY_PATH", Rocm.path("lib"));
}

void leaveSimulatedRocm() {
  std::optional<std::string> Outer = llvm::sys::Process::GetEnv(OuterRocmPath);
  if (!Outer)
    return;
  if (SimulatedRocm::around(variable("ROCM_PATH")))
    setVariable("ROCM_PATH", *Outer);
  std::string Path = variable("PATH");
  SmallVector<StringRef> Folders(llvm::split(Path, ':'));
  llvm::erase_if(Folders, SimulatedRocm::around);
  setVariable("PATH", llvm::join(Folders, ":"));
}

} // namespace hipshift
