//===- Makefiles.cpp - Translating a tree's Makefiles ---------------------===//

#include "Build/MakeTranslator.h"
#include "Build/Translators.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

namespace hipshift {
namespace path = llvm::sys::path;

static constexpr StringLiteral SupportName = "hipshift/hip.mk";
static constexpr StringLiteral StandInName = "hipshift/with-nvcc.mk";

using Makefile = std::vector<MakeStatement>;

static Statement statementOf(const MakeStatement &Source,
                             const BuildFile &File) {
  using enum Statement::Role;
  using Kind = MakeStatement::Kind;
  Statement::Role What = Source.What == Kind::If      ? If
                         : Source.What == Kind::Else  ? Else
                         : Source.What == Kind::EndIf ? EndIf
                                                      : Plain;
  return {What, spanIn(File.Source, Source.Lines),
          What == Plain ? "" : Source.Value,
          Rewrite(File.Source, BuildMakefile, File.Findings)};
}

/// An `ifeq` line cannot be duplicated, so wrap each edit in an $(if ...).
static void translateConditionBothWays(const MakeStatement &Source,
                                       const MakeProject &Project,
                                       Statement &Result) {
  Statement Reading = Result;
  translateMakeStatement(Source, Project, Reading);
  for (const Edit &E : Reading.Changes.edits())
    Result.Changes.replace(E.Range,
                           llvm::formatv("$(if $(filter 1,$({0})),{1},{2})",
                                         PortableOption, E.Text,
                                         Result.Changes.file().text(E.Range)));
}

namespace {

/// One file on its way: first read for a HIP build, then fixed in one of the
/// two ways.
class MakefileTranslation {
public:
  MakefileTranslation(const Makefile &Sources, const BuildFile &File,
                      MakeProject Variables, StringRef Root,
                      const BuildOptions &Options, bool KeepsBothForms);

  bool needsNvcc() const {
    return llvm::any_of(Statements, std::mem_fn(&Statement::NeedsNvcc));
  }
  // Each returns whether the file now includes its support file.
  bool rewrite();
  bool keepAsItIs();

private:
  bool isOurs(const Statement &S) const {
    return !isFenced(Fences, S.Lines.Begin) && !isFenced(Ported, S.Lines.Begin);
  }
  void renameSources();
  bool setUp(StringRef Support, bool IsNeeded, StringRef More = "");

