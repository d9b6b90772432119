//===- CMakeFlags.cpp - nvcc's flags and libraries in CMake ---------------===//

#include "Build/CMakeTranslator.h"
#include "Build/NvccFlags.h"

namespace hipshift {

static bool takesFlags(const CMakeCommand &Command) {
  if (Command.isOneOf({"string", "list"}))
    return !assignmentOf(Command).Variable.empty();
  return !Command.isOneOf({"message", "option", "execute_process",
                           "add_custom_command", "add_custom_target",
                           "add_test", "file", "install", "project"});
}

void CMakeTranslator::replaceFlag(const CMakeWord &Word,
                                  SmallVector<std::string, 1> Flags) {
  StringRef Variable = assignmentOf(Command).Variable;
  const CMakeArgument &Argument = *Word.Argument;
  bool IsString = Variable.starts_with("CMAKE_") ||
                  Project.StringVariables.contains(Variable) ||
                  Command.hasArgument("COMPILE_FLAGS");
  bool IsList = Argument.isQuoted() && !IsString &&
                !Argument.Text.contains(' ') &&
                !Argument.Text.contains("SHELL:");
  bool MustStayOne =
      IsString || StringRef(Command.Name).ends_with("properties");
  // CMake drops repeated words of a list, which would part a prefix from its
  // flag. There host-flags.sh adds it.
  if (!IsString && !Argument.Text.contains("SHELL:"))
    llvm::erase(Flags, HostOnlyPrefix);
  std::string Text = llvm::join(Flags, IsList ? ";" : " ");
  if (Flags.size() > 1 && MustStayOne && Argument.Spelling == Word.Text)
    Text = '"' + llvm::join(Flags, IsString ? " " : ";") + '"';
  Changes.replaceStart(Word.Text, Text);
}

void CMakeTranslator::translateFlags() {
  if (!takesFlags(Command))
    return;
  auto [Variable, Values] = assignmentOf(Command);
  bool IsForNvcc =
      Project.NvccVariables.contains(Variable) ||
      StringRef(Command.Name).starts_with("cuda_add_") ||
      (Command.Name == "set_source_files_properties" &&
       (Command.hasArgument("CUDA") || Command.argument(0).ends_with(".cu")));
  std::map<const CMakeArgument *, size_t> WordsLeft;
  std::vector<CMakeWord> Removed;
  for (const CMakeWordRun &Run : splitCMakeWords(
           Variable.empty() ? ArrayRef(Command.Arguments) : Values)) {
    for (const CMakeWord &Word : Run.Words)
      ++WordsLeft[Word.Argument];
    SmallVector<StringRef> Words = Run.texts();
    for (FlagChange &Change : hipshift::translateFlags(
             Words, IsForNvcc || Run.IsForCuda || hasNvccFlag(Words))) {
      if (Change.NeedsNvcc)
        Changes.needNvcc(Change.Level, Words[Change.First], Change.Message);
      else if (Change.Level != Severity::Translated)
        Changes.report(Change.Level, Words[Change.First], Change.Message);
      if (!Change.Replacement)
        continue;
      // Drop -c: CMake adds it, and also passes these flags to the linker.
      llvm::erase(*Change.Replacement, "-c");
      UsesSupport |= Words[Change.First].starts_with("-l");
      ArrayRef Old = ArrayRef(Run.Words).slice(Change.First, Change.Count);
      if (!Change.Replacement->empty())
        replaceFlag(Old.consume_back(), *Change.Replacement);
      llvm::append_range(Removed, Old);
    }
  }

  for (const CMakeWord &Word : Removed)
    --WordsLeft[Word.Argument];
  // Nothing is left to append.
  Result.IsRemoved =
      Command.argument(0) == "APPEND" && !Removed.empty() &&
      llvm::all_of(llvm::make_second_range(WordsLeft), std::logical_not());
  bool CountsArguments = StringRef(Command.Name).ends_with("properties");
  for (const auto &[Text, Argument] : Removed) {
    bool IsEmptied = WordsLeft[Argument] == 0 &&
                     !Argument->Text.contains("$<") &&
                     !Argument->Text.ends_with(">");
    if (!IsEmptied)
      Changes.removeWord(Changes.spanOf(Text));
    else if (CountsArguments)
      Changes.replace(Argument->Spelling, "\"\"");
    else
      remove(*Argument);
  }
}

/// Translates bare library names, such as `cublas`.
void CMakeTranslator::translateLibraryNames() {
  auto [Variable, Values] = assignmentOf(Command);
  if (Command.Name == "link_libraries")
    Values = Command.Arguments;
  else if (Command.Name == "target_link_libraries" &&
           !Command.Arguments.empty())
    Values = ArrayRef(Command.Arguments).drop_front();
  else if (Command.Name == "find_library")
    Values = Values.take_until([](const CMakeArgument &A) {
      return A.Text.starts_with("PATH") || A.Text == "HINTS";
    });
  else if (!Variable.contains_insensitive("lib"))
    return;

  for (const CMakeWordRun &Run : splitCMakeWords(Values))
    for (const auto &[Name, Argument] : Run.Words) {
      const Library *Found = findLibrary(Name);
      if (!Found || Name == "toolkit" || Project.OwnNames.contains(Name) ||
          Name.find_first_of("./:") != StringRef::npos)
        continue;
      UsesSupport = true;
      if (!Found->Advice.empty())
        Changes.report(Severity::Error, Name, Found->unsupportedMessage(Name));
      else if (!Found->Hip.empty())
        Changes.replace(Name, Found->Hip);
      else if (Command.Name == "find_library")
        Changes.report(Severity::Warning, Name,
                       "HIP needs no '" + Name + "'; remove this search");
      else
        Changes.removeWord(
            Changes.spanOf(Argument->Text == Name ? Argument->Spelling : Name));
    }
}

} // namespace hipshift
