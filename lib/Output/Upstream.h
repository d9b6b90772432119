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
  /// Where upstream and the user's work meet, so that a person must choose.
  std::vector<FileProblem> Conflicts;
  /// Whether an earlier run had written into the tree.
  bool HadState = false;
  unsigned Written = 0, Merged = 0, Removed = 0;
  /// The files that differ from the translation because of the user.
  unsigned Edited = 0, Deleted = 0;
};

/// Makes \p Directory mirror \p T and hold \p Generated, but for the user's
/// work.
MirrorUpdate updateMirror(const Translation &T, StringRef Directory,
                          ArrayRef<EmbeddedFile> Generated, unsigned Jobs);

/// Whether an earlier run has mirrored a tree in \p Directory.
bool isMirror(StringRef Directory);

/// One line of what an update did. A first run has nothing to tell.
void printUpdate(raw_ostream &Out, StringRef Directory,
                 const MirrorUpdate &Update);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_UPSTREAM_H
