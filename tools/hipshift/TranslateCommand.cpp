//===- TranslateCommand.cpp - hipshift translate --------------------------===//

#include "Engine/Output.h"
#include "InputFlags.h"
#include "Report/Text.h"
#include "Source/Paths.h"
#include "Verify/TestCompile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

namespace {

struct TranslateFlags {
  cl::OptionCategory Category{"translate"};
  cl::cat In{Category};

  InputFlags Inputs{Category};
  cl::opt<std::string> Output{
      "o", In, cl::value_desc("out"),
      cl::desc(
          "Mirror the tree in this folder, or write one file under this name")};
  cl::opt<bool> InPlace{"i", In, cl::desc("Rewrite the files in place")};
  cl::opt<bool> Diff{"diff", In,
                     cl::desc("Print a patch that 'git apply' takes")};
  cl::opt<bool> Compile{
      "compile", In, cl::desc("Test-compile the result, if ROCm is installed")};
  cl::opt<std::string> RocmPath{"rocm-path", In, cl::value_desc("dir"),
                                cl::desc("The ROCm that --compile uses")};
  cl::opt<std::string> AmdCompiler{"amd-compiler", In, cl::value_desc("cxx"),
                                   cl::desc("The Clang that --compile uses")};

  bool hasOneFile() const {
    return Inputs.Paths.size() == 1 && !fs::is_directory(Inputs.Paths[0]);
  }
  bool printsFile() const { return Output.empty() && !InPlace && !Diff; }
  bool outputIsFile() const {
    return hasOneFile() && languageOf(Output) && !fs::is_directory(Output);
  }
};

} // namespace

static Error checkUsage(const TranslateFlags &Flags) {
  if (!Flags.Output.empty() + Flags.InPlace + Flags.Diff > 1)
    return llvm::createStringError("choose one of -o, -i and --diff");
  if (Flags.Inputs.readsStandardInput() && Flags.InPlace)
    return llvm::createStringError(
        "standard input cannot be rewritten with -i");
  if (Flags.printsFile() && !Flags.Inputs.Paths.empty() && !Flags.hasOneFile())
    return llvm::createStringError(
        "only one file can go to standard output; add -o OUT, -i or --diff");
  return Error::success();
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
                          const TranslationOptions &Options) {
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
      T, Options, *Tools,
      {Flags.Inputs.CompilerFlags.begin(), Flags.Inputs.CompilerFlags.end()});
  if (!Report)
    return fail(Report.takeError());
  printCompileReport(llvm::errs(), *Report, Options.For);
  return Report->Causes.empty() ? ExitStatus::Done : ExitStatus::NeedsPerson;
}

ExitStatus runTranslate(Arguments Args) {
  TranslateFlags Flags;
  if (!Flags.Inputs.parse(Args, "Translates CUDA sources to HIP."))
    return ExitStatus::CouldNotRun;
  if (Error Failure = checkUsage(Flags))
    return fail(std::move(Failure));

  Expected<TranslationOptions> Options = Flags.Inputs.options();
  if (!Options)
    return fail(Options.takeError());
  Options->OutputDir = Flags.Output;
  Expected<Translation> T = Flags.Inputs.translate(*Options);
  if (!T)
    return fail(T.takeError());
  if (!Flags.Output.empty() && !Flags.Inputs.readsStandardInput() &&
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
  ExitStatus Compiled =
      Flags.Compile ? compile(*T, Flags, *Options) : ExitStatus::Done;

  if (Flags.Inputs.namesMissingPath())
    return ExitStatus::CouldNotRun;
  bool NeedsPerson =
      !T->problems().empty() || llvm::any_of(T->items(), hasErrors);
  return std::max(Compiled,
                  NeedsPerson ? ExitStatus::NeedsPerson : ExitStatus::Done);
}

} // namespace hipshift
