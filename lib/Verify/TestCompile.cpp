//===- TestCompile.cpp - Does the translation compile? --------------------===//

#include "Verify/TestCompile.h"
#include "Core/Defines.h"
#include "Core/NvccHabits.h"
#include "Output/Output.h"
#include "Report/Text.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "Toolchain/AmdCommands.h"
#include "llvm/ADT/ScopeExit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace fs = llvm::sys::fs;

using Item = Translation::Item;

namespace {

class TestCompiler {
public:
  TestCompiler(const Translation &T, const TranslationOptions &Options,
               const AmdToolchain &Tools, StringRef Mirror,
               std::vector<std::string> UserFlags)
      : T(T), Options(Options), Tools(Tools), Mirror(Mirror),
        UserFlags(std::move(UserFlags)) {}

  /// The first error in \p Source, if it has one.
  std::optional<CompileCause> run(const Item &Source) const {
    // Stop at the first target that fails: the others mostly fail alike.
    for (const Architecture &Arch : Options.For.Architectures) {
      std::vector<std::string> Flags = flagsFor(Source);
      ProcessResult Result = compile(Source, Arch, Flags);
      if (StringRef(Result.Errors).contains("undefined hidden symbol")) {
        Flags.emplace_back("-fgpu-rdc"); // Device code of another file.
        Result = compile(Source, Arch, Flags);
      }
      if (!Result.succeeded())
        return diagnose(Source, Result);
      if (!isGpuSource(Source))
        break;
    }
    return std::nullopt;
  }

  static bool isGpuSource(const Item &I) {
    Language Lang = I.Result->Original->language();
    return Lang == Language::Cuda || Lang == Language::Hip;
  }

private:
  std::string mirrored(StringRef Path) const {
    return isWithin(Path, T.root())
               ? joinPath(Mirror, relativePath(Path, T.root()))
               : Path.str();
  }

  /// The translated folders come first. Their originals follow, for the headers
  /// that were not among the inputs.
  std::vector<std::string> flagsFor(const Item &Source) const {
    const SyntaxFile &File = *llvm::cantFail(T.tree().load(Source.Entry.Path));
    std::vector<std::string> Folders{
        llvm::sys::path::parent_path(File.path()).str()};
    for (const std::string &Folder : Options.IncludeDirs)
      Folders.push_back(absolutePath(Folder));
    llvm::append_range(Folders,
                       TranslationUnit(File, T.tree()).includeFolders());

    std::vector<std::string> Flags{"-w", "-O1", "-ferror-limit=1",
                                   "-fno-color-diagnostics"};
    if (File.source().language() != Language::Hip)
      llvm::append_range(Flags, NvccHabitFlags);
    for (const std::string &Folder : Folders)
      Flags.push_back("-I" + mirrored(Folder));
    for (const std::string &Folder : Folders)
      Flags.push_back("-I" + Folder);
    for (StringRef Define : Options.Defines)
      Flags.push_back(("-D" + Define.ltrim(OptionalDefineMark)).str());
    llvm::append_range(Flags, UserFlags);
    return Flags;
  }

  ProcessResult compile(const Item &Source, const Architecture &Arch,
                        ArrayRef<std::string> Flags) const {
    std::string Path = mirrored(Source.Entry.Path);
    return runProcess(amdCompileCommand(Tools, Arch,
                                        Source.Result->Original->language(),
                                        Flags, Path, Path + ".o"),
                      {.Seconds = 900});
  }

  const Item *itemAt(StringRef Mirrored) const {
    std::string Path = absolutePath(Mirrored);
    if (!isWithin(Path, Mirror))
      return nullptr;
    Path = joinPath(T.root(), relativePath(Path, Mirror));
    const Item *Found = llvm::partition_point(
        T.items(), [&](const Item &I) { return I.Entry.Path < Path; });
    return Found != T.items().end() && Found->Entry.Path == Path &&
                   Found->Result
               ? Found
               : nullptr;
  }

