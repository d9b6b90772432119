//===- Simulate.cpp - Running a command with a simulated GPU --------------===//

#include "Simulate/Simulate.h"
#include "Simulate/Environment.h"
#include "Simulate/Layout.h"
#include "Support/Paths.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {
namespace fs = llvm::sys::fs;

static void configureSimulator(const SimulateOptions &Options) {
  const std::pair<const char *, uint64_t> Sizes[] = {
      {"HIPSHIFT_SIM_COMPUTE_UNITS", Options.ComputeUnits},
      {"HIPSHIFT_SIM_MEMORY", Options.MemoryBytes},
      {"HIPSHIFT_SIM_DEVICES", Options.Devices},
      {"HIPSHIFT_SIM_THREADS", Options.Threads}};
  for (auto [Name, Size] : Sizes)
    if (Size)
      setVariable(Name, Twine(Size));
  if (!Options.Checks)
    setVariable("HIPSHIFT_SIM_CHECKS", "0");
}

Expected<Simulation> simulate(const Command &Words, const AmdToolchain &Tools,
                              const SimulateOptions &Options) {
  Expected<std::string> Simulator = findSimulator();
  if (!Simulator)
    return Simulator.takeError();
  Expected<SimulatedRocm> Rocm =
      layOutRocm(Tools, Options.For.Architectures.front(), *Simulator);
  if (!Rocm)
    return Rocm.takeError();
  enterSimulatedRocm(*Rocm);
  configureSimulator(Options);
  // A program without device code does not say what it was built for.
  if (!Tools.Release.empty())
    setVariable("HIPSHIFT_SIM_ROCM", Tools.Release.getAsString());

  SmallString<128> Records;
  if (std::error_code Failure =
          fs::createUniqueDirectory("hipshift-simulate", Records))
    return llvm::createStringError("cannot make a temporary folder: " +
                                   Failure.message());
  llvm::scope_exit Remove(
      [&] { std::ignore = fs::remove_directories(Records); });
  setVariable("HIPSHIFT_SIM_RECORD", absolutePath(Records));

  Expected<Ending> How = runInForeground(Words);
  if (!How)
    return How.takeError();
  return Simulation{*How, Activity::read(Records)};
}

} // namespace hipshift
