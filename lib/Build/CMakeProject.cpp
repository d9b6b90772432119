//===- CMakeProject.cpp - What a tree's CMake files say together ----------===//

#include "Build/CMakeProject.h"
#include "Build/CMakeWords.h"
#include "Build/NvccFlags.h"
#include "Build/Rewrite.h"
#include "Build/Toolkit.h"

namespace hipshift {

bool findsToolkit(const CMakeCommand &Command) {
  StringRef Package = Command.argument(0);
  bool Finds = Command.isOneOf({"find_package", "find_dependency"}) ||
               (Command.Name == "include" && Package.consume_front("Find"));
  return Finds && (Package == "CUDA" || Package == "CUDAToolkit");
}

const CMakeArgument *findCudaLanguage(const CMakeCommand &Command) {
  if (!Command.isOneOf({"project", "enable_language", "check_language"}) &&
      !assignmentOf(Command).Variable.contains_insensitive("lang"))
    return nullptr;
  for (auto [Index, Argument] : llvm::enumerate(Command.Arguments)) {
    bool IsText = Command.Name == "project" &&
                  (Index == 0 || Command.argument(Index - 1) == "DESCRIPTION");
    if (Argument.Text == "CUDA" && !IsText)
      return &Argument;
  }
  return nullptr;
}

CMakeProject::CMakeProject(ArrayRef<CMakeScript> Scripts) {
  for (const CMakeScript &Script : Scripts)
    for (const CMakeCommand &Command : Script.Commands)
      read(Command);
  for (size_t Known = -1; Known != NvccVariables.size();) {
    Known = NvccVariables.size();
    for (const CMakeScript &Script : Scripts)
      for (const CMakeCommand &Command : Script.Commands)
        followFlags(Command);
  }
}

bool CMakeProject::namesToolkit(StringRef Variable) const {
  return Variable == "CUDAToolkit_TARGET_DIR" ||
         Variable == "CUDAToolkit_LIBRARY_ROOT" ||
         Variable == "CMAKE_CUDA_COMPILER_TOOLKIT_ROOT" ||
         (isToolkitVariable(Variable) && !OwnFolders.contains(Variable));
}

/// The names of the variables that \p Text reads.
static SmallVector<StringRef> variablesIn(StringRef Text) {
  SmallVector<StringRef> Names = namesIn(Text);
  llvm::erase_if(Names, [&](StringRef Name) {
    return !textBefore(Name, Text).ends_with("${");
  });
  return Names;
}

void CMakeProject::read(const CMakeCommand &Command) {
  EnablesCuda |= findCudaLanguage(Command) != nullptr;
  FindsToolkit |= findsToolkit(Command);
  IsTranslated |= Command.Name == "hipshift_setup";
  HasFindCudaTargets |=
      Command.isOneOf({"cuda_add_executable", "cuda_add_library"});
  if (Command.isOneOf({"add_library", "cuda_add_library"}))
    OwnNames.insert(Command.argument(0));
  if (Command.isOneOf({"function", "macro"}))
    OwnNames.insert(Command.argument(0).lower());

  auto [Variable, Values] = assignmentOf(Command);
  if (Variable.empty())
    return;
  Assigned.insert(Variable);
  if (Command.Name == "string")
    StringVariables.insert(Variable);
  if (Command.Name == "set" && !Values.empty() && isToolkitVariable(Variable) &&
      !mayBeToolkit(Values.front().Text))
    OwnFolders.insert(Variable);
  for (const CMakeArgument &Value : Values)
    if (Value.Text.contains(' ') || Variable.starts_with("CMAKE_"))
      StringVariables.insert_range(variablesIn(Value.Text));
}

void CMakeProject::followFlags(const CMakeCommand &Command) {
  auto [Variable, Values] = assignmentOf(Command);
  if (Command.Name == "string" && Command.argument(0) == "REPLACE")
    Variable = Command.argument(3);
  for (const CMakeWordRun &Run : splitCMakeWords(Command.Arguments)) {
    if (!Variable.empty() && !Run.IsForCuda &&
        (soundsLikeNvcc(Variable) || hasNvccFlag(Run.texts())))
      NvccVariables.insert(Variable);
    if (IsTranslated || (!Run.IsForCuda && !NvccVariables.contains(Variable)))
      continue;
    StringRef Previous;
    for (StringRef Word : Run.texts()) {
      if (!Previous.starts_with("-X") && !Word.starts_with("-X"))
        for (StringRef Name : variablesIn(Word))
          if (!Name.starts_with("CMAKE_"))
            NvccVariables.insert(Name);
      Previous = Word;
    }
  }
}

} // namespace hipshift
