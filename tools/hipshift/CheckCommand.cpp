//===- CheckCommand.cpp - hipshift check ----------------------------------===//

#include "Check/Baseline.h"
#include "Headers/Stamp.h"
#include "InPlaceRun.h"
#include "InputFlags.h"
#include "Output/Output.h"
#include "Report/CheckReports.h"
#include "Report/Replacements.h"
#include "Report/Text.h"
#include "Support/Enclosing.h"
#include "Support/NamedOutput.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

namespace {

enum class ReportFormat { Text, Json, Sarif, GitHub };

struct CheckFlags {
  cl::OptionCategory Category{"check"};
  cl::cat In{Category};

  InputFlags Inputs{Category};
  cl::opt<ReportFormat> Format{
      "format", In, cl::init(ReportFormat::Text),
      cl::desc("The form of the report"),
      cl::values(
          clEnumValN(ReportFormat::Text, "text", "As a compiler's (default)"),
          clEnumValN(ReportFormat::Json, "json", "For scripts"),
          clEnumValN(ReportFormat::Sarif, "sarif",
                     "SARIF 2.1.0, for code scanning"),
          clEnumValN(ReportFormat::GitHub, "github",
                     "Annotations for GitHub Actions"))};
  cl::opt<TreeKind> Tree{
      "tree", In, cl::desc("What the tree is (default: what most of it is)"),
      cl::values(
          clEnumValN(TreeKind::Cuda, "cuda",
                     "To be ported: report what would block that"),
          clEnumValN(TreeKind::Portable, "portable",
                     "For both vendors: report what breaks AMD"),
          clEnumValN(TreeKind::Hip, "hip", "Ported: report any CUDA too"))};
  cl::opt<Severity> FailOn{
      "fail-on", In, cl::desc("The least finding that gives status 1"),
      cl::values(clEnumValN(Severity::Error, "error", "Errors only (default)"),
                 clEnumValN(Severity::Warning, "warning", "Warnings too"))};
  cl::opt<std::string> BaselineFile{
      "baseline", In, cl::value_desc("file"),
      cl::desc("Report only the findings that this file lacks")};
  cl::opt<bool> UpdateBaseline{
      "update-baseline", In,
      cl::desc("Accept today's findings, and write the baseline")};
  cl::opt<bool> Fix{"fix", In, cl::desc("Apply the safe fixes")};
  cl::opt<bool> UnsafeFixes{
      "unsafe-fixes", In,
      cl::desc("Apply, or export, the fixes that want a review too")};
  cl::opt<std::string> ExportFixes{
      "export-fixes", In, cl::value_desc("file"),
      cl::desc("Write the fixes as YAML for clang-apply-replacements")};

  bool appliesFixes() const {
    return Fix || (UnsafeFixes && ExportFixes.empty());
  }
  bool needsFixes() const { return appliesFixes() || !ExportFixes.empty(); }
  StringRef baseline() const {
    return BaselineFile.getNumOccurrences() ? BaselineFile.getValue()
                                            : Inputs.settings().Baseline;
  }
  Severity threshold() const {
    return FailOn.getNumOccurrences()
               ? FailOn.getValue()
               : Inputs.settings().FailOn.value_or(Severity::Error);
  }
};

} // namespace

static raw_ostream &note() {
  return llvm::WithColor::note(llvm::errs(), "hipshift");
}

static Error checkUsage(const CheckFlags &Flags) {
  if (Flags.appliesFixes() + !Flags.ExportFixes.empty() + Flags.UpdateBaseline >
      1)
    return llvm::createStringError(
        "choose one of --fix, --export-fixes and --update-baseline");
  if (Flags.needsFixes() && Flags.Inputs.readsStandardInput())
    return llvm::createStringError("standard input cannot be fixed; 'hipshift "
                                   "translate -' prints its translation");
  if (Flags.UpdateBaseline && Flags.baseline().empty())
    return llvm::createStringError("--update-baseline needs --baseline FILE, "
                                   "or 'baseline' in the settings");
  return Error::success();
}

static Expected<std::optional<Baseline>> readBaseline(const CheckFlags &Flags) {
  StringRef Path = Flags.baseline();
  if (Path.empty())
    return std::nullopt;
  if (fs::exists(Path))
    return Baseline::read(Path);
  if (Flags.UpdateBaseline)
    return Baseline(Path);
  return llvm::createStringError("there is no baseline '" + Path +
                                 "'; --update-baseline writes it");
}

static Expected<TranslationOptions> lintOptions(const CheckFlags &Flags) {
  Expected<TranslationOptions> Options = Flags.Inputs.options();
  if (!Options)
    return Options;
  Options->Lints = true;
  if (Flags.Tree.getNumOccurrences()) {
    Options->IsHipTree = Flags.Tree == TreeKind::Hip;
    Options->For.IsPortable |= Flags.Tree == TreeKind::Portable;
  }
  return Options;
}

static TreeKind kindOf(const Translation &T, const CheckFlags &Flags,
                       const TranslationOptions &Options) {
  if (Flags.Tree.getNumOccurrences())
    return Flags.Tree;
  if (Options.For.IsPortable && findPortableRoot(T.root()))
    return TreeKind::Portable;
  return T.isHipTree() ? TreeKind::Hip : TreeKind::Cuda;
}

static Error failureToWrite(ArrayRef<FileProblem> Unwritten) {
  for (const FileProblem &Problem : Unwritten)
    printProblem(llvm::errs(), Problem);
  if (Unwritten.empty())
    return Error::success();
  return llvm::createStringError(
      counted(Unwritten.size(), "file") +
      " could not be written; mend that and run again");
}

