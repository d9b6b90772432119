//===- VerifyCommand.cpp - hipshift verify --------------------------------===//

#include "Commands.h"
#include "Portable/PortableTree.h"
#include "Rules/Registry.h"
#include "Settings/Precedence.h"
#include "Support/Files.h"
#include "Support/NamedOutput.h"
#include "Verify/Report.h"
#include "Verify/Verify.h"
#include "llvm/Support/StringSaver.h"
#include <cmath>

namespace hipshift {
namespace cl = llvm::cl;

namespace {

enum class Format { Table, Json, JUnit };

struct VerifyFlags {
  cl::OptionCategory Category{"verify"};
  cl::cat In{Category};

  cl::list<std::string> Paths{cl::Positional, In,
                              cl::desc("PATH... [-- compiler flags]")};

  cl::list<std::string> Runs{
      "runs", In, cl::CommaSeparated, cl::value_desc("list"),
      cl::desc("Any of original, nvidia and amd (default: all that can run)")};
  cl::opt<std::string> Architectures{
      "arch", In, cl::value_desc("list"),
      cl::desc("AMD GPUs to build for (default: as for translate)")};
  cl::opt<std::string> Rocm{
      "rocm", In, cl::value_desc("version"),
      cl::desc("The ROCm release to translate for, build with and simulate")};
  cl::opt<OutputStyle> Translation{
      "style", In, cl::init(OutputStyle::Hip),
      cl::desc("The form of the translation"),
      cl::values(
          clEnumValN(OutputStyle::Hip, "hip",
                     "HIP's own names (default, outside a portable tree)"),
          clEnumValN(OutputStyle::Portable, "portable",
                     "CUDA's names; the run 'nvidia' uses plain nvcc"))};
  cl::opt<AmdDevice> AmdRunsOn{
      "amd-device", In, cl::init(AmdDevice::Auto),
      cl::desc("Where AMD code runs"),
      cl::values(
          clEnumValN(
              AmdDevice::Auto, "auto",
              "A GPU of that architecture, else the simulator (default)"),
          clEnumValN(AmdDevice::Gpu, "gpu", "Only a GPU"),
          clEnumValN(AmdDevice::Simulator, "simulator", "Only the simulator"))};
  cl::opt<std::string> NvidiaLauncher{
      "nvidia-launcher", In, cl::value_desc("words"),
      cl::desc("Put before NVIDIA programs, such as 'srun --gpus=1'")};
  cl::opt<std::string> AmdLauncher{"amd-launcher", In, cl::value_desc("words"),
                                   cl::desc("Put before AMD programs")};
  cl::opt<bool> Record{
      "record", In, cl::desc("Store the original's output as NAME.expected")};
  cl::opt<std::string> Bundle{
      "bundle", In, cl::value_desc("dir"),
      cl::desc("Only build, into a folder that verify can run elsewhere")};
  cl::opt<bool> CompileSkipped{
      "compile-skipped", In,
      cl::desc("Compile the runs that have no GPU, and fail if they do not")};

  cl::opt<std::string> RocmPath{"rocm-path", In, cl::value_desc("dir"),
                                cl::desc("ROCm (default: ROCM_PATH)")};
  cl::opt<std::string> AmdCompiler{
      "amd-compiler", In, cl::value_desc("cxx"),
      cl::desc("The Clang that compiles HIP (default: ROCm's own)")};
  cl::opt<std::string> CudaPath{
      "cuda-path", In, cl::value_desc("dir"),
      cl::desc("The CUDA toolkit (default: CUDA_PATH)")};
  cl::opt<std::string> HipNvidiaPath{
      "hip-nvidia-path", In, cl::value_desc("dir"),
      cl::desc("HIP with its NVIDIA back end (default: ROCm)")};
  cl::opt<std::string> CudaArch{
      "cuda-arch", In, cl::value_desc("sm_NN"),
      cl::desc("What nvcc builds for (default: the GPU, else sm_80)")};
  cl::list<std::string> IncludeDirs{"I", In, cl::Prefix, cl::value_desc("dir"),
                                    cl::desc("Look for headers here too")};
  cl::list<std::string> Defines{"D", In, cl::Prefix,
                                cl::value_desc("name[=value]"),
                                cl::desc("Define a macro in every build")};
  cl::opt<unsigned> Jobs{
      "j", In, cl::Prefix, cl::value_desc("n"),
      cl::desc(
          "Compilers at a time (default: MAX_JOBS, or one for each core)")};

