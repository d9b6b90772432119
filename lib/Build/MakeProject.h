//===- MakeProject.h - What Makefiles say about their variables -*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_MAKEPROJECT_H
#define HIPSHIFT_BUILD_MAKEPROJECT_H

#include "Build/MakeSyntax.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

/// The commands in \p Text, each as its words. A list of flags is one command.
std::vector<SmallVector<StringRef>> splitMakeCommands(StringRef Text);

/// Whether \p Word is a path to nvcc, or a search such as $(shell which nvcc).
bool isNvccWord(StringRef Word);

/// The variable, if \p Word is one reference and nothing else.
StringRef variableOf(StringRef Word);

/// Whether with-nvcc.mk gives \p Variable the toolkit's folder.
inline bool isSetByStandIn(StringRef Variable) {
  return llvm::is_contained({"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT"}, Variable);
}

struct MakeProject {
  /// The variables that hold nvcc.
  llvm::StringSet<> Compilers;
  /// Those whose value reaches nvcc.
  llvm::StringSet<> NvccVariables;
  /// Those with a name like CUDA_DIR that hold one of the project's folders.
  llvm::StringSet<> OwnFolders;
  /// Those that compile GPU code and are never set, so make's caller must.
  SmallVector<StringRef> UnsetCompilers;
  /// Likewise, those that name the toolkit's folder.
  SmallVector<StringRef> UnsetFolders;
  bool UsesCuda = false;
  bool UsesMpi = false;
  /// Whether a flag names the toolkit's headers.
  bool NamesHeaders = false;
  /// Already translated, so host flags can no longer be told from nvcc's.
  bool IsTranslated = false;

  explicit MakeProject(ArrayRef<const MakeStatement *> Statements);

  bool namesToolkit(StringRef Variable) const;
  bool runsNvcc(ArrayRef<StringRef> Words) const;
  /// Whether \p Word is "-I" and the toolkit's folder of headers.
  bool isHeaderFlag(StringRef Word) const;

private:
  void findUnsetVariables(ArrayRef<const MakeStatement *> Statements);
  void followFlags(StringRef Variable, ArrayRef<StringRef> Words);
  void addNvccVariables(StringRef Text);
};

} // namespace hipshift

#endif // HIPSHIFT_BUILD_MAKEPROJECT_H
