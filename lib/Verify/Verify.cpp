//===- Verify.cpp - Checking translations by running them -----------------===//

#include "Verify/Verify.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Verify/Builder.h"
#include "Verify/ProgramCheck.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {
namespace fs = llvm::sys::fs;

namespace {

Expected<std::string> makeScratch(StringRef Parent) {
  if (!Parent.empty())
    if (Error Problem = makeDirectories(Parent))
      return Problem;
  constexpr StringLiteral Name = "hipshift-verify";
  SmallString<128> Path;
  if (std::error_code Code = fs::createUniqueDirectory(
          Parent.empty() ? Name.str() : joinPath(absolutePath(Parent), Name),
          Path))
    return llvm::createStringError("cannot make a scratch folder (" +
                                   Code.message() + "); pass --work-dir");
  return absolutePath(Path);
}

Error checkIsEmpty(StringRef Folder) {
  std::error_code Absent;
  if (fs::directory_iterator(Folder, Absent) == fs::directory_iterator())
    return Error::success();
  return llvm::createStringError("'" + Folder +
                                 "' is not empty; a bundle needs a new folder");
}

/// In the order they run, so the original, which is the reference, comes first.
std::vector<Run> selectRuns(const Target &For, const VerifyOptions &Options) {
  std::vector<Run> Runs = {{"original"}, {"nvidia"}};
  for (const Architecture &Arch : For.Architectures)
    if (!llvm::is_contained(Runs, Run{Arch.Id}))
      Runs.push_back({Arch.Id});
  llvm::erase_if(Runs, [&](const Run &R) { return !Options.selects(R); });
  return Runs;
}

Expected<std::vector<Runner>> runnersFor(const Bundle &Built,
                                         const VerifyOptions &Options) {
  Expected<std::vector<Runner>> Runners = findRunners(Built, Options);
  if (!Runners || !Options.Record)
    return Runners;
  const Runner &First = Runners->front();
  if (!First.Needs.For.isOriginal())
    return llvm::createStringError("--record needs the run 'original'");
  if (First.Device.empty())
    return llvm::createStringError(
        "cannot record: " + First.Reason +
        "; use --nvidia-launcher, or --bundle and a machine that has one");
  return Runners;
}

/// Programs run one at a time: each may fill a GPU, or every core.
Expected<Results> runBundle(const Bundle &Built,
                            llvm::MutableArrayRef<Runner> Runners,
                            StringRef Scratch, const VerifyOptions &Options,
                            raw_ostream &Log) {
  Results All = {.Rocm = Built.Rocm};
  for (Runner &Where : Runners) {
    All.Columns.push_back(
        {Where.Needs.For, Where.Device, Where.Needs.IsSimulated});
    if (Where.Needs.IsSimulated)
      Where.Environment.push_back("HIPSHIFT_SIM_ROCM=" + Built.Rocm);
  }
  for (auto [Index, Each] : llvm::enumerate(Built.Programs)) {
    if (Log.is_displayed())
      Log << "Running " << Each.Source.Name << '\n';
    if (Error Problem = checkProgram(Built, Index, Runners,
                                     joinPath(Scratch, Twine(Index)), Options)
                            .moveInto(All.Programs.emplace_back()))
      return Problem;
  }
  return All;
}

/// Reports a run as built only if every variant of it is.
Results buildResults(const Bundle &Built) {
  Results All = {.IsBuildOnly = true, .Rocm = Built.Rocm};
  for (const Run &Each : Built.Runs)
    All.Columns.push_back({Each});
  for (const auto &[Source, Builds] : Built.Programs) {
    All.Programs.push_back({Source.Name});
    for (const Run &Each : Built.Runs) {
      RunResult Worst = {Verdict::Built};
      for (bool IsSimulated : {false, true})
        if (auto Build = Builds.find(Variant{Each, IsSimulated}.name());
            Build != Builds.end() && Worst.What == Verdict::Built)
          Worst = Build->second;
      All.Programs.back().Runs.push_back(Worst);
    }
  }
  return All;
}

Expected<Results> verifyBundle(const Target &For, StringRef Scratch,
                               const VerifyOptions &Options, raw_ostream &Log) {
  if (Options.Paths.size() > 1 || !Options.BundleDir.empty())
    return llvm::createStringError(
        "a bundle is run on its own, with no other path and no --bundle");
  Expected<Bundle> Built = openBundle(Options.Paths.front());
  if (!Built)
    return Built.takeError();
  std::vector<Run> Named = selectRuns(For, Options);
  llvm::erase_if(Built->Runs, [&](const Run &R) {
    return Options.Architectures.empty() ? !Options.selects(R)
                                         : !llvm::is_contained(Named, R);
  });
  if (Built->Runs.empty())
    return llvm::createStringError("the bundle has none of those runs");
  Expected<std::vector<Runner>> Runners = runnersFor(*Built, Options);
  if (!Runners)
    return Runners.takeError();
  return runBundle(*Built, *Runners, Scratch, Options, Log);
}

Expected<Results> verifySources(const Target &For, StringRef Scratch,
                                const VerifyOptions &Options,
                                raw_ostream &Log) {
  Expected<std::vector<Program>> Programs = findPrograms(Options.Paths);
  if (!Programs)
    return Programs.takeError();
  bool ForExport = !Options.BundleDir.empty();
  if (ForExport)
    if (Error Problem = checkIsEmpty(Options.BundleDir))
      return Problem;
  Bundle Built = {ForExport ? absolutePath(Options.BundleDir) : Scratch.str(),
                  selectRuns(For, Options)};
  for (Program &Each : *Programs)
    Built.Programs.push_back({std::move(Each)});

  Builder Build(Built, For, Scratch, Options, Log);
  if (Error Problem = Build.buildProbes())
    return Problem;
  if (ForExport) {
    if (Error Problem = Build.buildAll())
      return Problem;
    if (Error Problem = sealBundle(Built))
      return Problem;
    return buildResults(Built);
  }
  Expected<std::vector<Runner>> Runners = runnersFor(Built, Options);
  if (!Runners)
    return Runners.takeError();
  if (Error Problem = Build.buildFor(*Runners))
    return Problem;
  return runBundle(Built, *Runners, Scratch, Options, Log);
}

} // namespace

Expected<Results> verify(const VerifyOptions &Options, raw_ostream &Log) {

  Expected<std::string> Scratch = makeScratch(Options.WorkDir);
  if (!Scratch)
    return Scratch.takeError();
  llvm::scope_exit CleanUp([&] {
    if (Options.KeepWork)
      Log << "Translations, executables and outputs are in " << *Scratch
          << '\n';
    else
      std::ignore = fs::remove_directories(*Scratch);
  });
  return llvm::any_of(Options.Paths, isBundle)
             ? verifyBundle(Options.For, *Scratch, Options, Log)
             : verifySources(Options.For, *Scratch, Options, Log);
}

} // namespace hipshift