  cl::opt<double> Timeout{"timeout", In, cl::value_desc("seconds"),
                          cl::desc("The time limit of each run (default: 60)")};
  cl::opt<double> Absolute{
      "atol", In, cl::value_desc("number"),
      cl::desc("Let numbers differ by this much (default: exact)")};
  cl::opt<double> Relative{
      "rtol", In, cl::value_desc("number"),
      cl::desc("Let numbers differ by this fraction of the expected value")};
  cl::opt<bool> SelfCheck{
      "self-check", In,
      cl::desc("The programs check themselves: exit status 0 means right")};

  cl::opt<Format> Style{
      "format", In, cl::init(Format::Table),
      cl::desc("The report on standard output"),
      cl::values(clEnumValN(Format::Table, "table", "For people (default)"),
                 clEnumValN(Format::Json, "json", "JSON"),
                 clEnumValN(Format::JUnit, "junit", "JUnit XML"))};
  cl::opt<std::string> JsonFile{"json", In, cl::value_desc("file"),
                                cl::desc("Write a JSON report here too")};
  cl::opt<std::string> JUnitFile{"junit", In, cl::value_desc("file"),
                                 cl::desc("Write a JUnit report here too")};
  cl::opt<std::string> WorkDir{
      "work-dir", In, cl::value_desc("dir"),
      cl::desc("Make the scratch folder here; a launcher must reach it")};
  cl::opt<bool> Keep{"keep", In, cl::desc("Keep the scratch folder")};
  cl::opt<bool> Verbose{"v", In, cl::desc("Print each compiler command")};
};

} // namespace

static Error checkUsage(const VerifyFlags &Flags) {
  if (Flags.Paths.empty())
    return llvm::createStringError(
        "name the programs, manifests or folders to verify, or one bundle");
  for (StringRef Name : Flags.Runs)
    if (Name != "original" && Name != "nvidia" && Name != "amd")
      return llvm::createStringError("--runs takes original, nvidia and amd, "
                                     "not '" +
                                     Name + "'");
  for (const cl::opt<double> *Flag : {&Flags.Absolute, &Flags.Relative})
    if (!std::isfinite(Flag->getValue()) || *Flag < 0)
      return llvm::createStringError("--" + Flag->ArgStr +
                                     " takes a number that is not negative");
  if (Flags.Timeout.getNumOccurrences() && !(Flags.Timeout > 0))
    return llvm::createStringError("--timeout must be above 0 seconds");
  if (Flags.Record && !Flags.Bundle.empty())
    return llvm::createStringError(
        "--bundle runs nothing; give --record when you run the bundle");
  return joinErrors(refuseSource("--json", Flags.JsonFile),
                    refuseSource("--junit", Flags.JUnitFile));
}

/// Splits at blanks and honours quotes, as a shell would, but expands nothing.
static Error parseLauncher(const cl::opt<std::string> &Flag, Command &Into) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Flag, Saver, Words);
  if (Words.empty())
    return Error::success();
  std::optional<std::string> Path = findExecutable(Words.front());
  if (!Path)
    return llvm::createStringError("--" + Flag.ArgStr + " names '" +
                                   Words.front() +
                                   "', which is not an executable");
  Into.assign(Words.begin(), Words.end());
  Into.front() = *Path;
  return Error::success();
}

static std::optional<double> ifGiven(const cl::opt<double> &Flag) {
  return Flag.getNumOccurrences() ? std::optional(Flag.getValue())
                                  : std::nullopt;
}

