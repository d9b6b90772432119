//===- Builder.cpp - Filling a bundle -------------------------------------===//

#include "Verify/Builder.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace path = llvm::sys::path;

namespace {

/// Whether the user named the run or its tools, so that it may not be dropped.
bool isDemanded(const Run &Which, const VerifyOptions &Options) {
  const ToolchainFlags &Flags = Options.Toolchains;
  if (!Options.Runs.empty())
    return true;
  if (Which.isOriginal())
    return !Flags.CudaPath.empty() || !Options.NvidiaLauncher.empty() ||
           Options.Record;
  if (Which.isAmd())
    return !Flags.RocmPath.empty() || !Flags.AmdCompiler.empty() ||
           !Options.AmdLauncher.empty() || !Options.Architectures.empty() ||
           !Options.For.NamedRocm.empty();
  return !Flags.HipNvidiaPath.empty();
}

std::optional<std::string> reasonToSkip(const Program &Source,
                                        const Run &Which) {
  if (Which.isOriginal() && Source.hasSourceIn(Language::Hip))
    return "it is HIP already";
  for (const auto &[Name, Reason] : Source.Settings.Skip)
    if (Name == Which.Name || Name == StringRef(Which.Name).split(':').first ||
        Name == Which.group())
      return Reason;
  return std::nullopt;
}

/// Strips \p Folder from paths: it is deleted before the user sees \p Message.
void shortenPaths(std::string &Message, StringRef Folder) {
  std::string Prefix = Folder.str() + "/";
  for (size_t At = 0; (At = Message.find(Prefix, At)) != std::string::npos;)
    Message.erase(At, Prefix.size());
}

} // namespace

Error Builder::prepare(Request &Wanted) {
  Error Missing = Planner.prepare(Wanted.Which);
  if (!Missing || isDemanded(Wanted.Which.For, Options))
    return Missing;
  Wanted.SkipReason = toString(std::move(Missing));
  Wanted.Compiles = false;
  return Error::success();
}

Error Builder::buildProbe(const Run &Of, StringRef Text, StringRef Executable) {
  Request Wanted = {{Of}};
  if (Error Missing = prepare(Wanted); Missing || !Wanted.Compiles)
    return Missing;
  std::string Folder = joinPath(Scratch, "probe-" + Of.group());
  Sources Input = {.Files = {joinPath(Folder, "probe.cpp")}};
  if (Error Problem =
          joinErrors(writeFile(Input.Files.front(), Text),
                     makeDirectories(path::parent_path(Executable))))
    return Problem;
  // Beside a .cu file, a .cpp file is host code, which compiles sooner.
  Expected<Recipe> Plan = Planner.recipe(
      Wanted.Which, {.Sources = {"probe.cu"}}, Input, Folder, Executable);
  if (!Plan)
    return Plan.takeError();

  RunResult Result = {Verdict::Built};
  BuildQueue Queue(Options, Log);
  Queue.add(std::move(*Plan), Folder, Result);
  Queue.run();
  if (Result.What == Verdict::Built)
    return Error::success();
  return llvm::createStringError(
      "cannot build the program that lists GPUs: " + Result.Detail +
      "; --runs and --amd-device " + "can leave that vendor's GPUs out");
}

Error Builder::buildProbes() {
  bool ForExport = !Options.BundleDir.empty();
  if (!Into.Runs.front().isAmd() && (ForExport || mayReachNvidiaGpu(Options)))
    if (Error Problem =
            buildProbe({"original"}, nvidiaProbeSource(), Into.nvidiaProbe()))
      return Problem;
  if (Into.Runs.back().isAmd() && Options.AmdRunsOn != AmdDevice::Simulator &&
      (ForExport || mayReachAmdGpu(Options)))
    return buildProbe(Into.Runs.back(), amdProbeSource(), Into.amdProbe());
  return Error::success();
}

