//===- BuildFiles.cpp - Translating a tree's build files ------------------===//

#include "Build/BuildFiles.h"
#include "llvm/Support/Path.h"

namespace hipshift {

bool isBuildFile(StringRef Path) {
  StringRef Name = llvm::sys::path::filename(Path);
  return Name == "CMakeLists.txt" || Name.ends_with(".cmake") ||
         Name == "Makefile" || Name.ends_with(".mk") || Name == "setup.py";
}

ArrayRef<const Rule *> buildRules() { return {}; }

BuildTranslation translateBuildFiles(ArrayRef<const SourceFile *> Files,
                                     StringRef, const BuildOptions &) {
  return {std::vector<std::vector<Finding>>(Files.size()), {}};
}

} // namespace hipshift
