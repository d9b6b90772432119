//===- TestCompile.cpp - Does the translation compile? --------------------===//

#include "Verify/TestCompile.h"
#include "Build/BuildFiles.h"
#include "Core/Defines.h"
#include "Core/NvccHabits.h"
#include "Output/Output.h"
#include "Report/Text.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "Toolchain/AmdCommands.h"
#include "Verify/TorchBuild.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {
namespace fs = llvm::sys::fs;

using Item = Translation::Item;

static const Item *itemAt(const Translation &T, StringRef Path) {
  const Item *Found = llvm::partition_point(
      T.items(), [&](const Item &I) { return I.Entry.Path < Path; });
  return Found != T.items().end() && Found->Entry.Path == Path && Found->Result
             ? Found
             : nullptr;
}

namespace {

/// A source, and how its build compiles it.
struct Job {
  const Item *Source;
  const SyntaxFile *File;
  Language As;
  bool IsForTorch;

  bool isForGpu() const { return As == Language::Cuda || As == Language::Hip; }
};

class TestCompiler {
public:
  TestCompiler(const Translation &T, const TranslationOptions &Options,
               const AmdToolchain &Tools, StringRef Mirror, TorchBuild &Torch,
               std::vector<std::string> UserFlags)
      : T(T), Options(Options), Tools(Tools), Mirror(Mirror), Torch(Torch),
        UserFlags(std::move(UserFlags)) {}

  /// Runs PyTorch's own step on the sources that it builds.
  Error hipify(ArrayRef<Job> Jobs) {
    std::vector<std::string> Sources;
    std::set<std::string> Folders;
    for (const Job &Each : Jobs) {
      if (!Each.IsForTorch)
        continue;
      Sources.push_back(mirrored(Each.File->path()));
      for (const std::string &Folder : includeFolders(*Each.File))
        if (isWithin(Folder, T.root()))
          Folders.insert(mirrored(Folder));
    }
    return Sources.empty()
               ? Error::success()
               : Torch.hipify(Mirror, Sources, llvm::to_vector(Folders));
  }

  /// The first error in \p Source, if it has one.
  std::optional<CompileCause> run(const Job &Source) const {
    // Stop at the first target that fails: the others mostly fail alike.
    for (const Architecture &Arch : Options.For.Architectures) {
      std::vector<std::string> Flags = flagsFor(Source);
      ProcessResult Result = compile(Source, Arch, Flags);
      if (StringRef(Result.Errors).contains("undefined hidden symbol")) {
        Flags.emplace_back("-fgpu-rdc"); // Device code of another file.
        Result = compile(Source, Arch, Flags);
      }
      if (!Result.succeeded())
        return diagnose(*Source.Source, Result);
      if (!Source.isForGpu())
        break;
    }
    return std::nullopt;
  }

private:
  std::string mirrored(StringRef Path) const {
    return isWithin(Path, T.root())
               ? joinPath(Mirror, relativePath(Path, T.root()))
               : Path.str();
  }

  std::vector<std::string> includeFolders(const SyntaxFile &File) const {
    std::vector<std::string> Folders{
        llvm::sys::path::parent_path(File.path()).str()};
    for (const std::string &Folder : Options.IncludeDirs)
      Folders.push_back(absolutePath(Folder));
    llvm::append_range(Folders,
                       TranslationUnit(File, T.tree()).includeFolders());
    return Folders;
  }

  /// The translated folders come first. Their originals follow, for the headers
  /// that were not among the inputs.
  std::vector<std::string> flagsFor(const Job &Source) const {
    const std::vector<std::string> Folders = includeFolders(*Source.File);
    std::vector<std::string> Flags{"-w", "-O1", "-ferror-limit=1",
                                   "-fno-color-diagnostics"};
    if (Source.As != Language::Hip)
      llvm::append_range(Flags, NvccHabitFlags);
    for (const std::string &Folder : Folders)
      Flags.push_back("-I" + mirrored(Folder));
    for (const std::string &Folder : Folders)
      Flags.push_back("-I" + Folder);
    if (Source.IsForTorch)
      llvm::append_range(Flags, Torch.flags(Source.isForGpu()));
    for (StringRef Define : Options.Defines)
      Flags.push_back(("-D" + Define.ltrim(OptionalDefineMark)).str());
    llvm::append_range(Flags, UserFlags);
    return Flags;
  }

  ProcessResult compile(const Job &Source, const Architecture &Arch,
                        ArrayRef<std::string> Flags) const {
    const std::string Path = Torch.hipified(mirrored(Source.File->path()));
    return runProcess(
        amdCompileCommand(Tools, Arch, Source.As, Flags, Path, Path + ".o"),
        {.Seconds = 900});
  }

