//===- CMakeFiles.cpp - Translating a tree's CMake files ------------------===//

#include "Build/CMakeTranslator.h"
#include "Build/Translators.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {

static constexpr StringLiteral SupportName = "hipshift/hip.cmake";
static constexpr StringLiteral HipSetup = "hipshift_setup";
static constexpr StringLiteral StandInSetup = "hipshift_replace_nvcc";

static Statement statementOf(const CMakeCommand &Command,
                             const BuildFile &File) {
  using enum Statement::Role;
  Statement::Role What = Command.Name == "if"                  ? If
                         : Command.isOneOf({"elseif", "else"}) ? Else
                         : Command.Name == "endif"             ? EndIf
                                                               : Plain;
  return {What, spanIn(File.Source, Command.Lines),
          Command.isOneOf({"if", "elseif"}) ? Command.Spelling : "",
          Rewrite(File.Source, BuildCMake, File.Findings)};
}

static std::string setupLines(const CMakeCommand &Model, StringRef Support,
                              StringRef Macro, const BuildOptions &Options) {
  std::string Lines = llvm::formatv(
      "{0}{1}(\"${{CMAKE_CURRENT_LIST_DIR}/{2}\")\n"
      "{0}{3}(DEFAULT_ARCHITECTURES {4})\n",
      Options.Portable ? "  " : "", spelledLike(Model, "include"), Support,
      spelledLike(Model, Macro), defaultArchitectures(Options));
  if (!Options.Portable)
    return Lines;
  return llvm::formatv("{0}({1} \"Build for AMD GPUs, with HIP\" OFF)\n"
                       "{2}({1})\n{3}{4}()\n",
                       spelledLike(Model, "option"), PortableOption,
                       spelledLike(Model, "if"), Lines,
                       spelledLike(Model, "endif"));
}

namespace {

/// Tracks which packages have been found in the blocks around a command.
class Scopes {
public:
  void enter(const CMakeCommand &Command, size_t Index) {
    if (Found.size() == 1)
      Outermost = Index;
    if (Command.isOneOf({"else", "elseif"}))
      Found.back().clear();
    else if (Command.isOneOf(
                 {"if", "foreach", "while", "function", "macro", "block"}))
      Found.emplace_back();
    else if (StringRef(Command.Name).starts_with("end") && Found.size() > 1)
      Found.pop_back();
    else if (Command.Name == "find_package")
      addPackage(Command.argument(0));
  }

  /// Returns false if the package has been found already.
  bool addPackage(StringRef Name) {
    for (ArrayRef<StringRef> Packages : Found)
      if (llvm::is_contained(Packages, Name))
        return false;
    Found.back().push_back(Name);
    return true;
  }

  /// The index of the top-level command that is, or encloses, the current one.
  size_t outermost() const { return Outermost; }

private:
  std::vector<SmallVector<StringRef>> Found{1};
  size_t Outermost = 0;
};

} // namespace

static void reportMalformed(const CMakeScript &Script, const BuildFile &File) {
  if (Script.Malformed.contains_insensitive("cuda") ||
      Script.Malformed.contains("nvcc"))
    Rewrite(File.Source, BuildCMake, File.Findings)
        .report(Severity::Error, Script.Malformed.take_front(1),
                "this is not a CMake command, so the rest of the file is not "
                "translated; mend it and translate again");
}

namespace {

/// One file on its way: first read for a HIP build, then fixed in one of the
/// two ways.
class ScriptTranslation {
public:
  ScriptTranslation(const CMakeScript &Script, const BuildFile &File,
                    const CMakeProject &Project, StringRef Root,
                    const BuildOptions &Options);

  bool needsNvcc() const {
    return llvm::any_of(Statements, std::mem_fn(&Statement::NeedsNvcc));
  }
  // Each returns whether the file now includes the support file.
  bool rewrite();
  bool keepAsItIs();

private:
  bool isOurs(const Statement &S) const {
    return !isFenced(Fences, S.Lines.Begin) && !isFenced(Ported, S.Lines.Begin);
  }
  bool setUp(StringRef Macro);
  Branches portableSyntax() const;

  ArrayRef<CMakeCommand> Commands;
  const BuildFile &File;
  const CMakeProject &Project;
  StringRef Root;
  const BuildOptions &Options;
  std::vector<Statement> Statements;
  std::vector<Span> Fences, Ported;
  /// For each command, the top-level one that is it or encloses it.
  std::vector<size_t> Outermost;
  std::optional<size_t> FirstUse;
  bool MustSetUp;
};

} // namespace