  const Makefile &Sources;
  const BuildFile &File;
  MakeProject Project;
  StringRef Root;
  const BuildOptions &Options;
  std::vector<Statement> Statements;
  std::vector<Span> Fences, Ported;
};

} // namespace

static Branches portableSyntax() {
  std::string IsHip = ("($(" + PortableOption + "),1)").str();
  return {"ifeq " + IsHip, "ifneq " + IsHip, "else", "endif"};
}

MakefileTranslation::MakefileTranslation(const Makefile &Sources,
                                         const BuildFile &File,
                                         MakeProject Variables, StringRef Root,
                                         const BuildOptions &Options,
                                         bool KeepsBothForms)
    : Sources(Sources), File(File), Project(std::move(Variables)), Root(Root),
      Options(Options), Fences(findFences(File.Source)) {
  Statements.reserve(Sources.size());
  for (const MakeStatement &Source : Sources)
    Statements.push_back(statementOf(Source, File));
  Ported = findPortedBlocks(Statements);
  for (auto [Source, S] : llvm::zip(Sources, Statements)) {
    if (!isOurs(S))
      continue;
    if (KeepsBothForms && S.What != Statement::Role::Plain)
      translateConditionBothWays(Source, Project, S);
    else
      translateMakeStatement(Source, Project, S);
    S.NeedsNvcc = S.Changes.needsNvcc() || mustRunAsItIs(Source, Project);
  }
}

void MakefileTranslation::renameSources() {
  for (auto [Source, S] : llvm::zip(Sources, Statements))
    if (Options.RenameSources && !isFenced(Fences, S.Lines.Begin))
      S.Changes.renameSources(Source.Code);
}

bool MakefileTranslation::setUp(StringRef Support, bool IsNeeded,
                                StringRef More) {
  if (File.Source.text().contains(Support))
    return true;
  if (!IsNeeded)
    return false;
  std::string Lines =
      llvm::formatv("HIPSHIFT_DEFAULT_ARCHITECTURES := {0}\n"
                    "include $(dir $(lastword $(MAKEFILE_LIST))){1}\n{2}",
                    defaultArchitectures(Options),
                    supportPath(File.Source, Root, Support), More);
  const Branches Syntax = portableSyntax();
  Statements.front().Setup =
      Options.Portable ? Syntax.If + "\n" + Lines + Syntax.EndIf + "\n\n"
                       : Lines + "\n";
  return true;
}

bool MakefileTranslation::rewrite() {
  bool IsSetUp =
      setUp(SupportName, llvm::any_of(Statements, [&](const Statement &S) {
              return S.isChanged() && !(S.IsHarmless && Options.Portable);
            }));
  renameSources();
  if (!Options.Portable) {
    fixInPlace(Statements, File.Findings);
    return IsSetUp;
  }
  recheckHipForms(
      Statements, portableSyntax(),
      [&](size_t Index, Statement &Reading) {
        translateMakeStatement(Sources[Index], Project, Reading);
      },
      File.Findings);
  fixBothWays(Statements, portableSyntax(), File.Findings);
  return IsSetUp;
}

bool MakefileTranslation::keepAsItIs() {
  bool UsesCuda = false;
  for (auto [Source, S] : llvm::zip(Sources, Statements)) {
    if (!isOurs(S))
      continue;
    UsesCuda |= S.keepOriginal();
    leadToStandIn(Source, Project, Options.Portable, S.Changes);
  }
  std::string Defaults;
  for (StringRef Name : Project.UnsetFolders)
    Defaults += (Name + " := $(HIPSHIFT_CUDA)\n").str();
  // Make itself gives CC and CXX a value.
  for (StringRef Name : Project.UnsetCompilers)
    Defaults +=
        (Name + (Name == "CC" || Name == "CXX" ? " =" : " ?=") + " nvcc\n")
            .str();
  bool IsSetUp = setUp(StandInName, UsesCuda, Defaults);
  renameSources();
  fixInPlace(Statements, File.Findings);
  return IsSetUp;
}

/// The indices of the \p Files whose name \p From mentions. Of files with one
/// name, takes the nearest, and those that it mentions with their folder.
static SmallVector<size_t>
findIncluded(const SourceFile &From, ArrayRef<BuildFile> Files,
             const llvm::StringMap<SmallVector<size_t>> &ByName) {
  SmallVector<size_t> Found;
  for (const auto &[Name, Namesakes] : ByName) {
    if (!From.text().contains(Name))
      continue;
    auto Nearness = [&](size_t Index) {
      return &Files[Index].Source == &From
                 ? 0
                 : commonDirectory(path::parent_path(From.path()),
                                   Files[Index].Source.path())
                       .size();
    };
    size_t Nearest = std::ranges::max(llvm::map_to_vector(Namesakes, Nearness));
    for (size_t Index : Namesakes)
      if (StringRef Folder =
              path::filename(path::parent_path(Files[Index].Source.path()));
          Nearness(Index) == Nearest ||
          From.text().contains((Folder + "/" + Name).str()))
        Found.push_back(Index);
  }
  return Found;
}

/// For each of \p Files: itself, what it may include, and what may include it.
/// Unrelated Makefiles give the same names to different things.
static std::vector<std::set<size_t>> findRelated(ArrayRef<BuildFile> Files) {
  llvm::StringMap<SmallVector<size_t>> Includable;
  for (auto [Index, File] : llvm::enumerate(Files))
    if (StringRef Name = path::filename(File.Source.path()); Name.contains('.'))
      Includable[Name].push_back(Index);
  std::vector<std::set<size_t>> Related(Files.size());
  for (auto [Index, File] : llvm::enumerate(Files)) {
    Related[Index].insert(Index);
    for (size_t Included : findIncluded(File.Source, Files, Includable)) {
      Related[Index].insert(Included);
      Related[Included].insert(Index);
    }
  }
  return Related;
}

BuildRoute translateMakefiles(ArrayRef<BuildFile> Files, StringRef Root,
                              const BuildOptions &Options) {
  std::vector<Makefile> Parsed(Files.size());
  forEachIndex(Files.size(), Options.Jobs, [&](size_t Index) {
    if (const SourceFile &Source = Files[Index].Source; !isSupportFile(Source))
      Parsed[Index] = parseMakefile(Source.text());
  });
  std::vector<std::set<size_t>> Related = findRelated(Files);
  // A portable tree whose statements stand twice goes on like that.
  const bool KeepsBothForms =
      Options.Portable && chooseRoute(Files, SupportName, StandInName, true) ==
                              BuildRoute::Rewritten;
  std::vector<std::unique_ptr<MakefileTranslation>> Read(Files.size());
  forEachIndex(Files.size(), Options.Jobs, [&](size_t Index) {
    std::vector<const MakeStatement *> Visible;
    for (size_t Other : Related[Index])
      llvm::append_range(Visible, llvm::make_pointer_range(Parsed[Other]));
    Read[Index] = std::make_unique<MakefileTranslation>(
        Parsed[Index], Files[Index], MakeProject(Visible), Root, Options,
        KeepsBothForms);
  });

  // Makefiles hand their variables down, so all of a tree's go the same way.
  const BuildRoute Route = chooseRoute(
      Files, SupportName, StandInName,
      Options.Portable || Options.HostSourcesNeedHip ||
          llvm::any_of(Read, [](const auto &F) { return F->needsNvcc(); }));
  bool UsesSupport = false;
  for (const auto &File : Read)
    UsesSupport |=
        Route == BuildRoute::AsItIs ? File->keepAsItIs() : File->rewrite();
  return UsesSupport ? Route : BuildRoute::None;
}

} // namespace hipshift
