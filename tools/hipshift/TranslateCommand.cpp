//===- TranslateCommand.cpp - hipshift translate --------------------------===//

#include "Commands.h"
#include "Engine/Output.h"
#include "Report/Text.h"
#include "Source/Paths.h"
#include "Verify/TestCompile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

namespace {

struct TranslateFlags {
  cl::OptionCategory Category{"translate"};
  cl::cat In{Category};

  cl::list<std::string> Paths{cl::Positional, In,
                              cl::desc("PATH... [-- compiler flags]")};
  cl::opt<std::string> Output{
      "o", In, cl::value_desc("out"),
      cl::desc(
          "Mirror the tree in this folder, or write one file under this name")};
  cl::opt<bool> InPlace{"i", In, cl::desc("Rewrite the files in place")};
  cl::opt<bool> Diff{"diff", In,
                     cl::desc("Print a patch that 'git apply' takes")};
  cl::opt<std::string> Architectures{
      "arch", In, cl::value_desc("list"),
      cl::init(Target::DefaultArchitectures.str()),
      cl::desc("AMD GPUs to translate for (default: gfx90a,gfx942,gfx1100)")};
  cl::opt<std::string> Rocm{
      "rocm", In, cl::value_desc("version"),
      cl::init(Target::DefaultRocm.str()),
      cl::desc(
          "The oldest ROCm release to build with, 6.x or 7.x (default: 6.4)")};
  cl::list<std::string> IncludeDirs{
      "I", In, cl::Prefix, cl::value_desc("dir"),
      cl::desc("Look for the project's headers here too")};
  cl::list<std::string> Defines{"D", In, cl::Prefix,
                                cl::value_desc("name[=value]"),
                                cl::desc("A macro that the build defines")};
  cl::list<std::string> Excludes{
      "exclude", In, cl::value_desc("glob"),
      cl::desc("Leave matching files and folders untranslated")};
  cl::opt<unsigned> Jobs{"j", In, cl::Prefix, cl::value_desc("n"),
                         cl::desc("Threads (default: one for each core)")};
  cl::opt<std::string> InputName{
      "assume-filename", In, cl::value_desc("name"), cl::init("stdin.cu"),
      cl::desc("The file that standard input stands for")};
  cl::opt<bool> AssumeCuda{
      "assume-cuda", In,
      cl::desc("Give CUDA's meaning to files that were only renamed to HIP")};

  cl::opt<bool> Compile{
      "compile", In, cl::desc("Test-compile the result, if ROCm is installed")};
  cl::opt<std::string> RocmPath{"rocm-path", In, cl::value_desc("dir"),
                                cl::desc("The ROCm that --compile uses")};
  cl::opt<std::string> AmdCompiler{"amd-compiler", In, cl::value_desc("cxx"),
                                   cl::desc("The Clang that --compile uses")};

  bool readsStandardInput() const { return llvm::is_contained(Paths, "-"); }
  bool hasOneFile() const {
    return Paths.size() == 1 && !fs::is_directory(Paths[0]);
  }
  bool printsFile() const { return Output.empty() && !InPlace && !Diff; }
  bool outputIsFile() const {
    return hasOneFile() && languageOf(Output) && !fs::is_directory(Output);
  }
};

} // namespace

static Error checkUsage(const TranslateFlags &Flags) {
  if (Flags.Paths.empty())
    return llvm::createStringError(
        "name the files or folders to translate, or '-' for standard input");
  if (!Flags.Output.empty() + Flags.InPlace + Flags.Diff > 1)
    return llvm::createStringError("choose one of -o, -i and --diff");
  if (Flags.readsStandardInput() && (Flags.Paths.size() > 1 || Flags.InPlace))
    return llvm::createStringError(
        "standard input cannot be combined with other inputs or with -i");
  if (Flags.printsFile() && !Flags.hasOneFile())
    return llvm::createStringError(
        "only one file can go to standard output; add -o OUT, -i or --diff");
  return Error::success();
}

/// Takes the include folders and macros from a compiler's flags.
static void addCompilerFlags(Arguments Flags, TranslationOptions &Options) {
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    bool IsMacro = Flag.consume_front("-D");
    if (!IsMacro && !Flag.consume_front("-I") &&
        !Flag.consume_front("-iquote") && !Flag.consume_front("-isystem"))
      continue;
    if (Flag.empty() && !Flags.empty())
      Flag = Flags.consume_front();
    (IsMacro ? Options.Defines : Options.IncludeDirs).push_back(Flag.str());
  }
}

static void showProgress(size_t Done, size_t Total) {
  llvm::errs() << "\r\033[K";
  if (Done < Total)
    llvm::errs() << "Translating: " << Done << " of " << Total << " files";
}

static Expected<TranslationOptions> optionsFrom(const TranslateFlags &Flags,
                                                Arguments CompilerFlags) {
  TranslationOptions Options{.IncludeDirs =
                                 ArrayRef<std::string>(Flags.IncludeDirs),
                             .Defines = ArrayRef<std::string>(Flags.Defines),
                             .Excludes = ArrayRef<std::string>(Flags.Excludes),
                             .OutputDir = Flags.Output,
                             .AssumeCuda = Flags.AssumeCuda,
                             .Jobs = Flags.Jobs};
  if (Error Failure =
          Target::parse(Flags.Architectures, Flags.Rocm).moveInto(Options.For))
    return Failure;
  addCompilerFlags(CompilerFlags, Options);
  if (llvm::errs().is_displayed())
    Options.OnProgress = showProgress;
  return Options;
}

