//===- ProgramCheck.cpp - Running a program and comparing -----------------===//

#include "Verify/ProgramCheck.h"
#include "Core/Target.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Verify/Comparison.h"
#include "Verify/Execution.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace {

Program withOverrides(Program Source, const VerifyOptions &Options) {
  Manifest &Settings = Source.Settings;
  if (Options.Timeout)
    Settings.Timeout = Options.Timeout;
  if (Options.AbsoluteTolerance || Options.RelativeTolerance)
    Settings.Within = Tolerance{Options.AbsoluteTolerance.value_or(0),
                                Options.RelativeTolerance.value_or(0)};
  Settings.SelfCheck |= Options.SelfCheck;
  return Source;
}

unsigned lanesOf(const Run &Which) {
  std::optional<Architecture> Arch =
      llvm::expectedToOptional(Architecture::parse(Which.Name));
  return Arch ? Arch->WavefrontSize : 0;
}

/// Each line of a trace is INDEX, HASH and the kernel's name, between tabs.
std::optional<Divergence> firstDivergence(StringRef Wide, StringRef Narrow) {
  while (!Wide.empty() || !Narrow.empty()) {
    auto [WideLine, WideRest] = Wide.split('\n');
    auto [NarrowLine, NarrowRest] = Narrow.split('\n');
    if (WideLine != NarrowLine) {
      auto [Index, Rest] = (Wide.empty() ? NarrowLine : WideLine).split('\t');
      Divergence Found = {.Kernel = Rest.split('\t').second.str()};
      if (Index.getAsInteger(10, Found.Launch))
        return std::nullopt;
      return Found;
    }
    Wide = WideRest;
    Narrow = NarrowRest;
  }
  return std::nullopt;
}

class ProgramCheck {
public:
  ProgramCheck(const Bundle &Built, size_t Index, ArrayRef<Runner> Runners,
               StringRef Scratch, const VerifyOptions &Options)
      : Built(Built), Index(Index), Runners(Runners), Scratch(Scratch),
        Options(Options),
        Source(withOverrides(Built.Programs[Index].Source, Options)) {}

  Expected<ProgramResult> run();

private:
  Expected<Execution> attempt(const Runner &Where, StringRef Purpose) const;
  Error assess(const Runner &Where, Execution &Done);
  Error assessOriginal(Execution &Done);
  void compare(Execution &Done) const;
  Error compareWidths(ProgramResult &Into);
  Expected<std::string> trace(Runner Where) const;

  const Bundle &Built;
  size_t Index;
  ArrayRef<Runner> Runners;
  StringRef Scratch;
  const VerifyOptions &Options;
  Program Source;
  std::optional<Outcome> Reference;
  std::vector<Execution> Executions;
};

Expected<Execution> ProgramCheck::attempt(const Runner &Where,
                                          StringRef Purpose) const {
  const auto &Builds = Built.Programs[Index].Builds;
  auto Build = Builds.find(Where.Needs.name());
  if (Build != Builds.end() && Build->second.What != Verdict::Built)
    return Execution{Build->second};
  if (Where.Device.empty())
    return Execution{{Verdict::Skipped, Where.Reason}};
  if (Build == Builds.end())
    return Execution{{Verdict::Skipped, "the bundle was not built for " +
                                            Where.Device +
                                            "; see --amd-device"}};
  return runOnce(Source, Built.executable(Index, Where.Needs), Where,
                 joinPath(Scratch, Purpose + "-" + Where.Needs.For.Name));
}

void ProgramCheck::compare(Execution &Done) const {
  std::optional<std::string> Difference =
      firstDifference(*Reference, *Done.Produced, Source.Settings);
  Done.Result.What = Difference ? Verdict::Differs : Verdict::Equal;
  Done.Result.Detail = Difference.value_or("");
}

Error ProgramCheck::assessOriginal(Execution &Done) {
  for (const OutputFile &File : Source.Settings.Outputs)
    if (!Done.Produced->Files.contains(File.Name)) {
      Done.Result.What = Verdict::Differs;
      Done.Result.Detail = File.Name + " was not written";
      return Error::success();
    }
  Done.Result.What = Options.Record ? Verdict::Recorded : Verdict::Reference;
  if (Reference && !Options.Record)
    compare(Done);
  else if (Done.Produced->ExitStatus != 0)
    Done.Result.Detail =
        "its exit status is " + std::to_string(Done.Produced->ExitStatus);
  Reference = Done.Produced;
  return Options.Record ? writeRecording(Source.Stem, *Reference)
                        : Error::success();
}

