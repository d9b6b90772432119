//===- SimulateCommand.cpp - hipshift simulate ----------------------------===//

#include "Commands.h"
#include "Simulate/Simulate.h"
#include "Targets/GpuTable.h"
#include "Targets/Releases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {
namespace cl = llvm::cl;

namespace {

struct SimulateFlags {
  cl::OptionCategory Category{"simulate"};
  cl::cat In{Category};

  cl::list<std::string> Misplaced{cl::Positional, In,
                                  cl::desc("-- COMMAND...")};

  cl::opt<std::string> Arch{
      "arch", In, cl::init("gfx942"), cl::value_desc("gpu"),
      cl::desc("The AMD GPU to build for and simulate (default: gfx942)")};
  cl::opt<std::string> Rocm{
      "rocm", In, cl::value_desc("version"),
      cl::desc("The ROCm release to build with and simulate")};
  cl::opt<std::string> RocmPath{"rocm-path", In, cl::value_desc("dir"),
                                cl::desc("ROCm (default: ROCM_PATH)")};
  cl::opt<std::string> AmdCompiler{
      "amd-compiler", In, cl::value_desc("cxx"),
      cl::desc("The Clang that compiles HIP (default: ROCm's own)")};

  cl::opt<unsigned> ComputeUnits{
      "compute-units", In, cl::value_desc("n"),
      cl::desc("The GPU's multiProcessorCount (default: the real GPU's)")};
  cl::opt<std::string> Memory{
      "memory", In, cl::value_desc("size"),
      cl::desc("Its memory, such as 512M or 4G (default: the real GPU's)")};
  cl::opt<unsigned> Devices{"devices", In, cl::value_desc("n"),
                            cl::desc("How many GPUs there are (default: 2)")};
  cl::opt<unsigned> Threads{
      "threads", In, cl::value_desc("n"),
      cl::desc("Threads that run a kernel (default: one for each core)")};
  cl::opt<bool> NoChecks{
      "no-checks", In,
      cl::desc("Run faster, and miss stray accesses and races")};
};

} // namespace

/// Bytes, or with a unit such as M, MB or MiB, all of which are binary.
static std::optional<uint64_t> parseSize(StringRef Text) {
  uint64_t Count = 0;
  if (Text.consumeInteger(10, Count) || Count == 0)
    return std::nullopt;
  if (!Text.consume_back_insensitive("iB"))
    Text.consume_back_insensitive("B");
  if (Text.empty())
    return Count;
  size_t Power = StringRef("KMGT").find_insensitive(Text);
  if (Text.size() != 1 || Power == StringRef::npos)
    return std::nullopt;
  return llvm::SaturatingMultiply(Count, uint64_t(1024) << 10 * Power);
}

static Expected<SimulateOptions> optionsFrom(const SimulateFlags &Flags) {
  // The limits are those of the simulator's variables.
  const std::pair<const cl::opt<unsigned> *, unsigned> Counts[] = {
      {&Flags.ComputeUnits, UINT16_MAX},
      {&Flags.Devices, 8},
      {&Flags.Threads, UINT16_MAX}};
  for (auto [Flag, Limit] : Counts)
    if (Flag->getNumOccurrences() && (*Flag == 0 || *Flag > Limit))
      return llvm::createStringError(
          "--" + Flag->ArgStr + " must be above 0 and at most " + Twine(Limit));
  std::optional<uint64_t> Memory = parseSize(Flags.Memory);
  if (Flags.Memory.getNumOccurrences() && !Memory)
    return llvm::createStringError(
        "--memory takes a size such as 512M or 4G, not '" + Flags.Memory + "'");
  std::optional<StringRef> Rocm;
  if (Flags.Rocm.getNumOccurrences())
    Rocm = Flags.Rocm.getValue();
  Expected<Target> For = Target::parse(Flags.Arch, Rocm);
  if (!For)
    return For.takeError();
  if (For->Architectures.size() != 1)
    return llvm::createStringError(
        "--arch takes one GPU; run the command once for each");
  return SimulateOptions{.For = *For,
                         .ComputeUnits = Flags.ComputeUnits,
                         .MemoryBytes = Memory.value_or(0),
                         .Devices = Flags.Devices,
                         .Threads = Flags.Threads,
                         .Checks = !Flags.NoChecks};
}

/// The GPU or the release that was asked for, if a program that ran had
/// another.
static std::optional<std::string> missedTarget(const SimulateFlags &Flags,
                                               const Target &For,
                                               const AmdToolchain &Tools,
                                               const Activity &Ran) {
  if (Flags.Arch.getNumOccurrences() &&
      llvm::any_of(Ran.Gpus, [&](StringRef Name) {
        const Gpu *Simulated = findGpu(Name);
        return !Simulated || !Simulated->runs(For.Architectures.front().Name);
      }))
    return Flags.Arch;
  std::string Release = knownRelease(Tools.Release).getAsString();
  if (Flags.Rocm.getNumOccurrences() && !Tools.Release.empty() &&
      Ran.Releases.size() > Ran.Releases.count(Release))
    return "ROCm " + Release;
  return std::nullopt;
}

ExitStatus runSimulate(Arguments Args) {
  const auto *Dashes = llvm::find(Args, StringRef("--"));
  SimulateFlags Flags;
  if (!parseOptions({Args.begin(), Dashes}, Flags.Category,
                    "Runs a command, such as a project's build and tests, with "
                    "a ROCm whose programs run on the CPU."))
    return ExitStatus::CouldNotRun;
  if (!Flags.Misplaced.empty() || Args.end() - Dashes < 2)
    return fail("name the command after '--', as in 'hipshift simulate -- "
                "make check'");
  Expected<SimulateOptions> Options = optionsFrom(Flags);
  if (!Options)
    return fail(Options.takeError());
  const Target &For = Options->For;
  note(For.noteOnRelease());
  Expected<AmdToolchain> Tools =
      findAmdToolchain({Flags.RocmPath, Flags.AmdCompiler}, For);
  if (!Tools)
    return fail(Tools.takeError());
  note(Tools->noteOnRelease(For));
  Expected<Simulation> Result =
      simulate({Dashes + 1, Args.end()}, *Tools, *Options);
  if (!Result)
    return fail(Result.takeError());

  auto &[How, Ran] = *Result;
  // Make does not rebuild when only the compiler has changed.
  std::optional<std::string> Missed = missedTarget(Flags, For, *Tools, Ran);
  if (Missed)
    fail("programs ran that were not built for " + *Missed +
         "; build them again in a clean folder");
  Ran.print(llvm::errs());
  if (How.Signal)
    dieOf(How.Signal);
  if (How.Status)
    return static_cast<ExitStatus>(How.Status);
  if (!Ran.Stops.empty())
    return ExitStatus::Stopped;
  return Missed ? ExitStatus::CouldNotRun : ExitStatus::Done;
}

} // namespace hipshift
