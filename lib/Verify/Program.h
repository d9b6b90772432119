//===- Program.h - The programs that some paths name ------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_PROGRAM_H
#define HIPSHIFT_VERIFY_PROGRAM_H

#include "Source/SourceFile.h"
#include "Verify/Manifest.h"

namespace hipshift {

struct Program {
  /// Its source or manifest, as the user would write it.
  std::string Name;
  /// The absolute path that ".expected" and ".verify.yaml" are added to.
  std::string Stem;
  /// Absolute.
  std::vector<std::string> Sources;
  Manifest Settings;

  StringRef folder() const;
  bool hasSourceIn(Language Lang) const;
  /// Whether it is HIP already, so that there is nothing to translate.
  bool isTranslated() const {
    return hasSourceIn(Language::Hip) && !hasSourceIn(Language::Cuda);
  }
};

/// A manifest that lists sources is a program, and so is each .cu or .hip file
/// that none lists. A manifest without sources goes with the file of its name.
Expected<std::vector<Program>> findPrograms(ArrayRef<std::string> Paths);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_PROGRAM_H
