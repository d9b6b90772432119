//===- Enclosing.h - Finding a folder by what it holds ----------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_ENCLOSING_H
#define HIPSHIFT_SUPPORT_ENCLOSING_H

#include "Support/LLVM.h"
#include <optional>
#include <string>

namespace hipshift {

/// The nearest folder at or above \p Path in which \p Name exists.
std::optional<std::string> findFolderWith(StringRef Name, StringRef Path);

/// The top of the git work tree that holds \p Path.
inline std::optional<std::string> findWorkTree(StringRef Path) {
  return findFolderWith(".git", Path);
}

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_ENCLOSING_H