static Error exportFixes(const Translation &T, StringRef Path) {
  if (Error Refusal = refuseSource("--export-fixes", Path))
    return Refusal;
  Expected<std::string> Yaml = replacementsYaml(T);
  if (!Yaml)
    return Yaml.takeError();
  if (Error Failure = writeNamedOutput(Path, *Yaml))
    return failureToWrite(
        FileProblem{Path.str(), toString(std::move(Failure))});
  std::vector<EmbeddedFile> Missing = missingSupportFiles(T);
  if (Missing.empty())
    return Error::success();
  // Copying them would replace what is there.
  for (const EmbeddedFile &Header : Missing)
    if (Error Clash = updatedText(Header, T.root()).takeError())
      return failureToWrite(FileProblem{joinPath(T.root(), Header.Name),
                                        toString(std::move(Clash))});
  std::string Folder = (Path + ".files").str();
  note() << "replacements cannot create files; copy what is in '" << Folder
         << "' into '" << T.root() << "'\n";
  return failureToWrite(writeSupportHeaders(Missing, absolutePath(Folder)));
}

/// One fix can depend on another, so the rules run again without the unwanted.
static Error deliverFixes(Check &Result, const CheckFlags &Flags,
                          TranslationOptions Options) {
  Options.Filter = Result.fixFilter(Flags.UnsafeFixes);
  Expected<Translation> Fixed = Flags.Inputs.translate(Options);
  if (!Fixed)
    return Fixed.takeError();
  if (!Flags.appliesFixes())
    return exportFixes(*Fixed, Flags.ExportFixes);
  Result.noteFixes(*Fixed, Flags.UnsafeFixes);
  return failureToWrite(writeInPlace(*Fixed));
}

/// The git work tree around the working directory, or else that directory.
static std::string checkoutRoot() {
  return findWorkTree(".").value_or(absolutePath("."));
}

static void printReport(const Check &Result, const Translation &T,
                        const CheckFlags &Flags) {
  raw_ostream &Out = llvm::outs();
  switch (Flags.Format.getValue()) {
  case ReportFormat::Json:
    return printCheckJson(Out, Result, !Result.fails(Flags.threshold()));
  case ReportFormat::Sarif:
    return printSarif(Out, Result, checkoutRoot(), HIPSHIFT_VERSION);
  case ReportFormat::GitHub:
    printGitHubAnnotations(Out, Result, checkoutRoot());
    break;
  case ReportFormat::Text:
    printCheckText(Out, Result);
    break;
  }
  printSkipped(Out, T);
  printCheckSummary(Out, Result);
}

static Expected<bool> check(const CheckFlags &Flags) {
  std::optional<Baseline> Accepted;
  if (Error Failure = readBaseline(Flags).moveInto(Accepted))
    return Failure;
  Expected<TranslationOptions> Options = lintOptions(Flags);
  if (!Options)
    return Options.takeError();
  Expected<Translation> T = Flags.Inputs.translate(*Options);
  if (!T)
    return T.takeError();

  Check Result(*T, Flags.Inputs.settings(), kindOf(*T, Flags, *Options));
  for (const FileProblem &Problem : Result.Problems)
    printProblem(llvm::errs(), Problem);
  if (Flags.Inputs.namesMissingPath())
    return llvm::createStringError(
        "nothing was reported, as an input is missing");
  if (!Result.Files)
    printSkipped(llvm::errs(), *T);
  if (!Result.Files)
    return llvm::createStringError(
        "found no CUDA, HIP, C or C++ sources that can be checked; name a "
        "folder that holds some, or the files themselves");

  if (Flags.needsFixes())
    if (Error Refusal = Flags.Inputs.checkStyle(*T))
      return Refusal;
  if (Flags.UpdateBaseline) {
    Accepted->update(Result, *T);
    if (Error Failure = Accepted->write())
      return failureToWrite(
          FileProblem{Flags.baseline().str(), toString(std::move(Failure))});
  }
  if (unsigned Stale = Accepted ? Accepted->apply(Result, *T) : 0)
    note() << "the baseline has " << counted(Stale, "finding")
           << " that the code no longer has; --update-baseline drops them\n";
  if (Flags.needsFixes())
    if (Error Failure = deliverFixes(Result, Flags, *Options))
      return Failure;
  if (Flags.Format == ReportFormat::Json || Flags.Format == ReportFormat::Sarif)
    Result.completeFixes(*T, Options->For);
  printReport(Result, *T, Flags);
  return !Result.fails(Flags.threshold());
}

ExitStatus runCheck(Arguments Args) {
  CheckFlags Flags;
  if (!Flags.Inputs.parse(
          Args,
          "Reports what blocks a port of CUDA, or what breaks HIP on AMD."))
    return ExitStatus::CouldNotRun;
  if (Error Failure = checkUsage(Flags))
    return fail(std::move(Failure));
  std::unique_ptr<FolderLock> Lock;
  if (Flags.appliesFixes())
    if (Error Failure = beginInPlaceRun(Flags.Inputs.Paths).moveInto(Lock))
      return fail(std::move(Failure));
  Expected<bool> Passed = check(Flags);
  if (!Passed)
    return fail(Passed.takeError());
  return *Passed ? ExitStatus::Done : ExitStatus::NeedsPerson;
}

} // namespace hipshift
