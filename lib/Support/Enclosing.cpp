//===- Enclosing.cpp - Finding a folder by what it holds ------------------===//

#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {

std::optional<std::string> findFolderWith(StringRef Name, StringRef Path) {
  const std::string Start = absolutePath(Path);
  for (StringRef Folder = Start; !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder))
    if (llvm::sys::fs::exists(joinPath(Folder, Name)))
      return Folder.str();
  return std::nullopt;
}

} // namespace hipshift
