//===- ReleasedFile.h - A support file of an earlier release ----*- C++ -*-===//
//
// A three-way merge only compares the lines of its base, and prints none that
// both other texts lack. So a digest of each line serves as well as the text.
// tools/record-release writes them into Releases/.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_HEADERS_RELEASEDFILE_H
#define HIPSHIFT_HEADERS_RELEASEDFILE_H

#include "Support/LLVM.h"
#include <optional>
#include <string>
#include <vector>

namespace hipshift {

/// All texts here have lines that end in "\n".
class ReleasedFile {
public:
  static std::vector<ReleasedFile> versionsOf(StringRef Name);

  /// Of the whole text, as in a stamp.
  StringRef digest() const { return Digest; }

  /// Whether \p Text holds most of this file's lines.
  bool resembles(StringRef Text) const;

  /// Applies to \p Edited what changed from this file to \p Newer. Nothing if
  /// the two conflict.
  std::optional<std::string> merge(StringRef Edited, StringRef Newer) const;

private:
  StringRef Digest;
  SmallVector<StringRef, 0> LineDigests;
};

} // namespace hipshift

#endif // HIPSHIFT_HEADERS_RELEASEDFILE_H
