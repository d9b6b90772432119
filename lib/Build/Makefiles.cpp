//===- Makefiles.cpp - Translating a tree's Makefiles ---------------------===//

#include "Build/MakeTranslator.h"
#include "Build/Translators.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace hipshift {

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

/// A condition cannot stand in two branches, so each change chooses for itself.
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
  if (Options.Portable)
    fixBothWays(Statements, Syntax, File.Findings);
  else
    fixInPlace(Statements, File.Findings);
  return NeedsSupport || IsSetUp;
}

/// Whether \p File is meant to be included, and \p Other mentions its name.
static bool mayInclude(const SourceFile &Other, const SourceFile &File) {
  StringRef Name = llvm::sys::path::filename(File.path());
  return Name.contains('.') && Other.text().contains(Name);
}

bool translateMakefiles(ArrayRef<BuildFile> Files, StringRef Root,
                        const BuildOptions &Options) {
  std::vector<Makefile> Parsed;
  for (const BuildFile &File : Files)
    Parsed.push_back(isSupportFile(File.Source)
                         ? Makefile()
                         : parseMakefile(File.Source.text()));
  bool UsesSupport = false;
  for (auto [File, Own] : llvm::zip(Files, Parsed)) {
    // Unrelated Makefiles give the same names to different things.
    std::vector<const MakeStatement *> Visible;
    for (auto [Other, Statements] : llvm::zip(Files, Parsed))
      if (&Other == &File || mayInclude(File.Source, Other.Source) ||
          mayInclude(Other.Source, File.Source))
        llvm::append_range(Visible, llvm::make_pointer_range(Statements));
    UsesSupport |=
        translateMakefile(Own, File, MakeProject(Visible), Root, Options);
  }
  return UsesSupport;
}

} // namespace hipshift
