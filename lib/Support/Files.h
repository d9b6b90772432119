//===- Files.h - File operations whose errors name the file -----*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_FILES_H
#define HIPSHIFT_SUPPORT_FILES_H

#include "Support/LLVM.h"
#include <string>

namespace hipshift {

Expected<std::string> readFile(StringRef Path);
Error makeDirectories(StringRef Path);
/// Writes atomically, making the folder if need be.
Error writeFile(StringRef Path, StringRef Text);
/// Copies a file, or a folder with its contents. Links are followed.
Error copyTree(StringRef From, StringRef To);

/// \p Path made absolute, as seen from \p Folder.
std::string resolvePath(StringRef Folder, StringRef Path);
/// Whether \p Path, joined to a folder, names something below that folder.
bool staysBelow(StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_FILES_H
