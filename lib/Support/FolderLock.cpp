//===- FolderLock.cpp - Keeping runs on one tree apart --------------------===//

#include "Support/FolderLock.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace hipshift {

FolderLock::FolderLock(StringRef Folder,
                       llvm::function_ref<void(StringRef)> OnWait) {
  SmallString<256> Real;
  if (llvm::sys::fs::real_path(Folder, Real))
    return;
  SmallVector<StringRef> Upwards;
  for (StringRef Each = Real; !Each.empty();
       Each = llvm::sys::path::parent_path(Each))
    Upwards.push_back(Each);

  // Locking from the top down prevents deadlock. On a file system without
  // locks, runs do not wait, but every write is still atomic.
  for (StringRef Each : llvm::reverse(Upwards)) {
    int Descriptor =
        open(Each.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (Descriptor < 0)
      continue;
    Descriptors.push_back(Descriptor);
    int Kind = Each == Real ? LOCK_EX : LOCK_SH;
    if (flock(Descriptor, Kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      OnWait(Each);
      flock(Descriptor, Kind);
    }
  }
}

FolderLock::~FolderLock() {
  for (int Descriptor : Descriptors)
    close(Descriptor);
}

} // namespace hipshift