Error ProgramCheck::assess(const Runner &Where, Execution &Done) {
  if (!Done.Produced)
    return Error::success();
  if (Where.Needs.For.isOriginal() && !Source.Settings.SelfCheck)
    return assessOriginal(Done);
  if (Reference)
    compare(Done);
  else
    Done.Result.Detail =
        ("it ran, but there is no " + llvm::sys::path::filename(Source.Stem) +
         ".expected to compare with; use --record on an NVIDIA GPU")
            .str();
  return Error::success();
}

Expected<std::string> ProgramCheck::trace(Runner Where) const {
  std::string Path = joinPath(Scratch, Where.Needs.For.Name + ".trace");
  Where.Environment.push_back("HIPSHIFT_SIM_TRACE=" + Path);
  if (Error Problem = writeFile(Path, ""))
    return Problem;
  if (Error Problem = attempt(Where, "trace").takeError())
    return Problem;
  return readFile(Path);
}

/// If the simulated 64-lane and 32-lane runs differ, reruns both with tracing,
/// which is slow, to find the first launch that differs.
Error ProgramCheck::compareWidths(ProgramResult &Into) {
  auto FirstWith = [&](unsigned Lanes) -> std::optional<size_t> {
    for (auto [Column, Where] : llvm::enumerate(Runners))
      if (Where.Needs.IsSimulated && lanesOf(Where.Needs.For) == Lanes &&
          Executions[Column].Produced)
        return Column;
    return std::nullopt;
  };
  std::optional<size_t> Wide = FirstWith(64), Narrow = FirstWith(32);
  if (!Wide || !Narrow ||
      (Into.Runs[*Wide].What == Verdict::Equal &&
       Into.Runs[*Narrow].What == Verdict::Equal))
    return Error::success();
  std::optional<std::string> Difference =
      firstDifference(*Executions[*Narrow].Produced,
                      *Executions[*Wide].Produced, Source.Settings);
  if (!Difference)
    return Error::success();
  // Even with no reference, the two cannot both be right.
  const std::string &NarrowRun = Runners[*Narrow].Needs.For.Name;
  if (!Reference) {
    Into.Runs[*Wide].What = Verdict::Differs;
    Into.Runs[*Wide].Detail = "against " + NarrowRun + ", " + *Difference;
  }

  std::string WideTrace, NarrowTrace;
  if (Error Problem = joinErrors(trace(Runners[*Wide]).moveInto(WideTrace),
                                 trace(Runners[*Narrow]).moveInto(NarrowTrace)))
    return Problem;
  Into.Diverges = firstDivergence(WideTrace, NarrowTrace);
  if (Into.Diverges) {
    Into.Diverges->WideRun = Runners[*Wide].Needs.For.Name;
    Into.Diverges->NarrowRun = NarrowRun;
  }
  return Error::success();
}

Expected<ProgramResult> ProgramCheck::run() {
  if (Source.Settings.SelfCheck)
    Reference = Outcome();
  else if (Error Problem = readRecording(Source.Stem, Source.Settings.Outputs)
                               .moveInto(Reference)) {
    // --record overwrites a damaged recording, so that is no error then.
    if (!Options.Record)
      return Problem;
    consumeError(std::move(Problem));
  }

  ProgramResult Result = {Source.Name};
  for (const Runner &Where : Runners) {
    Expected<Execution> Done = attempt(Where, "run");
    if (!Done)
      return Done.takeError();
    if (Error Problem = assess(Where, *Done))
      return Problem;
    if (isFailure(Done->Result.What))
      Done->Result.Log += Done->Errors;
    Result.Runs.push_back(Done->Result);
    Executions.push_back(std::move(*Done));
  }
  if (Error Problem = compareWidths(Result))
    return Problem;
  return Result;
}

} // namespace

Expected<ProgramResult> checkProgram(const Bundle &Built, size_t Index,
                                     ArrayRef<Runner> Runners,
                                     StringRef Scratch,
                                     const VerifyOptions &Options) {
  return ProgramCheck(Built, Index, Runners, Scratch, Options).run();
}

} // namespace hipshift
