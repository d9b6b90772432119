//===- Backups.h - hipify-perl's .prehip files ------------------*- C++ -*-===//
//
// FILE.prehip is the CUDA original: a later run translates it again, and its
// result replaces FILE. Whatever else FILE held by then is kept as
// FILE.posthip.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_OUTPUT_BACKUPS_H
#define HIPSHIFT_OUTPUT_BACKUPS_H

#include "Support/LLVM.h"

namespace hipshift {

/// Backs up the file at \p Path, or puts its backup in its place. Returns where
/// the text that this displaced now is, or "" if it displaced none.
Expected<std::string> startFromOriginal(StringRef Path);

/// Removes \p Displaced if it equals \p Path. Returns whether it did.
bool dropIfRestored(StringRef Displaced, StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_BACKUPS_H