/// Translates as `translate` would, given the same project and environment.
static Expected<TranslationOptions> translationFrom(const VerifyFlags &Flags) {
  Expected<Settings> Project = Settings::find(Flags.Paths, allRules());
  if (!Project)
    return Project.takeError();
  Overrides Given{.IncludeDirs = ArrayRef<std::string>(Flags.IncludeDirs),
                  .Defines = ArrayRef<std::string>(Flags.Defines)};
  if (!Flags.Architectures.empty())
    Given.Architectures = Flags.Architectures.getValue();
  if (Flags.Rocm.getNumOccurrences())
    Given.Rocm = Flags.Rocm.getValue();
  if (Flags.Jobs.getNumOccurrences())
    Given.Jobs = Flags.Jobs.getValue();
  if (Flags.Translation.getNumOccurrences())
    Given.Style = Flags.Translation.getValue();
  else if (!Project->Style && llvm::any_of(Flags.Paths, isInPortableTree))
    Given.Style = OutputStyle::Portable;
  return resolveOptions(*Project, Given);
}

static Expected<VerifyOptions> optionsFrom(const VerifyFlags &Flags,
                                           Arguments CompilerFlags) {
  if (Error Failure = checkUsage(Flags))
    return Failure;
  Expected<TranslationOptions> Chosen = translationFrom(Flags);
  if (!Chosen)
    return Chosen.takeError();
  VerifyOptions Options = {
      .Paths = ArrayRef<std::string>(Flags.Paths),
      .Runs = ArrayRef<std::string>(Flags.Runs),
      .Architectures = Flags.Architectures,
      .IsPortable = Chosen->For.IsPortable,
      .For = Chosen->For,
      .AmdRunsOn = Flags.AmdRunsOn,
      .Toolchains = {Flags.RocmPath, Flags.AmdCompiler, Flags.CudaPath,
                     Flags.HipNvidiaPath},
      .CudaArch = Flags.CudaArch,
      .IncludeDirs = Chosen->IncludeDirs,
      .Defines = Chosen->Defines,
      .CompilerFlags = Command(CompilerFlags.begin(), CompilerFlags.end()),
      .Jobs = Chosen->Jobs,
      .CompileSkipped = Flags.CompileSkipped,
      .BundleDir = Flags.Bundle,
      .Timeout = ifGiven(Flags.Timeout),
      .AbsoluteTolerance = ifGiven(Flags.Absolute),
      .RelativeTolerance = ifGiven(Flags.Relative),
      .SelfCheck = Flags.SelfCheck,
      .Record = Flags.Record,
      .WorkDir = Flags.WorkDir,
      .KeepWork = Flags.Keep,
      .Verbose = Flags.Verbose};
  if (Error Failure = joinErrors(
          parseLauncher(Flags.NvidiaLauncher, Options.NvidiaLauncher),
          parseLauncher(Flags.AmdLauncher, Options.AmdLauncher)))
    return Failure;
  return Options;
}

static void print(raw_ostream &Out, Format Style, const Results &All) {
  switch (Style) {
  case Format::Table:
    return printTable(Out, All);
  case Format::Json:
    return printJson(Out, All);
  case Format::JUnit:
    return printJUnit(Out, All);
  }
}

static Error writeReport(StringRef Path, Format Style, const Results &All) {
  if (Path.empty())
    return Error::success();
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  print(Out, Style, All);
  return leadsElsewhere(Path) ? writeNamedOutput(Path, Text)
                              : writeFile(Path, Text);
}

ExitStatus runVerify(Arguments Args) {
  const auto *Dashes = llvm::find(Args, StringRef("--"));
  VerifyFlags Flags;
  if (!parseOptions(
          {Args.begin(), Dashes}, Flags.Category,
          "Translates, builds and runs CUDA programs on both vendors, "
          "and compares the results."))
    return ExitStatus::CouldNotRun;
  Expected<VerifyOptions> Options = optionsFrom(
      Flags, {Dashes == Args.end() ? Dashes : Dashes + 1, Args.end()});
  if (!Options)
    return fail(Options.takeError());

  note(Options->For.noteOnRelease());
  Expected<Results> All = verify(*Options, llvm::errs());
  if (!All)
    return fail(All.takeError());
  print(llvm::outs(), Flags.Style, *All);
  if (Error Failure =
          joinErrors(writeReport(Flags.JsonFile, Format::Json, *All),
                     writeReport(Flags.JUnitFile, Format::JUnit, *All)))
    return fail(std::move(Failure));
  return All->passed() ? ExitStatus::Done : ExitStatus::NeedsPerson;
}

} // namespace hipshift
