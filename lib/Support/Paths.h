//===- Paths.h - Lexical questions about paths ------------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_PATHS_H
#define HIPSHIFT_SUPPORT_PATHS_H

#include "Support/LLVM.h"
#include <string>

namespace hipshift {

/// Absolute, with no "." or ".." and no trailing separator.
std::string absolutePath(const Twine &Path);
std::string joinPath(StringRef Directory, const Twine &Name);

// The functions below take what absolutePath gives.

/// Whether \p Path is \p Directory or lies below it.
bool isWithin(StringRef Path, StringRef Directory);
/// The deepest directory that holds both.
StringRef commonDirectory(StringRef A, StringRef B);
/// The way to \p Path from \p Directory, with ".." where needed.
std::string relativePath(StringRef Path, StringRef Directory);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_PATHS_H