  const Item *originalOf(StringRef Mirrored) const {
    const std::string Path = absolutePath(Mirrored);
    return isWithin(Path, Mirror)
               ? itemAt(T, joinPath(T.root(), relativePath(Path, Mirror)))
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
      const Item *In =
          Place.match(Line, &Parts) ? originalOf(Parts[2]) : nullptr;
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
  TorchBuild &Torch;
  std::vector<std::string> UserFlags;
};

} // namespace

/// Whether only a GPU's compiler takes \p T, outside a macro's body. In a
/// header it must also be outside every #if, which may hide it from the host's.
static bool needsGpuCompiler(const Token &T, const SyntaxFile &In,
                             bool IsHeader) {
  return !T.InDirective && !(IsHeader && In.branchOf(T));
}

/// Whether a C++ file is built as `nvcc -x cu` builds it.
static bool holdsGpuCode(const SyntaxFile &Source, const SourceTree &Tree) {
  const SmallVector<const SyntaxFile *> Files = Tree.reachableFrom(Source);
  const auto Uses = [&](StringRef Name, bool InHeaders) {
    return llvm::any_of(Files, [&](const SyntaxFile *File) {
      return (InHeaders || File == &Source) &&
             llvm::any_of(File->uses(Name), [&](const Token *Use) {
               return needsGpuCompiler(*Use, *File, File != &Source);
             });
    });
  };
  // The host's compiler takes a kernel's declaration, but not its body.
  return !Source.launches().empty() || Uses("__global__", false) ||
         Uses("__device__", false) || Uses("threadIdx", true) ||
         Uses("blockIdx", true);
}

/// Whether a line of a build file names \p Source and makes it GPU code.
static bool isBuiltAsGpuCode(const SyntaxFile &Source, const Translation &T) {
  const StringRef Name = llvm::sys::path::filename(Source.path());
  for (const auto &[Entry, Result] : T.items())
    if (Result && isBuildFile(Entry.Path))
      for (const StringRef Line : llvm::split(Result->Original->text(), '\n'))
        if (Line.contains(Name) &&
            (Line.contains("-x cu") || Line.contains("LANGUAGE CUDA")))
          return true;
  return false;
}

static std::vector<Job> chooseJobs(const Translation &T,
                                   const TorchBuild &Torch) {
  std::vector<Job> Jobs;
  for (const Item &I : T.items()) {
    if (I.Entry.What != TreeEntry::Kind::Source || !I.Result)
      continue;
    const SyntaxFile &File = *llvm::cantFail(T.tree().load(I.Entry.Path));
    Job Each{&I, &File, File.source().language()};
    if (Each.As == Language::Header || !T.tree().includers(File).empty())
      continue;
    if (Each.As == Language::Cxx &&
        (holdsGpuCode(File, T.tree()) || isBuiltAsGpuCode(File, T)))
      Each.As = Language::Cuda;
    Each.IsForTorch = Torch.builds(File);
    // PyTorch's step changes the files that use its names for CUDA.
    const auto Changes = [&](const SyntaxFile *Part) {
      const Item *Own = itemAt(T, Part->path());
      const StringRef Text = Part->source().text();
      return (Own && !Own->Result->Edits.empty()) ||
             (Each.IsForTorch &&
              (Text.contains("/cuda/") || Text.contains("::cuda::")));
    };
    if (Each.isForGpu() || llvm::any_of(T.tree().reachableFrom(File), Changes))
      Jobs.push_back(Each);
  }
  return Jobs;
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

  TorchBuild Torch(T);
  const std::vector<Job> Sources = chooseJobs(T, Torch);
  TestCompiler Compiler(T, Options, Tools, Mirror, Torch, std::move(Flags));
  CompileReport Report{Sources.size(), Sources.size()};
  Report.WithoutTorch = toString(Compiler.hipify(Sources));
  std::vector<std::optional<CompileCause>> Errors(Sources.size());
  forEachIndex(Sources.size(), Options.Jobs, [&](size_t Index) {
    Errors[Index] = Compiler.run(Sources[Index]);
  });

  for (auto [Source, Error] : llvm::zip(Sources, Errors)) {
    if (!Error)
      continue;
    --Report.Compiled;
    auto Same = std::ranges::find(Report.Causes, Error->Message,
                                  &CompileCause::Message);
    CompileCause &Cause = Same != Report.Causes.end()
                              ? *Same
                              : Report.Causes.emplace_back(*Error);
    Cause.Files.push_back(Source.Source->Entry.Name);
  }
  std::ranges::stable_sort(
      Report.Causes, std::greater(),
      [](const CompileCause &C) { return C.Files.size(); });
  return Report;
}

void printCompileReport(raw_ostream &Out, const CompileReport &Report,
                        const Target &For) {
  constexpr Rule Compiler{.Id = "compile"};
  if (!Report.WithoutTorch.empty())
    llvm::WithColor::warning(Out, "hipshift")
        << "compiling without PyTorch's headers and its hipify step, as "
        << printable(Report.WithoutTorch)
        << "; put the python3 of a PyTorch for ROCm first on PATH\n";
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