  /// Places the error on the nearest of the user's lines: its own, else that of
  /// a note on it, else the #include that led to it.
  CompileCause diagnose(const Item &Source, const ProcessResult &Result) const {
    llvm::Regex Place(
        "^(In file included from )?([^:]+):([0-9]+):(([0-9]+):)?");
    CompileCause Cause{"", &Source, 0};
    for (StringRef Line : llvm::split(Result.Errors, '\n')) {
      size_t Error = Line.find("error: ");
      if (Error != StringRef::npos && !Cause.Message.empty())
        break;
      if (Error != StringRef::npos)
        Cause.Message = Line.substr(Error).split(' ').second;
      SmallVector<StringRef> Parts;
      const Item *In = Place.match(Line, &Parts) ? itemAt(Parts[2]) : nullptr;
      Position At{1, 1};
      if (!In || !llvm::to_integer(Parts[3], At.Line) || At.Line == 0)
        continue;
      llvm::to_integer(Parts[5], At.Column);
      Cause.In = In;
      Cause.Offset = originalOffset(
          In->Result->Edits, SourceFile("", In->Result->text()).offset(At));
      if (!Cause.Message.empty())
        break;
    }
    if (Cause.Message.empty())
      Cause.Message = "the compiler failed: " + Result.ending();
    return Cause;
  }

  const Translation &T;
  const TranslationOptions &Options;
  const AmdToolchain &Tools;
  StringRef Mirror;
  std::vector<std::string> UserFlags;
};

} // namespace

static bool isCompiledOnItsOwn(const Item &I, const SourceTree &Tree) {
  if (I.Entry.What != TreeEntry::Kind::Source || !I.Result ||
      I.Result->Original->language() == Language::Header ||
      !Tree.includers(*llvm::cantFail(Tree.load(I.Entry.Path))).empty())
    return false;
  return TestCompiler::isGpuSource(I) || !I.Result->Edits.empty();
}

Expected<CompileReport> testCompile(const Translation &T,
                                    const TranslationOptions &Options,
                                    const AmdToolchain &Tools,
                                    std::vector<std::string> Flags) {
  SmallString<128> Mirror;
  if (std::error_code Failure =
          fs::createUniqueDirectory("hipshift-compile", Mirror))
    return llvm::createStringError("cannot create a scratch folder: " +
                                   Failure.message());
  llvm::scope_exit Remove(
      [&] { std::ignore = fs::remove_directories(Mirror); });
  if (std::vector<FileProblem> Problems = writeMirror(T, Mirror);
      !Problems.empty())
    return llvm::createStringError(Problems[0].Name + ": " +
                                   Problems[0].Message);

  std::vector<const Item *> Sources;
  for (const Item &I : T.items())
    if (isCompiledOnItsOwn(I, T.tree()))
      Sources.push_back(&I);
  TestCompiler Compiler(T, Options, Tools, Mirror, std::move(Flags));
  std::vector<std::optional<CompileCause>> Errors(Sources.size());
  forEachIndex(Sources.size(), Options.Jobs, [&](size_t Index) {
    Errors[Index] = Compiler.run(*Sources[Index]);
  });

  CompileReport Report{Sources.size(), Sources.size()};
  for (auto [Source, Error] : llvm::zip(Sources, Errors)) {
    if (!Error)
      continue;
    --Report.Compiled;
    auto Same = std::ranges::find(Report.Causes, Error->Message,
                                  &CompileCause::Message);
    CompileCause &Cause = Same != Report.Causes.end()
                              ? *Same
                              : Report.Causes.emplace_back(*Error);
    Cause.Files.push_back(Source->Entry.Name);
  }
  std::ranges::stable_sort(
      Report.Causes, std::greater(),
      [](const CompileCause &C) { return C.Files.size(); });
  return Report;
}

void printCompileReport(raw_ostream &Out, const CompileReport &Report,
                        const Target &For) {
  constexpr Rule Compiler{.Id = "compile"};
  for (const CompileCause &Cause : Report.Causes) {
    printFinding(Out, Cause.In->Entry.Name, *Cause.In->Result->Original,
                 {&Compiler,
                  Severity::Error,
                  {Cause.Offset, Cause.Offset},
                  Cause.Message});
    Out << "  This stops " << counted(Cause.Files.size(), "file") << ": "
        << llvm::join(Cause.Files, ", ") << '\n';
  }
  Out << Report.Compiled << " of " << Report.Tried << " files compile for "
      << llvm::join(llvm::map_range(For.Architectures,
                                    [](const Architecture &A) -> StringRef {
                                      return A.Id;
                                    }),
                    ", ")
      << ".\n";
}

} // namespace hipshift
