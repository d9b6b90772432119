//===- FuzzBuild.cpp - Fuzzes the translation of build files --------------===//

#include "Build/BuildFiles.h"
#include "Fuzz.h"

namespace hipshift {

/// The fixes must lie in the file, and not overlap.
static void translateAs(const char *Path, StringRef Text, bool Portable) {
  SourceFile File(Path, Text.str());
  BuildOptions Options{llvm::cantFail(Target::parse("gfx942")), Portable,
                       /*RenameSources=*/!Portable};
  BuildTranslation Result = translateBuildFiles(&File, "/", Options);
  std::vector<Edit> Edits;
  for (const Finding &F : Result.Findings.front())
    if (F.Remedy)
      llvm::append_range(Edits, F.Remedy->Edits);
  sortEdits(Edits);
  unsigned Done = 0;
  for (const Edit &E : Edits) {
    require(Done <= E.Range.Begin && E.Range.Begin <= E.Range.End &&
            E.Range.End <= Text.size());
    Done = E.Range.End;
  }
}

void fuzz(StringRef Text) {
  for (const char *Path : {"/CMakeLists.txt", "/Makefile", "/setup.py"})
    for (bool Portable : {false, true})
      translateAs(Path, Text, Portable);
}

} // namespace hipshift
