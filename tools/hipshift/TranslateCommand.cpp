//===- TranslateCommand.cpp - hipshift translate --------------------------===//

#include "Engine/Selection.h"
#include "Headers/SupportHeaders.h"
#include "InPlaceRun.h"
#include "InputFlags.h"
#include "Output/HipDatabase.h"
#include "Output/MirroredTree.h"
#include "Output/Output.h"
#include "Output/Upstream.h"
#include "Report/NextStep.h"
#include "Report/Summary.h"
#include "Report/Text.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Verify/TestCompile.h"
#include "llvm/Support/BuryPointer.h"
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
  cl::list<std::string> Lines{
      "lines", In, cl::value_desc("first:last"),
      cl::desc("Translate only these lines of one file; may be repeated")};
  cl::opt<bool> Rename{
      "rename", In,
      cl::desc(
          "Give .cu files the name .hip, in includes and build files too")};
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
  bool canRename() const {
    return !printsFile() && !outputIsFile() && !Inputs.readsStandardInput() &&
           Lines.empty();
  }
  bool renames() const {
    return Rename.getNumOccurrences() ? Rename
                                      : Inputs.settings().Rename && canRename();
  }
};

} // namespace

static Error checkUsage(const TranslateFlags &Flags) {
  if (!Flags.Output.empty() + Flags.InPlace + Flags.Diff > 1)
    return llvm::createStringError("choose one of -o, -i and --diff");
  if (Flags.Inputs.readsStandardInput() && Flags.InPlace)
    return llvm::createStringError("standard input cannot be rewritten with "
                                   "-i; drop that flag, or name the file");
  if (!Flags.Lines.empty() && !Flags.hasOneFile())
    return llvm::createStringError("--lines needs exactly one file");
  if (Flags.Rename && !Flags.canRename())
    return llvm::createStringError(
        "--rename needs whole files as input, and -o FOLDER, -i or --diff");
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
        << (withDependencies({Header.Name.str()}).empty()
                ? "; -o or -i writes it\n"
                : "; -o, -i or 'hipshift headers DIR' writes it\n");
}

/// The HIP database for -p, or nothing. Its commands run in \p Directory.
static std::string databaseFor(const Translation &T,
                               const TranslateFlags &Flags, const Target &For,
                               StringRef Tree, StringRef Directory) {
  const CompileDatabase &Cuda = *Flags.Inputs.database();
  AmdToolchain Tools =
      llvm::expectedToOptional(
          findAmdToolchain({Flags.RocmPath, Flags.AmdCompiler}, For))
          .value_or(AmdToolchain{"/opt/rocm", "/opt/rocm/bin/amdclang++"});
  std::string Json =
      hipDatabase(Cuda, T,
                  {absolutePath(Tree), absolutePath(Directory), Tools.Rocm,
                   Tools.Compiler, For.Architectures});
  auto Warn = [&]() -> raw_ostream & {
    return llvm::WithColor::warning(llvm::errs(), Flags.Inputs.Build);
  };
  if (Json.empty())
    Warn() << "it has no command for any of the inputs\n";
  for (StringRef Warning : Cuda.Warnings)
    Warn() << Warning << '\n';
  return Json;
}

static MirrorUpdate updateTree(const Translation &T,
                               const TranslateFlags &Flags,
                               const TranslationOptions &Options) {
  std::string Json;
  if (Flags.Inputs.database() && Flags.Inputs.Whole.empty())
    Json = databaseFor(T, Flags, Options.For, Flags.Output, Flags.Output);
  SmallVector<EmbeddedFile, 1> Generated;
  if (!Json.empty())
    Generated.push_back({CompileDatabaseName, Json});
  return updateMirror(T, Flags.Output, Generated, Options.Jobs);
}

