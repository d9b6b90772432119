//===- Output.h - Putting a translation somewhere ---------------*- C++ -*-===//
//
// A file that cannot be written is a problem, and does not stop the others.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_OUTPUT_OUTPUT_H
#define HIPSHIFT_OUTPUT_OUTPUT_H

#include "Engine/Translation.h"

namespace hipshift {

/// Mirrors the tree in a scratch \p Directory. What was not translated is
/// copied. A tree that people work in needs Output/Upstream.h.
std::vector<FileProblem> writeMirror(const Translation &T, StringRef Directory);

/// Writes the only file of \p T to \p Path, with its support headers beside it.
std::vector<FileProblem> writeAs(const Translation &T, StringRef Path);

/// Replaces the files that changed, all or none, and then renames.
std::vector<FileProblem> writeInPlace(const Translation &T);

/// Writes \p Headers below \p Root, all or none. See Headers/Stamp.h.
std::vector<FileProblem> writeSupportHeaders(ArrayRef<EmbeddedFile> Headers,
                                             StringRef Root);

/// Like makeDirectories, but also fails if \p Path exists and is no folder.
Error makeDirectory(StringRef Path);

/// Prints a patch. Its paths start at the git work tree that holds the files,
/// else at the working directory if that holds them, else at their root.
/// The problems are support headers that it cannot bring up to date.
std::vector<FileProblem> printPatch(const Translation &T, raw_ostream &Out);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_OUTPUT_H
