//===- Fingerprint.h - Telling whether a file has changed -------*- C++ -*-===//
//
// Times and sizes would not survive a copy or a checkout, so contents count.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SUPPORT_FINGERPRINT_H
#define HIPSHIFT_SUPPORT_FINGERPRINT_H

#include "Support/LLVM.h"
#include <string>

namespace hipshift {

struct Fingerprint {
  /// The letters are stored.
  enum class Kind : char {
    Missing = '-',
    File = 'f',
    Link = 'l',
    Folder = 'd',
    Special = '?',
  };

  Kind What = Kind::Missing;
  /// Of a file's bytes or a link's target, in hexadecimal.
  std::string Digest = "-";

  bool operator==(const Fingerprint &) const = default;

  static Fingerprint ofText(StringRef Text);
  /// Follows no link at the end of \p Path, and holds little of it in memory.
  static Expected<Fingerprint> ofPath(StringRef Path);
};

/// What is at \p Path. A link is not followed.
Fingerprint::Kind kindAt(StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_FINGERPRINT_H
