//===- Reconcile.h - What to do about one file of an output tree ----------===//

#ifndef HIPSHIFT_OUTPUT_RECONCILE_H
#define HIPSHIFT_OUTPUT_RECONCILE_H

#include "Output/MirrorFiles.h"

namespace hipshift {

struct Reconciled {
  enum class Outcome { Current, Written, Merged, Edited, Deleted, Foreign };

  Outcome What = Outcome::Current;
  /// The record to store. Absent for a file that hipshift did not write.
  std::optional<Record> Next;
  std::vector<FileProblem> Conflicts;
  /// Whether the user's version of the file names a support header.
  bool MayNeedSupport = false;

  bool isPrepared() const {
    return What == Outcome::Written || What == Outcome::Merged;
  }
};

/// Compares \p File with the \p Last run's record, which may be null, and with
/// what is at \p Path. New contents go to \p Pending, not to Path.
Expected<Reconciled> reconcile(const MirrorFile &File, const Record *Last,
                               StringRef Path, StringRef Pending);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_RECONCILE_H
