//===- MakeProject.cpp - What Makefiles say about their variables ---------===//

#include "Build/MakeProject.h"
#include "Build/NvccFlags.h"
#include "Build/Rewrite.h"
#include "Build/Toolkit.h"

namespace hipshift {

std::vector<SmallVector<StringRef>> splitMakeCommands(StringRef Text) {
  std::vector<SmallVector<StringRef>> Commands(1);
  for (StringRef Word : splitMakeWords(Text)) {
    // The body of a `define` has a command on each line.
    StringRef Before = textBefore(Word, Text).rtrim(" \t");
    if (Before.consume_back("\n") && !Before.rtrim('\r').ends_with("\\"))
      Commands.emplace_back();
    bool IsOperator = llvm::is_contained({"&&", "||", "|", "then", "do"}, Word);
    bool Ends = Word.consume_back(";") || IsOperator;
    if (!IsOperator && !Word.empty())
      Commands.back().push_back(Word);
    if (Ends)
      Commands.emplace_back();
  }
  llvm::erase_if(Commands, [](ArrayRef<StringRef> C) { return C.empty(); });
  return Commands;
}

static std::optional<MakeReference> soleReference(StringRef Word) {
  if (!Word.starts_with("$"))
    return std::nullopt;
  for (MakeReference &Reference : findMakeReferences(Word))
    if (Reference.Spelling == Word)
      return std::move(Reference);
  return std::nullopt;
}

StringRef variableOf(StringRef Word) {
  std::optional<MakeReference> Reference = soleReference(Word.ltrim("@-+"));
  return Reference && Reference->Arguments.empty() ? Reference->Name : "";
}

bool isNvccWord(StringRef Word) {
  if (!Word.contains("nvcc"))
    return false;
  std::optional<MakeReference> Call = soleReference(Word);
  if (!Call || Call->Arguments.empty())
    return !Word.starts_with("-") && !Word.contains('=') && isNvccPath(Word);
  StringRef Argument = Call->Arguments.front().trim();
  if (Call->Name == "wildcard")
    return isNvccPath(Argument);
  SmallVector<StringRef> Words = splitMakeWords(Argument);
  return Call->Name == "shell" && !Argument.contains('|') &&
         llvm::is_contained(Words, "nvcc") &&
         llvm::is_contained({"which", "where", "command", "type"}, Words[0]);
}

MakeProject::MakeProject(ArrayRef<const MakeStatement *> Statements) {
  for (const MakeStatement *S : Statements)
    if (isToolkitVariable(S->Variable) && !mayBeToolkit(S->Value))
      OwnFolders.insert(S->Variable);
  for (const MakeStatement *S : Statements) {
    IsTranslated |=
        S->Code.contains("hipshift/hip.mk") || S->Code.contains("HIPSHIFT_CC");
    UsesMpi |= S->Code.contains_insensitive("mpic");
    for (StringRef Word : splitMakeWords(S->Value)) {
      NamesHeaders |= isHeaderFlag(Word);
      UsesCuda |= isNvccWord(Word) || Word.starts_with("-lcuda");
    }
  }

  std::vector<std::pair<StringRef, SmallVector<StringRef>>> Commands;
  for (const MakeStatement *S : Statements)
    for (SmallVector<StringRef> &Words : splitMakeCommands(S->Value))
      Commands.emplace_back(S->Variable, std::move(Words));

  Compilers.insert("NVCC");
  findUnsetVariables(Statements);
  Compilers.insert_range(UnsetCompilers);
  UsesCuda |= !UnsetCompilers.empty();
  for (size_t Known = 0; Known != Compilers.size() + NvccVariables.size();) {
    Known = Compilers.size() + NvccVariables.size();
    for (const auto &[Variable, Words] : Commands)
      followFlags(Variable, Words);
    // Alternate directions, so a chain in either order resolves in two rounds.
    std::ranges::reverse(Commands);
    // Make's built-in rules pass these on.
    if (Compilers.contains("CC"))
      NvccVariables.insert("CFLAGS");
    if (Compilers.contains("CXX"))
      NvccVariables.insert("CXXFLAGS");
  }
}

void MakeProject::findUnsetVariables(
    ArrayRef<const MakeStatement *> Statements) {
  llvm::StringSet<> Known = {"HIPSHIFT_CC", "MAKE"};
  for (const MakeStatement *S : Statements)
    Known.insert(S->Variable);
  for (const MakeStatement *S : Statements)
    for (StringRef Name : namesIn(S->Value))
      if (isToolkitVariable(Name) && !isSetByStandIn(Name) &&
          (textBefore(Name, S->Value).ends_with("$(") ||
           textBefore(Name, S->Value).ends_with("${")) &&
          Known.insert(Name).second)
        UnsetFolders.push_back(Name);

  auto IsGpuSource = [](StringRef Word) { return Word.ends_with(".cu"); };
  bool RuleHasGpuSource = false;
  for (const MakeStatement *S : Statements) {
    if (S->What == MakeStatement::Kind::Rule)
      RuleHasGpuSource = llvm::any_of(splitMakeWords(S->Code), IsGpuSource);
    if (S->What != MakeStatement::Kind::Recipe)
      continue;
    for (ArrayRef<StringRef> Words : splitMakeCommands(S->Value)) {
      StringRef Program = variableOf(Words.front());
      // A prefix such as $(EXEC) may well be empty.
      bool IsPrefix =
          Words.size() > 1 &&
          (isNvccWord(Words[1]) || variableOf(Words[1]).ends_with("CC") ||
           variableOf(Words[1]).ends_with("CXX"));
      bool CompilesGpuCode =
          (llvm::is_contained(Words, "-c") ||
           llvm::is_contained(Words, "-o")) &&
          (llvm::any_of(Words, IsGpuSource) ||
           (RuleHasGpuSource && (llvm::is_contained(Words, "$<") ||
                                 llvm::is_contained(Words, "$^"))));
      if (!Program.empty() && !IsPrefix &&
          llvm::all_of(Program, isNameCharacter) &&
          (CompilesGpuCode || Program == "NVCC") &&
          Known.insert(Program).second)
        UnsetCompilers.push_back(Program);
    }
  }
}

bool MakeProject::namesToolkit(StringRef Variable) const {
  return isToolkitVariable(Variable) && !OwnFolders.contains(Variable);
}

bool MakeProject::runsNvcc(ArrayRef<StringRef> Words) const {
  return llvm::any_of(Words, [&](StringRef Word) {
    return isNvccWord(Word.ltrim("@-+")) ||
           Compilers.contains(variableOf(Word));
  });
}

bool MakeProject::isHeaderFlag(StringRef Word) const {
  if (!Word.consume_front("-I"))
    return false;
  Word = Word.trim('"').rtrim('/');
  if (!Word.consume_back("/include"))
    return false;
  return namesToolkit(variableOf(Word)) ||
         (!Word.empty() && findToolkitPath(Word) == Word);
}

void MakeProject::addNvccVariables(StringRef Text) {
  for (const MakeReference &Reference : findMakeReferences(Text)) {
    if (Reference.Arguments.empty())
      NvccVariables.insert(Reference.Name);
    else if (!Reference.Spelling.contains("-X") && Reference.Name != "shell")
      for (StringRef Argument : Reference.Arguments)
        addNvccVariables(Argument);
  }
}

void MakeProject::followFlags(StringRef Variable, ArrayRef<StringRef> Words) {
  bool IsForNvcc = runsNvcc(Words);
  if (!Variable.empty()) {
    if (IsForNvcc)
      Compilers.insert(Variable);
    if (soundsLikeNvcc(Variable) || hasNvccFlag(Words))
      NvccVariables.insert(Variable);
    IsForNvcc |= NvccVariables.contains(Variable);
  }
  for (auto [Index, Word] : llvm::enumerate(Words))
    if (IsForNvcc && !IsTranslated && !Word.starts_with("-X") &&
        !(Index && Words[Index - 1].starts_with("-X")))
      addNvccVariables(Word);
}

} // namespace hipshift