static std::vector<FileProblem> rewriteTree(const Translation &T,
                                            const TranslateFlags &Flags,
                                            const Target &For) {
  std::vector<FileProblem> Problems = writeInPlace(T);
  if (!Flags.Inputs.database())
    return Problems;
  // The tree's own compile_commands.json may be a link to the one that was
  // read.
  std::string Folder = joinPath(Flags.Inputs.database()->Folder, "hipshift");
  std::string Json = databaseFor(T, Flags, For, T.root(), Folder);
  std::string Path = joinPath(Folder, CompileDatabaseName);
  if (!Json.empty())
    if (Error Failure = writeFile(Path, Json))
      Problems.push_back({Path, toString(std::move(Failure))});
  return Problems;
}

static MirrorUpdate deliver(const Translation &T, const TranslateFlags &Flags,
                            const TranslationOptions &Options) {
  if (Flags.InPlace)
    return {rewriteTree(T, Flags, Options.For)};
  if (Flags.outputIsFile())
    return updateFile(T, Flags.Output);
  if (!Flags.Output.empty())
    return updateTree(T, Flags, Options);
  MirrorUpdate Update;
  if (Flags.Diff)
    Update.Failures = printPatch(T, llvm::outs());
  else
    printFile(T);
  llvm::outs().flush();
  return Update;
}

/// Returns the number of files that do not compile.
static Expected<size_t> compile(const Translation &T,
                                const TranslateFlags &Flags,
                                const TranslationOptions &Options) {
  Expected<AmdToolchain> Tools =
      findAmdToolchain({Flags.RocmPath, Flags.AmdCompiler}, Options.For);
  if (!Tools && (!Flags.RocmPath.empty() || !Flags.AmdCompiler.empty()))
    return Tools.takeError();
  if (!Tools) {
    llvm::WithColor::warning(llvm::errs(), "hipshift")
        << "nothing was compiled: " << toString(Tools.takeError()) << '\n';
    return 0;
  }
  note(Tools->noteOnRelease(Options.For));
  Expected<CompileReport> Report = testCompile(
      T, Options, *Tools,
      {Flags.Inputs.CompilerFlags.begin(), Flags.Inputs.CompilerFlags.end()});
  if (!Report)
    return Report.takeError();
  printCompileReport(llvm::errs(), *Report, Options.For);
  return Report->Tried - Report->Compiled;
}

/// Where the root was written, if a whole tree was.
static std::optional<std::string> writtenRoot(const Translation &T,
                                              const TranslateFlags &Flags) {
  if (Flags.InPlace && !Flags.hasOneFile())
    return isWithin(T.root(), absolutePath("."))
               ? relativePath(T.root(), absolutePath("."))
               : T.root().str();
  if (Flags.Output.empty() || Flags.outputIsFile() ||
      Flags.Inputs.readsStandardInput() || !Flags.Inputs.Whole.empty())
    return std::nullopt;
  return Flags.Output;
}

/// A part of a tree goes to its own place in that tree's mirror.
static Error aimAtMirror(TranslateFlags &Flags) {
  if (Flags.Output.empty() || Flags.Inputs.Paths.empty() ||
      Flags.Inputs.readsStandardInput() || Flags.Inputs.namesMissingPath())
    return Error::success();
  Expected<std::optional<PartialRun>> Run =
      findPartialRun(Flags.Inputs.Paths, Flags.Output);
  if (Run && *Run) {
    Flags.Inputs.Whole = (*Run)->Whole;
    if (absolutePath(Flags.Output) != (*Run)->Mirror)
      Flags.Output = (*Run)->Mirror;
  }
  return Run.takeError();
}