static Expected<Translation> translate(const TranslateFlags &Flags,
                                       const TranslationOptions &Options) {
  if (!Flags.readsStandardInput())
    return Translation::ofPaths(Flags.Paths, Options);

  auto Input = llvm::MemoryBuffer::getSTDIN();
  if (!Input)
    return llvm::createStringError("cannot read standard input: " +
                                   Input.getError().message());
  return Translation::ofText(Flags.InputName, (*Input)->getBuffer(), Options);
}

static void printFile(const Translation &T) {
  for (const auto &[Entry, Result] : T.items())
    if (Result)
      llvm::outs() << Result->text();
  for (const EmbeddedFile &Header : T.supportHeaders())
    llvm::WithColor::note(llvm::errs(), "hipshift")
        << "the output needs " << Header.Name
        << "; -o, -i or 'hipshift headers DIR' writes it\n";
}

static std::vector<FileProblem> deliver(const Translation &T,
                                        const TranslateFlags &Flags) {
  if (Flags.InPlace)
    return writeInPlace(T);
  if (!Flags.Output.empty())
    return Flags.outputIsFile() ? writeAs(T, Flags.Output)
                                : writeMirror(T, Flags.Output);
  Flags.Diff ? printPatch(T, llvm::outs()) : printFile(T);
  llvm::outs().flush();
  return {};
}

static bool hasErrors(const Translation::Item &I) {
  return I.Result && llvm::any_of(I.Result->Findings, [](const Finding &F) {
           return F.Level == Severity::Error;
         });
}

static ExitStatus compile(const Translation &T, const TranslateFlags &Flags,
                          const TranslationOptions &Options,
                          Arguments CompilerFlags) {
  Expected<AmdToolchain> Tools =
      findAmdToolchain({Flags.RocmPath, Flags.AmdCompiler});
  if (!Tools && (!Flags.RocmPath.empty() || !Flags.AmdCompiler.empty()))
    return fail(Tools.takeError());
  if (!Tools) {
    llvm::WithColor::warning(llvm::errs(), "hipshift")
        << "nothing was compiled: " << toString(Tools.takeError()) << '\n';
    return ExitStatus::Done;
  }
  Expected<CompileReport> Report = testCompile(
      T, Options, *Tools, {CompilerFlags.begin(), CompilerFlags.end()});
  if (!Report)
    return fail(Report.takeError());
  printCompileReport(llvm::errs(), *Report, Options.For);
  return Report->Causes.empty() ? ExitStatus::Done : ExitStatus::NeedsPerson;
}

ExitStatus runTranslate(Arguments Args) {
  const auto *Dashes = llvm::find(Args, StringRef("--"));
  TranslateFlags Flags;
  if (!parseOptions({Args.begin(), Dashes}, Flags.Category,
                    "Translates CUDA sources to HIP."))
    return ExitStatus::CouldNotRun;
  if (Error Failure = checkUsage(Flags))
    return fail(std::move(Failure));

  Arguments CompilerFlags(std::min(Dashes + 1, Args.end()), Args.end());
  Expected<TranslationOptions> Options = optionsFrom(Flags, CompilerFlags);
  if (!Options)
    return fail(Options.takeError());
  Expected<Translation> T = translate(Flags, *Options);
  if (!T)
    return fail(T.takeError());
  if (!Flags.Output.empty() && !Flags.readsStandardInput() &&
      fs::equivalent(Flags.Output, T->root()))
    return fail("'" + Flags.Output +
                "' is where the inputs are; use -i to translate in place");
  for (const FileProblem &Problem : T->problems())
    printProblem(llvm::errs(), Problem);
  bool TranslatedAny = llvm::any_of(
      T->items(), [](const auto &I) { return I.Result.has_value(); });
  if (!TranslatedAny)
    return T->problems().empty()
               ? fail("found no CUDA, C or C++ sources to translate")
               : ExitStatus::CouldNotRun;

  std::vector<FileProblem> Unwritten = deliver(*T, Flags);
  printFindings(llvm::errs(), *T);
  for (const FileProblem &Problem : Unwritten)
    printProblem(llvm::errs(), Problem);
  if (!Unwritten.empty())
    return fail(counted(Unwritten.size(), "file") +
                " could not be written; mend that and run again");
  printSummary(llvm::errs(), *T);
  ExitStatus Compiled = Flags.Compile
                            ? compile(*T, Flags, *Options, CompilerFlags)
                            : ExitStatus::Done;

  if (llvm::any_of(Flags.Paths, [](StringRef Path) {
        return Path != "-" && !fs::exists(Path);
      }))
    return ExitStatus::CouldNotRun;
  bool NeedsPerson =
      !T->problems().empty() || llvm::any_of(T->items(), hasErrors);
  return std::max(Compiled,
                  NeedsPerson ? ExitStatus::NeedsPerson : ExitStatus::Done);
}

} // namespace hipshift
