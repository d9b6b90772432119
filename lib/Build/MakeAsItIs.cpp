//===- MakeAsItIs.cpp - Makefiles that keep nvcc's command line -----------===//

#include "Build/MakeTranslator.h"
#include "Build/Toolkit.h"

namespace hipshift {

static constexpr StringLiteral StandIn = "$(HIPSHIFT_CUDA)";

/// Whether a command asks after the program nvcc, and does not just run it.
static bool probesNvcc(ArrayRef<StringRef> Words, const MakeProject &Project) {
  return Project.runsNvcc(Words) && llvm::any_of(Words, [](StringRef Word) {
           return llvm::is_contained({"which", "command", "type", "test", "[",
                                      "realpath", "readlink", "basename"},
                                     Word.ltrim("@-+"));
         });
}

/// Whether \p Text uses nvcc or the toolkit in a way that no edit follows.
static bool leansOnToolkit(StringRef Text, const MakeProject &Project) {
  for (ArrayRef<StringRef> Words : splitMakeCommands(Text)) {
    if (llvm::is_contained({"echo", "printf"}, Words.front().ltrim("@-+")))
      continue;
    if (probesNvcc(Words, Project))
      return true;
    for (StringRef Word : Words)
      if (Word == "cudart" || Word.ends_with("/cuda.h") ||
          Word.ends_with("/cuda_runtime.h") || Word.starts_with("-lcu$") ||
          (Word.contains("=") && isNvccPath(Word.split('=').second)))
        return true;
  }
  for (const MakeReference &Call : findMakeReferences(Text)) {
    if (isNvccWord(Call.Spelling) ||
        llvm::is_contained({"info", "warning", "error"}, Call.Name))
      continue;
    bool TakesFiles = llvm::is_contained(
        {"wildcard", "realpath", "abspath", "notdir", "findstring"}, Call.Name);
    for (StringRef Argument : Call.Arguments)
      if ((TakesFiles && Project.runsNvcc(splitMakeWords(Argument))) ||
          leansOnToolkit(Argument, Project))
        return true;
  }
  return false;
}

bool mustRunAsItIs(const MakeStatement &Source, const MakeProject &Project) {
  StringRef Text = Source.Value;
  // Clang's OpenMP needs another runtime than a link by GCC would add.
  return (Project.UsesCuda && Text.contains("-fopenmp")) ||
         (Project.UsesMpi && Text.contains("ccbin")) ||
         llvm::any_of(splitMakeWords(Text),
                      [&](StringRef Word) {
                        return llvm::is_contained(Project.UnsetCompilers,
                                                  variableOf(Word));
                      }) ||
         leansOnToolkit(Text, Project);
}

void leadToStandIn(const MakeStatement &Source, const MakeProject &Project,
                   bool IsPortable, Rewrite &Changes) {
  if (Source.Code.contains(StandIn))
    return;
  auto Replace = [&](StringRef Old, const Twine &Suffix) {
    if (!IsPortable)
      Changes.replace(Old, StandIn + Suffix);
    else if (Suffix.isTriviallyEmpty())
      Changes.replace(Old, "$(or " + StandIn + "," + Old + ")");
    else
      Changes.replace(Old, "$(if " + StandIn + ",nvcc," + Old + ")");
  };
  if (Source.Operator == "?=" && isSetByStandIn(Source.Variable))
    return;
  if (Project.namesToolkit(Source.Variable) && Source.Value.starts_with("/"))
    return Replace(Source.Value, Twine());
  for (StringRef Path : findToolkitPaths(Source.Value))
    Replace(Path, Twine());
  for (StringRef Word : splitMakeWords(Source.Value)) {
    StringRef Folder = Word = Word.ltrim("@-+");
    if (isNvccWord(Word) && Folder.consume_back("/nvcc") &&
        !(Folder.consume_back("/bin") &&
          Project.namesToolkit(variableOf(Folder))))
      Replace(Word, "/bin/nvcc");
  }
}

} // namespace hipshift