Error Builder::buildFor(ArrayRef<Runner> Runners) {
  std::vector<Request> Requests;
  for (const Runner &Each : Runners) {
    if (!Each.CudaArch.empty())
      Planner.setCudaArch(Each.CudaArch);
    bool Compiles = !Each.Device.empty() || Options.CompileSkipped;
    Requests.push_back({Each.Needs, Each.Reason, Compiles});
    // Check for missing tools: without them, no probe could look for a GPU.
    if (!Compiles && (Each.Needs.For.isAmd() || mayReachNvidiaGpu(Options)))
      if (Error Missing = prepare(Requests.back()))
        return Missing;
  }
  return build(std::move(Requests));
}

Error Builder::buildAll() {
  std::vector<Request> Requests;
  for (const Run &Each : Into.Runs) {
    if (!Each.isAmd() || Options.AmdRunsOn != AmdDevice::Simulator)
      Requests.push_back({{Each}});
    if (Each.isAmd() && Options.AmdRunsOn != AmdDevice::Gpu)
      Requests.push_back({{Each, /*IsSimulated=*/true}});
  }
  return build(std::move(Requests));
}

Error Builder::build(std::vector<Request> Requests) {
  for (Request &Wanted : Requests)
    if (Wanted.Compiles)
      if (Error Missing = prepare(Wanted))
        return Missing;
  if (const std::optional<AmdToolchain> &Tools = Planner.amdToolchain()) {
    Into.Rocm = Tools->Release.empty() ? "" : Tools->Release.getAsString();
    if (std::optional<std::string> Note = Tools->noteOnRelease(For))
      Log << "note: " << *Note << '\n';
  }
  BuildQueue Queue(Options, Log);
  for (size_t Index = 0; Index < Into.Programs.size(); ++Index)
    if (Error Problem = enqueue(Index, Requests, Queue))
      return Problem;
  Queue.run();

  for (auto [Index, Built] : llvm::enumerate(Into.Programs))
    for (RunResult &Result : llvm::make_second_range(Built.Builds))
      for (std::string *Message : {&Result.Detail, &Result.Log})
        shortenPaths(*Message, joinPath(Scratch, Twine(Index)));
  return Error::success();
}

Error Builder::enqueue(size_t Index, ArrayRef<Request> Requests,
                       BuildQueue &Queue) {
  const Program &Source = Into.Programs[Index].Source;
  std::string Folder = joinPath(Scratch, Twine(Index));
  Sources Original = originalSources(Source, Options);
  std::optional<Sources> Translated;
  if (Source.isTranslated())
    Translated = Original;

  auto PlanFor = [&](const Variant &Which) -> Expected<Recipe> {
    bool IsOriginal = Which.For.isOriginal();
    if (!IsOriginal && !Translated)
      if (Error Problem = translateSources(Original, For, Options.Jobs,
                                           joinPath(Folder, "translated"), Log)
                              .moveInto(Translated))
        return Problem;
    return Planner.recipe(Which, Source, IsOriginal ? Original : *Translated,
                          Folder, Into.executable(Index, Which));
  };

  for (const Request &Wanted : Requests) {
    RunResult &Result = Into.Programs[Index].Builds[Wanted.Which.name()];
    std::optional<std::string> Skip = reasonToSkip(Source, Wanted.Which.For);
    if (Skip || !Wanted.Compiles) {
      Result = {Verdict::Skipped, Skip.value_or(Wanted.SkipReason)};
      continue;
    }
    std::string Executable = Into.executable(Index, Wanted.Which);
    if (Error Problem =
            joinErrors(makeDirectories(Folder),
                       makeDirectories(path::parent_path(Executable))))
      return Problem;
    Expected<Recipe> Plan = PlanFor(Wanted.Which);
    if (!Plan) {
      Result = {Verdict::BuildFailed, toString(Plan.takeError())};
      continue;
    }
    Result = {Verdict::Built};
    if (!Wanted.SkipReason.empty()) {
      Result = {Verdict::Skipped, Wanted.SkipReason + "; it compiles"};
      Plan->Link.clear();
    }
    Queue.add(std::move(*Plan), Source.folder(), Result);
  }
  return Error::success();
}

} // namespace hipshift
