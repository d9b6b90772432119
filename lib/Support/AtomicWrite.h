//===- AtomicWrite.h - Replacing files whole or not at all ------*- C++ -*-===//
//
// Each function prepares the new file beside the old one and renames it into
// place, so a reader, or a run that is killed, sees one or the other.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SUPPORT_ATOMICWRITE_H
#define HIPSHIFT_SUPPORT_ATOMICWRITE_H

#include "Support/LLVM.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

/// What a file that we create gets: read and write, less the umask.
llvm::sys::fs::perms defaultFileMode();

/// An unused name in the folder of \p Path.
std::string temporaryBeside(StringRef Path);
/// Whether \p Path has such a name.
bool isTemporary(StringRef Path);
/// Not atomic: this is for a temporary name. It fails if the file exists.
std::error_code createFile(StringRef Path, StringRef Text,
                           llvm::sys::fs::perms Mode);

Error writeAtomically(StringRef Path, StringRef Text,
                      llvm::sys::fs::perms Mode);
/// Keeps the file's mode.
Error copyAtomically(StringRef From, StringRef To);
/// Makes \p To a symbolic link with the same target text as \p From.
Error copyLink(StringRef From, StringRef To);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_ATOMICWRITE_H