ExitStatus runTranslate(Arguments Args) {
  TranslateFlags Flags;
  if (!Flags.Inputs.parse(Args, "Translates CUDA sources to HIP."))
    return ExitStatus::CouldNotRun;
  if (Error Failure = checkUsage(Flags))
    return fail(std::move(Failure));
  if (Error Refusal = aimAtMirror(Flags))
    return fail(std::move(Refusal));

  Expected<TranslationOptions> Options = Flags.Inputs.options();
  if (!Options)
    return fail(Options.takeError());
  Options->OutputDir = Flags.Output;
  if (!Flags.Inputs.Style.getNumOccurrences() &&
      !Flags.Inputs.settings().Style && !Flags.Output.empty())
    Options->For.IsPortable |= isInPortableTree(Flags.Output);
  Options->For.IsBuiltByUs =
      Flags.Inputs.database() &&
      (Flags.InPlace || (!Flags.Output.empty() && !Flags.outputIsFile()));
  Options->RenameSources = Flags.renames();
  if (Options->RenameSources && Options->For.IsPortable)
    return fail("nvcc does not build .hip files, so portable style cannot "
                "rename; pass --rename=false or --style hip");
  if (!Flags.Lines.empty()) {
    Expected<FindingFilter> InLines = filterByLines(Flags.Lines);
    if (!InLines)
      return fail(InLines.takeError());
    addFilter(*Options, std::move(*InLines));
  }
  std::unique_ptr<FolderLock> Lock;
  if (Flags.InPlace)
    if (Error Failure = beginInPlaceRun(Flags.Inputs.Paths).moveInto(Lock))
      return fail(std::move(Failure));
  Expected<Translation> T = Flags.Inputs.translate(*Options);
  if (!T)
    return fail(T.takeError());
  if (!Flags.Output.empty() && !Flags.Inputs.readsStandardInput() &&
      fs::equivalent(Flags.Output, T->root()))
    return fail("'" + Flags.Output +
                "' is where the inputs are; use -i to translate in place");
  if (Error Refusal = Flags.Inputs.checkStyle(*T))
    return fail(std::move(Refusal));
  for (const FileProblem &Problem : T->problems())
    printProblem(llvm::errs(), Problem);
  if (llvm::none_of(T->items(),
                    std::mem_fn(&Translation::Item::isTranslated))) {
    printFindings(llvm::errs(), *T);
    printSkipped(llvm::errs(), *T);
    return T->problems().empty()
               ? fail("found no CUDA, C or C++ sources to translate; name a "
                      "folder that holds some, or the files themselves")
               : ExitStatus::CouldNotRun;
  }

  // Without that input the root differs, and every file would seem to have
  // moved.
  if (Flags.Inputs.namesMissingPath() && isMirror(Flags.Output))
    return fail("'" + Flags.Output +
                "' was left as it is, since an input is missing; mend its path "
                "and run again");
  MirrorUpdate Update = deliver(*T, Flags, *Options);
  ArrayRef<FileProblem> Unwritten = Update.Failures;
  printFindings(llvm::errs(), *T);
  for (const FileProblem &Conflict : Update.Conflicts)
    printProblem(llvm::errs(), Conflict);
  for (const FileProblem &Problem : Unwritten)
    printProblem(llvm::errs(), Problem);
  if (!Unwritten.empty())
    return fail(counted(Unwritten.size(), "file") +
                " could not be written; mend that and run again");
  printUpdate(llvm::errs(), Flags.Output, Update);
  Expected<size_t> Uncompiled =
      Flags.Compile ? compile(*T, Flags, *Options) : 0;
  printSummary(llvm::errs(), *T,
               {Update.Conflicts.size(), Uncompiled ? *Uncompiled : 0});
  if (!Uncompiled)
    return fail(Uncompiled.takeError());
  if (Flags.Inputs.namesMissingPath())
    return ExitStatus::CouldNotRun;

  const bool NeedsPerson = !T->problems().empty() ||
                           !Update.Conflicts.empty() || *Uncompiled ||
                           reportsErrors(*T);
  if (const std::optional<std::string> Root = writtenRoot(*T, Flags))
    printNextStep(llvm::errs(), *T, *Root, Options->For.IsPortable,
                  NeedsPerson);
  // The process is about to end, which frees it faster.
  llvm::BuryPointer(std::make_unique<Translation>(std::move(*T)));
  return NeedsPerson ? ExitStatus::NeedsPerson : ExitStatus::Done;
}

} // namespace hipshift
