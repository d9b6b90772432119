//===- MirrorState.h - What earlier runs wrote into an output tree --------===//
//
// The folder .hipshift in the tree holds
//
//   state     a record for each file, by its path in the tree
//   lock      held for the whole of a run
//   pending/  during a run: the new files, and the state that goes with them
//
// Files move from pending/ into the tree only once that state is complete. So
// after a kill, a file that is still there has the old record, and any other
// the new one, whatever was edited since.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_OUTPUT_MIRRORSTATE_H
#define HIPSHIFT_OUTPUT_MIRRORSTATE_H

#include "Source/Discovery.h"
#include "Support/Fingerprint.h"
#include <map>

namespace hipshift {

/// A file as it came from upstream, translated but with no hand edits.
struct Record {
  Fingerprint Content;
  bool IsExecutable = false;
  /// Upstream has removed it, and the user has been told that their edits stay.
  bool IsOrphan = false;
  size_t TextSize = 0;
  /// Empty if the file cannot be merged.
  std::string CompressedText;

  bool operator==(const Record &) const = default;
  void keepText(StringRef Text);
  std::optional<std::string> text() const;
};

using Records = std::map<std::string, Record, std::less<>>;

class MirrorState {
public:
  /// Locks \p Tree, and recovers the state that a killed run left.
  static Expected<std::unique_ptr<MirrorState>> open(StringRef Tree);
  /// The records in \p Tree, without a lock. None if they cannot be read.
  static Records peek(StringRef Tree);
  static constexpr StringLiteral FolderName = ".hipshift";

  MirrorState(const MirrorState &) = delete;
  ~MirrorState();

  const Records &records() const { return Current; }
  /// Where to prepare the new contents of the file \p Name.
  std::string pendingPath(StringRef Name) const;
  /// Moves the files \p Prepared into the tree, and stores \p Next. A file that
  /// cannot be moved is added to \p Unwritten and keeps its record.
  Error commit(Records Next, ArrayRef<StringRef> Prepared,
               std::vector<FileProblem> &Unwritten);

private:
  explicit MirrorState(StringRef Tree);
  Error lock();
  Error recover();
  Error finish(Records Next, bool MovedAll);

  std::string Tree, Folder, Pending;
  int Lock = -1;
  Records Current;
};

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_MIRRORSTATE_H
