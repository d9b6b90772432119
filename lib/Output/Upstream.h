//===- Upstream.h - Keeping an output tree in step with its input ---------===//
//
// Each file is compared three ways: as the last run made it, as this run makes
// it, and as it is on disk. docs/upstream.md has the table of outcomes.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_OUTPUT_UPSTREAM_H
#define HIPSHIFT_OUTPUT_UPSTREAM_H

#include "Engine/Translation.h"

namespace hipshift {

struct MirrorUpdate {
  /// What could not be read or written.
  std::vector<FileProblem> Failures;
  /// Clashes between upstream and hand edits, which the user must resolve.
  std::vector<FileProblem> Conflicts;
  /// Whether an earlier run had written into the tree.
  bool HadState = false;
  unsigned Written = 0, Merged = 0, Removed = 0;
  /// The files that differ from the translation because of the user.
  unsigned Edited = 0, Deleted = 0;
};

/// Makes \p Directory mirror \p T and hold \p Generated, keeping hand edits.
MirrorUpdate updateMirror(const Translation &T, StringRef Directory,
                          ArrayRef<EmbeddedFile> Generated, unsigned Jobs);

/// The same for the only file of \p T, at \p Path and with its headers beside
/// it.
MirrorUpdate updateFile(const Translation &T, StringRef Path);

/// Whether an earlier run has mirrored a tree in \p Directory.
bool isMirror(StringRef Directory);

/// Prints a one-line summary, except after the first run.
void printUpdate(raw_ostream &Out, StringRef Directory,
                 const MirrorUpdate &Update);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_UPSTREAM_H
