//===- Execution.cpp - Running one built program once ---------------------===//

#include "Verify/Execution.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <chrono>

namespace hipshift {
namespace fs = llvm::sys::fs;

namespace {
using Ending = ProcessResult::Ending;

constexpr double DefaultSeconds = 60;
constexpr size_t KeptErrorBytes = 4096;
constexpr int SimulatorStopStatus = 86;
constexpr StringLiteral SimulatorStopPrefix = "hipshift-sim: error: ";

Error fillFolder(StringRef Folder, const Program &Source, StringRef Executable,
                 StringRef Name) {
  for (StringRef Input : Source.Settings.Inputs)
    if (Error Problem =
            copyTree(joinPath(Source.folder(), Input), joinPath(Folder, Input)))
      return Problem;
  for (const OutputFile &File : Source.Settings.Outputs)
    if (Error Problem = makeDirectories(
            llvm::sys::path::parent_path(joinPath(Folder, File.Name))))
      return Problem;
  std::string Copy = joinPath(Folder, Name);
  if (Error Problem = copyTree(Executable, Copy))
    return Problem;
  // Copying or archiving a bundle may have dropped the executable bit.
  return llvm::errorCodeToError(
      fs::setPermissions(Copy, fs::owner_all | fs::all_read | fs::all_exe));
}

std::optional<RunResult> failureOf(const ProcessResult &Ran,
                                   const Runner &Where, double Seconds) {
  if (Ran.How == Ending::TimedOut)
    return RunResult{Verdict::TimedOut,
                     llvm::formatv("still running after {0:f1} s", Seconds)};
  if (Ran.How != Ending::Exited)
    return RunResult{Verdict::Crashed, Ran.ending()};
  StringRef Stop = StringRef(Ran.Errors).split(SimulatorStopPrefix).second;
  if (Where.Needs.IsSimulated && Ran.Code == SimulatorStopStatus &&
      !Stop.empty())
    return RunResult{Verdict::Stopped, Stop.split('\n').first.str()};
  return std::nullopt;
}

} // namespace

Expected<Execution> runOnce(const Program &Source, StringRef Executable,
                            const Runner &Where, StringRef Folder) {
  const Manifest &Settings = Source.Settings;
  std::string Name = llvm::sys::path::filename(Source.Stem).str() + ".run";
  if (Error Problem = fillFolder(Folder, Source, Executable, Name))
    return Problem;

  Command Words = Where.Launcher;
  Words.push_back("./" + Name);
  llvm::append_range(Words, Settings.Arguments);
  ProcessOptions How = {.Directory = Folder.str(),
                        .Environment = Where.Environment,
                        .Seconds = Settings.Timeout.value_or(DefaultSeconds)};
  if (!Settings.StandardInput.empty())
    How.Input = joinPath(Source.folder(), Settings.StandardInput);

  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now();
  ProcessResult Ran = runProcess(Words, How);
  std::chrono::duration<double> Took = Clock::now() - Start;

  Execution Done = {.Errors =
                        StringRef(Ran.Errors).take_back(KeptErrorBytes).str()};
  if (std::optional<RunResult> Failure = failureOf(Ran, Where, How.Seconds)) {
    Done.Result = std::move(*Failure);
  } else {
    Done.Produced = Outcome{Ran.Code, std::move(Ran.Output)};
    if (Error Problem =
            readOutputFiles(Folder, Settings.Outputs, *Done.Produced))
      return Problem;
  }
  Done.Result.Seconds = Took.count();
  return Done;
}

} // namespace hipshift
