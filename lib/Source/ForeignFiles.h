//===- ForeignFiles.h - What lies in a tree and is not its source -*- C++
//-*-===//

#ifndef HIPSHIFT_SOURCE_FOREIGNFILES_H
#define HIPSHIFT_SOURCE_FOREIGNFILES_H

#include "Source/Discovery.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

class ForeignFiles {
public:
  /// Asks git about the folder \p Root, if that lies in a work tree.
  explicit ForeignFiles(StringRef Root);

  /// What the folder at \p Path is, if it is not the project's own.
  Skip kindOfFolder(StringRef Path) const;
  /// Whether the folder has a build folder's name, and no sign of being source.
  bool mayBeBuildFolder(StringRef Path) const;
  /// Whether git ignores this very file or folder.
  bool isIgnored(StringRef Path) const { return Ignored.contains(Path); }

  /// Whether git was needed, and gave no answer.
  bool isUnsure() const { return IsUnsure; }

private:
  bool IsInWorkTree, IsUnsure = false;
  llvm::StringSet<> Ignored;
};

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_FOREIGNFILES_H
