//===- HipifyCommand.cpp - hipshift hipify --------------------------------===//
//
// The flags and files of hipify-perl, for scripts that were written for it.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "Engine/ProjectRoot.h"
#include "InPlaceRun.h"
#include "Output/Backups.h"
#include "Output/Output.h"
#include "Output/Standalone.h"
#include "Report/Summary.h"
#include "Report/Text.h"
#include "Settings/Precedence.h"
#include "Support/NamedOutput.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

namespace {

struct HipifyFlags {
  cl::OptionCategory Category{"hipify"};
  cl::cat In{Category};

  cl::list<std::string> Files{cl::Positional, In, cl::desc("FILE...")};
  cl::opt<bool> InPlace{
      "inplace", In,
      cl::desc("Rewrite each file, and keep its original as FILE.prehip")};
  cl::opt<std::string> Output{"o", In, cl::value_desc("file"),
                              cl::desc("Write the translation here")};
  cl::opt<bool> NoOutput{"no-output", In, cl::desc("Write no translation")};
  cl::opt<bool> PrintStats{"print-stats", In,
                           cl::desc("Count the edits and findings by rule")};
  cl::opt<bool> Examine{"examine", In,
                        cl::desc("Both -no-output and -print-stats")};
  cl::opt<bool> Quiet{"quiet-warnings", In,
                      cl::desc("Print errors, but no warnings")};
  cl::list<std::string> ExcludedFiles{"exclude-files", In, cl::CommaSeparated,
                                      cl::value_desc("list"),
                                      cl::desc("Skip these files")};
  cl::list<std::string> ExcludedFolders{
      "exclude-dirs", In, cl::CommaSeparated, cl::value_desc("list"),
      cl::desc("Skip the files below these folders")};
  cl::list<std::string> Accepted{"whitelist", In, cl::CommaSeparated,
                                 cl::value_desc("list"),
                                 cl::desc("Report nothing about these names")};
  cl::opt<bool> Experimental{
      "experimental", In,
      cl::desc("No effect: 'rocm' in .hipshift.yaml selects the API")};
  cl::opt<bool> CudaLaunches{
      "cuda-kernel-execution-syntax", In,
      cl::desc("No effect: launches keep their chevrons")};
  cl::opt<bool> HipLaunches{"hip-kernel-execution-syntax", In,
                            cl::desc("No effect: HIP compiles the chevrons")};
  cl::opt<bool> Roc{"roc", In, cl::ReallyHidden};
  cl::opt<bool> MiOpen{"miopen", In, cl::ReallyHidden};

  bool writes() const { return !NoOutput && !Examine; }
  bool skips(StringRef File) const {
    std::string Path = absolutePath(File);
    auto Holds = [&](StringRef Excluded) {
      return !Excluded.empty() && isWithin(Path, absolutePath(Excluded));
    };
    return llvm::any_of(ExcludedFiles, Holds) ||
           llvm::any_of(ExcludedFolders, Holds);
  }
};

} // namespace

/// Perl takes any start of a flag that fits only one.
static std::string spellOut(StringRef Word) {
  StringRef Name = Word.ltrim('-').split('=').first;
  auto &Known = cl::getRegisteredOptions();
  if (!Word.starts_with("-") || Name.empty() || Known.contains(Name))
    return Word.str();
  SmallVector<StringRef> Fitting;
  for (const cl::Option *Flag : llvm::make_second_range(Known))
    if (Flag->Categories[0]->getName() == "hipify" &&
        Flag->ArgStr.starts_with(Name))
      Fitting.push_back(Flag->ArgStr);
  if (Fitting.size() != 1)
    return Word.str();
  return ("-" + Fitting[0] + Word.ltrim('-').substr(Name.size())).str();
}

static bool parseLikePerl(Arguments Args, HipifyFlags &Flags) {
  std::vector<std::string> Words(Args.begin(), Args.end());
  std::transform(Words.begin(), llvm::find(Words, "--"), Words.begin(),
                 spellOut);
  SmallVector<const char *> Spelled;
  for (const std::string &Word : Words)
    Spelled.push_back(Word.c_str());
  return parseOptions(
      Spelled, Flags.Category,
      "Translates files, with hipify-perl's flags. Each may have one dash.");
}

static Error checkUsage(const HipifyFlags &Flags) {
  if (Flags.Roc || Flags.MiOpen)
    return llvm::createStringError(
        "hipshift translates to the hip libraries, not to the roc ones or "
        "MIOpen; drop -roc and -miopen");
  if (Flags.Files.empty())
    return llvm::createStringError("name the files to translate");
  if (!Flags.Output.empty() && (Flags.InPlace || Flags.Files.size() > 1))
    return llvm::createStringError("-o takes one file, and no -inplace");
  for (const std::string &File : Flags.Files)
    if (!Flags.skips(File) && !fs::is_regular_file(File))
      return llvm::createStringError(
          "'" + File +
          (fs::is_directory(File)
               ? "' is a folder; 'hipshift translate' takes those"
               : "' is not a file; check its path"));
  return Error::success();
}

