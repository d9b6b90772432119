//===- FolderLock.h - Keeping runs on one tree apart ------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_FOLDERLOCK_H
#define HIPSHIFT_SUPPORT_FOLDERLOCK_H

#include "Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift {

/// Makes other runs wait that lock the same folder, or one above or below it.
/// It leaves nothing on disk.
class FolderLock {
public:
  /// \p Folder is absolute. \p OnWait is told of each folder that is busy.
  FolderLock(StringRef Folder, llvm::function_ref<void(StringRef)> OnWait);
  FolderLock(const FolderLock &) = delete;
  ~FolderLock();

private:
  SmallVector<int> Descriptors;
};

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_FOLDERLOCK_H
