//===- Diff.h - Edits as a patch for git apply ------------------*- C++ -*-===//

#ifndef HIPSHIFT_SOURCE_DIFF_H
#define HIPSHIFT_SOURCE_DIFF_H

#include "Source/Edit.h"

namespace hipshift {

/// Prints what the sorted \p Edits do to \p Text, the file at \p Path.
void printDiff(raw_ostream &Out, StringRef Path, StringRef Text,
               ArrayRef<Edit> Edits);

/// The same for a file that moves to \p NewPath, with or without edits.
void printRenameDiff(raw_ostream &Out, StringRef Path, StringRef NewPath,
                     StringRef Text, ArrayRef<Edit> Edits);

/// Prints the creation of a file.
void printNewFileDiff(raw_ostream &Out, StringRef Path, StringRef Text);

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_DIFF_H
