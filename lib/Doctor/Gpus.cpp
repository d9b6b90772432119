//===- Gpus.cpp - The GPUs, as the vendors' tools list them ---------------===//

#include "Doctor/Examinations.h"
#include "Support/Paths.h"
#include "Support/Process.h"
#include "Targets/GpuTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

/// How many there are, by name.
using GpuCounts = std::map<std::string, unsigned>;

static GpuCounts listedBy(Command Words) {
  GpuCounts Gpus;
  std::optional<std::string> Tool = findExecutable(Words.front());
  if (!Tool)
    return Gpus;
  Words.front() = *Tool;
  ProcessResult Listing = runProcess(Words, {.Seconds = 20});
  for (StringRef Line : llvm::split(Listing.Output, '\n'))
    if (Listing.succeeded() && !Line.trim().empty())
      ++Gpus[Line.trim().str()];
  return Gpus;
}

static GpuCounts amdGpus(StringRef Rocm) {
  for (const std::string &Tool : Command{
           joinPath(Rocm, "bin/rocm_agent_enumerator"),
           joinPath(Rocm, "llvm/bin/amdgpu-arch"), "rocm_agent_enumerator"}) {
    GpuCounts Gpus = listedBy({Tool});
    // gfx000 is the CPU.
    std::erase_if(Gpus, [](const auto &Gpu) {
      return !Gpu.first.starts_with("gfx") || Gpu.first == "gfx000";
    });
    if (!Gpus.empty())
      return Gpus;
  }
  return {};
}

static std::string describe(const GpuCounts &Gpus, StringRef IfNone) {
  std::vector<std::string> Parts;
  for (const auto &[Name, Count] : Gpus)
    Parts.push_back(Count > 1 ? std::to_string(Count) + " x " + Name : Name);
  return Parts.empty() ? IfNone.str() : llvm::join(Parts, ", ");
}

void examineGpus(StringRef Rocm, const Target &For, Diagnosis &Found) {
  GpuCounts Amd = amdGpus(Rocm.empty() ? "/opt/rocm" : Rocm);
  Found.note("AMD GPU",
             describe(Amd, "none; verify runs AMD code in the simulator"));
  Found.note("NVIDIA GPU", describe(listedBy({"nvidia-smi", "--query-gpu=name",
                                              "--format=csv,noheader"}),
                                    "none"));

  if (llvm::sys::fs::exists("/dev/kfd") &&
      !llvm::sys::fs::can_write("/dev/kfd"))
    Found.error("you may not open /dev/kfd, so no program can use an AMD GPU",
                "join the groups 'render' and 'video', and log in again");
  for (StringRef Id : llvm::make_first_range(Amd)) {
    StringRef Name = Id.split(':').first;
    const Gpu *Known = findGpu(Name);
    if (!Known || llvm::none_of(For.Architectures, [&](const Architecture &A) {
          return Known->runs(A.Name);
        }))
      Found.warn(
          "this machine's " + Name +
              " is not among the targets, so their programs do not run on it",
          "export GPU_TARGETS=" + Name +
              ", or add it to your list of architectures");
  }
}

} // namespace hipshift
