//===- Makefiles.cpp - Translating a tree's Makefiles ---------------------===//

#include "Build/MakeTranslator.h"
#include "Build/Translators.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <atomic>
#include <set>

namespace hipshift {
namespace path = llvm::sys::path;

static constexpr StringLiteral SupportName = "hipshift/hip.mk";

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

/// Returns whether the file now includes the support file.
static bool translateMakefile(const Makefile &Sources, const BuildFile &File,
                              const MakeProject &Project, StringRef Root,
                              const BuildOptions &Options) {
  std::vector<Statement> Statements;
  Statements.reserve(Sources.size());
  for (const MakeStatement &Source : Sources)
    Statements.push_back(statementOf(Source, File));
  std::vector<Span> Fences = findFences(File.Source);
  std::vector<Span> Ported = findPortedBlocks(Statements);

  bool NeedsSupport = false;
  for (auto [Source, S] : llvm::zip(Sources, Statements)) {
    if (isFenced(Fences, S.Lines.Begin))
      continue;
    if (!isFenced(Ported, S.Lines.Begin)) {
      if (Options.Portable && S.What != Statement::Role::Plain)
        translateConditionBothWays(Source, Project, S);
      else
        translateMakeStatement(Source, Project, S);
    }
    NeedsSupport |= S.isChanged() && !(S.IsHarmless && Options.Portable);
    if (Options.RenameSources)
      S.Changes.renameSources(Source.Code);
  }

  std::string IsHip = ("($(" + PortableOption + "),1)").str();
  Branches Syntax{"ifeq " + IsHip, "ifneq " + IsHip, "else", "endif"};
  bool IsSetUp = File.Source.text().contains(SupportName);
  if (NeedsSupport && !IsSetUp) {
    std::string Lines =
        llvm::formatv("HIPSHIFT_DEFAULT_ARCHITECTURES := {0}\n"
                      "include $(dir $(lastword $(MAKEFILE_LIST))){1}\n",
                      defaultArchitectures(Options),
                      supportPath(File.Source, Root, SupportName));
    Statements.front().Setup =
        Options.Portable ? Syntax.If + "\n" + Lines + Syntax.EndIf + "\n\n"
                         : Lines + "\n";
  }
  if (Options.Portable) {
    recheckHipForms(
        Statements, Syntax,
        [&](size_t Index, Statement &Reading) {
          translateMakeStatement(Sources[Index], Project, Reading);
        },
        File.Findings);
    fixBothWays(Statements, Syntax, File.Findings);
  } else {
    fixInPlace(Statements, File.Findings);
  }
  return NeedsSupport || IsSetUp;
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

bool translateMakefiles(ArrayRef<BuildFile> Files, StringRef Root,
                        const BuildOptions &Options) {
  std::vector<Makefile> Parsed(Files.size());
  forEachIndex(Files.size(), Options.Jobs, [&](size_t Index) {
    if (const SourceFile &Source = Files[Index].Source; !isSupportFile(Source))
      Parsed[Index] = parseMakefile(Source.text());
  });
  std::vector<std::set<size_t>> Related = findRelated(Files);
  std::atomic<bool> UsesSupport = false;
  forEachIndex(Files.size(), Options.Jobs, [&](size_t Index) {
    std::vector<const MakeStatement *> Visible;
    for (size_t Other : Related[Index])
      llvm::append_range(Visible, llvm::make_pointer_range(Parsed[Other]));
    if (translateMakefile(Parsed[Index], Files[Index], MakeProject(Visible),
                          Root, Options))
      UsesSupport = true;
  });
  return UsesSupport;
}

} // namespace hipshift
