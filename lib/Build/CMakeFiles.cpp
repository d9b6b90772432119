//===- CMakeFiles.cpp - Translating a tree's CMake files ------------------===//

#include "Build/CMakeTranslator.h"
#include "Build/Translators.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {

static constexpr StringLiteral SupportName = "hipshift/hip.cmake";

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
                              const BuildOptions &Options) {
  std::string Lines = llvm::formatv(
      "{0}{1}(\"${{CMAKE_CURRENT_LIST_DIR}/{2}\")\n"
      "{0}{3}(DEFAULT_ARCHITECTURES {4})\n",
      Options.Portable ? "  " : "", spelledLike(Model, "include"), Support,
      spelledLike(Model, "hipshift_setup"), defaultArchitectures(Options));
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

/// Returns whether the file now includes the support file.
static bool translateScript(const CMakeScript &Script, const BuildFile &File,
                            const CMakeProject &Project, StringRef Root,
                            const BuildOptions &Options) {
  reportMalformed(Script, File);
  std::vector<Statement> Statements;
  Statements.reserve(Script.Commands.size());
  for (const CMakeCommand &Command : Script.Commands)
    Statements.push_back(statementOf(Command, File));
  std::vector<Span> Fences = findFences(File.Source);
  std::vector<Span> Ported = findPortedBlocks(Statements);

  Scopes Scope;
  std::optional<size_t> FirstUse;
  bool StartsHip = false;
  for (auto [Index, Command, S] :
       llvm::enumerate(Script.Commands, Statements)) {
    Scope.enter(Command, Index);
    if (isFenced(Fences, S.Lines.Begin))
      continue;
    CMakeTranslator Translator(Command, Project, Options.Portable, S);
    if (!isFenced(Ported, S.Lines.Begin))
      Translator.translate();
    if (Options.RenameSources)
      for (const CMakeArgument &Argument : Command.Arguments)
        S.Changes.renameSources(Argument.Text);
    for (StringRef Package : Translator.packages())
      if (Scope.addPackage(Package))
        S.Prelude += (File.Source.indentationAt(S.Lines.Begin) +
                      spelledLike(Command, "find_package") + "(" + Package +
                      " REQUIRED)\n")
                         .str();
    StartsHip |= Translator.startsHip();
    if (!FirstUse && S.isChanged() &&
        (Translator.startsHip() || Translator.usesSupport()))
      FirstUse = Scope.outermost();
  }

  // Other files inherit the set-up from the one that enables the language.
  bool MustSetUp = StartsHip ||
                   File.Source.path() == joinPath(Root, "CMakeLists.txt") ||
                   (!Project.EnablesCuda && !Project.FindsToolkit);
  bool IsSetUp = File.Source.text().contains(SupportName);
  if (FirstUse && MustSetUp && !IsSetUp) {
    Statements[*FirstUse].Setup =
        setupLines(Script.Commands[*FirstUse],
                   supportPath(File.Source, Root, SupportName), Options);
    IsSetUp = true;
  }

  if (!Options.Portable) {
    fixInPlace(Statements, File.Findings);
  } else if (!Statements.empty()) {
    const CMakeCommand &Model = Script.Commands.front();
    std::string If = spelledLike(Model, "if");
    const Branches Syntax{(If + "(" + PortableOption + ")").str(),
                          (If + "(NOT " + PortableOption + ")").str(),
                          spelledLike(Model, "else") + "()",
                          spelledLike(Model, "endif") + "()", "  "};
    recheckHipForms(
        Statements, Syntax,
        [&](size_t Index, Statement &Reading) {
          CMakeTranslator(Script.Commands[Index], Project, true, Reading)
              .translate();
        },
        File.Findings);
    fixBothWays(Statements, Syntax, File.Findings);
  }
  return IsSetUp;
}

bool translateCMakeFiles(ArrayRef<BuildFile> Files, StringRef Root,
                         const BuildOptions &Options) {
  std::vector<CMakeScript> Scripts;
  for (const BuildFile &File : Files)
    Scripts.push_back(isSupportFile(File.Source)
                          ? CMakeScript()
                          : parseCMake(File.Source.text()));
  CMakeProject Project(Scripts);
  bool UsesSupport = false;
  for (auto [Script, File] : llvm::zip(Scripts, Files))
    UsesSupport |= translateScript(Script, File, Project, Root, Options);
  return UsesSupport;
}

} // namespace hipshift
