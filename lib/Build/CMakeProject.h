//===- CMakeProject.h - What a tree's CMake files say together --*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_CMAKEPROJECT_H
#define HIPSHIFT_BUILD_CMAKEPROJECT_H

#include "Build/CMakeSyntax.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

struct CMakeProject {
  /// The variables that the project itself gives a value.
  llvm::StringSet<> Assigned;
  /// Those whose value reaches nvcc.
  llvm::StringSet<> NvccVariables;
  /// Those that are used as a command line, where a list would not do.
  llvm::StringSet<> StringVariables;
  /// Those with a name like CUDA_DIR that hold one of the project's folders.
  llvm::StringSet<> OwnFolders;
  /// Its targets, and in lower case its functions and macros.
  llvm::StringSet<> OwnNames;
  bool EnablesCuda = false;
  bool FindsToolkit = false;
  bool HasFindCudaTargets = false;
  /// Already translated, so host flags can no longer be told from nvcc's.
  bool IsTranslated = false;

  explicit CMakeProject(ArrayRef<CMakeScript> Scripts);

  bool namesToolkit(StringRef Variable) const;

private:
  void read(const CMakeCommand &Command);
  void followFlags(const CMakeCommand &Command);
};

/// Whether \p Command looks for the toolkit as a package.
bool findsToolkit(const CMakeCommand &Command);

/// The argument by which \p Command asks for the language CUDA, if it does.
const CMakeArgument *findCudaLanguage(const CMakeCommand &Command);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_CMAKEPROJECT_H
