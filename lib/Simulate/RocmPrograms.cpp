//===- RocmPrograms.cpp - hipshift under ROCm's names ---------------------===//

#include "Simulate/RocmPrograms.h"
#include "Simulate/Compilers.h"
#include "Simulate/DeviceLinker.h"
#include "Targets/GpuTable.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <sys/auxv.h>

namespace hipshift {
namespace path = llvm::sys::path;

static Error runHipconfig(const SimulatedRocm &Rocm,
                          ArrayRef<const char *> Args) {
  if (Args.empty())
    return runHipconfig(Rocm, {"--full"});
  const struct {
    StringRef Short, Long;
    std::string Answer;
  } Questions[] = {
      {"-v", "--version", Rocm.HipVersion.getAsString() + "-0"},
      {"-p", "--path", Rocm.Root},
      {"-R", "--rocmpath", Rocm.Root},
      {"-l", "--hipclangpath", Rocm.path("llvm/bin")},
      {"-P", "--platform", "amd"},
      {"-c", "--compiler", "clang"},
      {"-r", "--runtime", "rocclr"},
      {"-C", "--cpp_config",
       "-D__HIP_PLATFORM_AMD__= -I" + Rocm.path("include")},
  };
  bool EndsLine = false;
  for (StringRef Word : Args) {
    const auto *Asked = llvm::find_if(Questions, [&](const auto &Each) {
      return Word == Each.Short || Word == Each.Long;
    });
    if (Asked != std::end(Questions))
      llvm::outs() << Asked->Answer;
    else if (Word == "-n" || Word == "--newline")
      EndsLine = true;
    else if (Word == "-f" || Word == "--full" || Word == "--check")
      for (const auto &Each : Questions)
        llvm::outs() << Each.Long.ltrim('-') << ": " << Each.Answer << '\n';
    else
      return llvm::createStringError("unknown option '" + Word + "'");
  }
  llvm::outs() << (EndsLine ? "\n" : "");
  return Error::success();
}

static Error listGpus(const SimulatedRocm &Rocm, ArrayRef<const char *>) {
  llvm::outs() << Rocm.gpu() << '\n';
  return Error::success();
}

/// As the hardware counts them. HIP counts those of RDNA in pairs.
static unsigned computeUnits(StringRef Name) {
  static constexpr std::pair<StringRef, unsigned> Boards[] = {
#define BOARD(Name, Units, ...) {Name, Units},
#include "Targets/Boards.def"
  };
  const auto *Own = llvm::find_if(Boards, [&](const auto &Each) {
    return findGpu(Each.first)->runs(Name);
  });
  const Gpu *Processor = findGpu(Own == std::end(Boards) ? Name : Own->first);
  unsigned Units = Boards[0].second;
  for (auto [Board, Count] : Boards)
    if (findGpu(Board) <= Processor)
      Units = Count;
  if (auto Chosen = llvm::sys::Process::GetEnv("HIPSHIFT_SIM_COMPUTE_UNITS"))
    StringRef(*Chosen).getAsInteger(10, Units);
  return Name.starts_with("gfx1") ? 2 * Units : Units;
}

/// Scripts pick their lines out by label, and count on the blanks.
static Error runRocminfo(const SimulatedRocm &Rocm, ArrayRef<const char *>) {
  llvm::outs() << "Agent 1\n"
               << "  Name:                    " << Rocm.gpu() << '\n'
               << "  Marketing Name:          simulated " << Rocm.gpu() << '\n'
               << "  Vendor Name:             AMD\n"
               << "  Device Type:             GPU\n"
               << "  Compute Unit:            " << computeUnits(Rocm.gpu())
               << '\n'
               << "  Wavefront Size:          " << Rocm.WavefrontSize << '\n'
               << "  ISA Info:\n"
               << "    ISA 1\n"
               << "      Name:                    amdgcn-amd-amdhsa--"
               << Rocm.Arch << '\n';
  return Error::success();
}

static Error runLld(const SimulatedRocm &, ArrayRef<const char *> Args) {
  return linkDeviceCode(Args);
}

constexpr RocmProgram Programs[] = {
    {"bin/amdclang", runClang},
    {"bin/amdclang++", runClangCxx},
    {"bin/amdgpu-arch", listGpus},
    {"bin/hipcc", runHipcc},
    {"bin/hipconfig", runHipconfig},
    {"bin/offload-arch", listGpus},
    {"bin/rocm_agent_enumerator", listGpus},
    {"bin/rocminfo", runRocminfo},
    {DeviceLinkerPath, runLld},
    {"llvm/bin/amdclang", runClang},
    {"llvm/bin/amdclang++", runClangCxx},
    {"llvm/bin/amdgpu-arch", listGpus},
    {"llvm/bin/clang", runClang},
    {"llvm/bin/clang++", runClangCxx},
    {"llvm/bin/offload-arch", listGpus},
};

ArrayRef<RocmProgram> rocmPrograms() { return Programs; }

static Error run(const RocmProgram &Program, StringRef StartedAs,
                 ArrayRef<const char *> Args) {
  std::optional<SimulatedRocm> Rocm = SimulatedRocm::around(StartedAs);
  // A project may have made a link of its own to the compiler.
  if (!Rocm)
    Rocm = SimulatedRocm::around(
        llvm::sys::Process::GetEnv("ROCM_PATH").value_or("/"));
  if (!Rocm)
    return llvm::createStringError("this works only under 'hipshift simulate'");
  return Program.Run(*Rocm, Args);
}

std::optional<int> runAsRocmProgram(ArrayRef<const char *> Args) {
  // Unlike argv[0], this is the whole path of the link.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  StringRef StartedAs = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  StringRef Name = path::filename(StartedAs);
  const RocmProgram *Program = llvm::find_if(Programs, [&](const auto &Each) {
    return path::filename(Each.Path) == Name;
  });
  if (Program == std::end(Programs))
    return std::nullopt;
  int Status = 0;
  llvm::handleAllErrors(
      run(*Program, StartedAs, Args), [&](const llvm::ErrorInfoBase &Failure) {
        llvm::WithColor::error(llvm::errs(), Name) << Failure.message() << '\n';
        Status = 1;
      });
  return Status;
}

} // namespace hipshift