static Expected<Translation> translate(ArrayRef<std::string> Files,
                                       TranslationOptions Options,
                                       const HipifyFlags &Flags) {
  if (!Flags.Output.empty())
    Options.OutputDir = Flags.Output;
  Options.Filter = [&](Finding &F, const SourceFile &File, Span Place) {
    bool IsSilent = (Flags.Quiet && F.Level == Severity::Warning) ||
                    llvm::is_contained(Flags.Accepted, File.text(Place));
    if (IsSilent)
      F.Level = Severity::Translated;
    return true;
  };
  return Translation::ofPaths(Files, Options);
}

static std::vector<FileProblem> deliver(const Translation &T,
                                        ArrayRef<std::string> Files,
                                        const HipifyFlags &Flags) {
  if (Flags.InPlace)
    return writeInPlace(T);
  if (!Flags.Output.empty() && !leadsElsewhere(Flags.Output))
    return writeAs(T, Flags.Output);
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (const std::string &File : Files) {
    std::string Path = absolutePath(File);
    for (const Translation::Item &I : T.items())
      if (I.Result && I.Entry.Path == Path)
        printStandalone(Out, I.Result->text(), T.supportHeaders());
  }
  if (Flags.Output.empty())
    llvm::outs() << Text;
  else if (Error Failure = writeNamedOutput(Flags.Output, Text))
    return {{Flags.Output, toString(std::move(Failure))}};
  return {};
}

static ExitStatus hipify(ArrayRef<std::string> Files,
                         const TranslationOptions &Options,
                         const HipifyFlags &Flags) {
  Expected<Translation> T = translate(Files, Options, Flags);
  if (!T)
    return fail(T.takeError());
  std::vector<FileProblem> Problems = T->problems();
  if (Flags.writes())
    llvm::append_range(Problems, deliver(*T, Files, Flags));
  printFindings(llvm::errs(), *T);
  for (const FileProblem &Problem : Problems)
    printProblem(llvm::errs(), Problem);
  if (Flags.PrintStats || Flags.Examine)
    printSummary(llvm::errs(), *T);
  if (!Problems.empty())
    return ExitStatus::CouldNotRun;
  return reportsErrors(*T) ? ExitStatus::NeedsPerson : ExitStatus::Done;
}

static ExitStatus hipifyInPlace(ArrayRef<std::string> Files,
                                const TranslationOptions &Options,
                                const HipifyFlags &Flags) {
  // Scripts start many runs at once, so to wait is nothing to speak of.
  Expected<std::unique_ptr<FolderLock>> Lock =
      beginInPlaceRun(Files, llvm::nulls());
  if (!Lock)
    return fail(Lock.takeError());
  std::vector<std::string> Displaced(Files.size());
  ExitStatus Status = ExitStatus::Done;
  for (auto [File, Kept] : llvm::zip(Files, Displaced))
    if (Error Failure = startFromOriginal(File).moveInto(Kept))
      Status = fail("cannot back up '" + File +
                    "': " + toString(std::move(Failure)));
  if (Status == ExitStatus::Done)
    Status = hipify(Files, Options, Flags);
  for (auto [File, Kept] : llvm::zip(Files, Displaced))
    if (!Kept.empty() && !dropIfRestored(Kept, File))
      llvm::WithColor::warning(llvm::errs(), File)
          << "it was made anew from its .prehip file; what it held is now in "
          << Kept << '\n';
  return Status;
}

ExitStatus runHipify(Arguments Args) {
  if (llvm::any_of(Args, [](StringRef Word) {
        return Word == "-version" || Word == "--version";
      })) {
    llvm::outs() << "HIP version " << Target::DefaultRocm
                 << ".0 (hipshift " HIPSHIFT_VERSION ")\n";
    return ExitStatus::Done;
  }
  HipifyFlags Flags;
  if (!parseLikePerl(Args, Flags))
    return ExitStatus::CouldNotRun;
  if (Error Failure = checkUsage(Flags))
    return fail(std::move(Failure));

  std::vector<std::string> Files;
  for (const std::string &File : Flags.Files)
    if (!Flags.skips(File))
      Files.push_back(File);
  if (Files.empty())
    return ExitStatus::Done;
  Expected<TranslationOptions> Options = optionsForPath(Files.front());
  if (!Options)
    return fail(Options.takeError());
  // A script expects an output for each file that it names.
  Options->Excludes.clear();
  return Flags.InPlace && Flags.writes() ? hipifyInPlace(Files, *Options, Flags)
                                         : hipify(Files, *Options, Flags);
}

} // namespace hipshift