ScriptTranslation::ScriptTranslation(const CMakeScript &Script,
                                     const BuildFile &File,
                                     const CMakeProject &Project,
                                     StringRef Root,
                                     const BuildOptions &Options)
    : Commands(Script.Commands), File(File), Project(Project), Root(Root),
      Options(Options), Fences(findFences(File.Source)),
      // Other files inherit the set-up from the one that enables the language.
      MustSetUp(File.Source.path() == joinPath(Root, "CMakeLists.txt") ||
                (!Project.EnablesCuda && !Project.FindsToolkit)) {
  reportMalformed(Script, File);
  Statements.reserve(Commands.size());
  for (const CMakeCommand &Command : Commands)
    Statements.push_back(statementOf(Command, File));
  Ported = findPortedBlocks(Statements);

  // A portable tree whose statements stand twice goes on like that.
  const bool KeepsBothForms =
      Options.Portable && (Project.IsTranslated || Options.RenameSources);
  Scopes Scope;
  for (auto [Index, Command, S] : llvm::enumerate(Commands, Statements)) {
    Scope.enter(Command, Index);
    Outermost.push_back(Scope.outermost());
    if (!isOurs(S))
      continue;
    CMakeTranslator Translator(Command, Project, KeepsBothForms, S);
    Translator.translate();
    S.NeedsNvcc = S.Changes.needsNvcc() || Translator.mustRunAsItIs();
    for (StringRef Package : Translator.packages())
      if (Scope.addPackage(Package))
        S.Prelude += (File.Source.indentationAt(S.Lines.Begin) +
                      spelledLike(Command, "find_package") + "(" + Package +
                      " REQUIRED)\n")
                         .str();
    MustSetUp |= Translator.startsHip();
    if (!FirstUse && S.isChanged() &&
        (Translator.startsHip() || Translator.usesSupport()))
      FirstUse = Scope.outermost();
  }
}

bool ScriptTranslation::setUp(StringRef Macro) {
  if (File.Source.text().contains(SupportName))
    return true;
  if (!FirstUse || !MustSetUp)
    return false;
  Statements[*FirstUse].Setup =
      setupLines(Commands[*FirstUse],
                 supportPath(File.Source, Root, SupportName), Macro, Options);
  return true;
}

Branches ScriptTranslation::portableSyntax() const {
  const CMakeCommand &Model = Commands.front();
  std::string If = spelledLike(Model, "if");
  return {(If + "(" + PortableOption + ")").str(),
          (If + "(NOT " + PortableOption + ")").str(),
          spelledLike(Model, "else") + "()", spelledLike(Model, "endif") + "()",
          "  "};
}

bool ScriptTranslation::rewrite() {
  for (auto [Command, S] : llvm::zip(Commands, Statements))
    if (Options.RenameSources && !isFenced(Fences, S.Lines.Begin))
      for (const CMakeArgument &Argument : Command.Arguments)
        S.Changes.renameSources(Argument.Text);
  bool IsSetUp = setUp(HipSetup);
  if (!Options.Portable || Commands.empty()) {
    fixInPlace(Statements, File.Findings);
    return IsSetUp;
  }
  recheckHipForms(
      Statements, portableSyntax(),
      [&](size_t Index, Statement &Reading) {
        CMakeTranslator(Commands[Index], Project, true, Reading).translate();
      },
      File.Findings);
  fixBothWays(Statements, portableSyntax(), File.Findings);
  return IsSetUp;
}

bool ScriptTranslation::keepAsItIs() {
  for (auto [Command, S, Top] : llvm::zip(Commands, Statements, Outermost)) {
    if (!isOurs(S))
      continue;
    S.keepOriginal();
    CMakeTranslator(Command, Project, Options.Portable, S).leadToStandIn();
    // It may look for nvcc before any language is enabled.
    if (S.isChanged() ||
        (S.NeedsNvcc && Command.isOneOf({"execute_process", "find_program"})))
      FirstUse = std::min(FirstUse.value_or(Top), Top);
    MustSetUp |= S.isChanged() && Command.Name == "set";
  }
  bool IsSetUp = setUp(StandInSetup);
  if (Options.Portable && !Commands.empty())
    fixBothWays(Statements, portableSyntax(), File.Findings);
  else
    fixInPlace(Statements, File.Findings);
  return IsSetUp;
}

BuildRoute translateCMakeFiles(ArrayRef<BuildFile> Files, StringRef Root,
                               const BuildOptions &Options) {
  std::vector<CMakeScript> Scripts;
  for (const BuildFile &File : Files)
    Scripts.push_back(isSupportFile(File.Source)
                          ? CMakeScript()
                          : parseCMake(File.Source.text()));
  CMakeProject Project(Scripts);
  std::vector<ScriptTranslation> Read;
  Read.reserve(Files.size());
  for (auto [Script, File] : llvm::zip(Scripts, Files))
    Read.emplace_back(Script, File, Project, Root, Options);

  // CMake's CUDA language does not know the suffix .hip.
  const BuildRoute Route = chooseRoute(
      Files, HipSetup, StandInSetup,
      !Options.RenameSources &&
          (Options.Portable || Options.HostSourcesNeedHip ||
           llvm::any_of(Read, std::mem_fn(&ScriptTranslation::needsNvcc))));
  bool UsesSupport = false;
  for (ScriptTranslation &File : Read)
    UsesSupport |=
        Route == BuildRoute::AsItIs ? File.keepAsItIs() : File.rewrite();
  return UsesSupport ? Route : BuildRoute::None;
}

} // namespace hipshift
