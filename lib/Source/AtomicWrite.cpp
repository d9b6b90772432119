//===- AtomicWrite.cpp - Replacing files whole or not at all --------------===//

#include "Source/AtomicWrite.h"
#include "Source/Paths.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace hipshift {
namespace fs = llvm::sys::fs;

using Filler = llvm::function_ref<std::error_code(StringRef Temporary)>;

/// Has \p Fill create a file, and renames that to \p Path.
static Error replaceWith(StringRef Path, Filler Fill) {
  // Only the leaf is a model: a '%' in the user's folder is no placeholder.
  SmallString<32> Leaf;
  fs::createUniquePath(".hipshift-%%%%%%%%%%%%.tmp", Leaf, false);
  std::string Temporary = joinPath(llvm::sys::path::parent_path(Path), Leaf);

  std::error_code Failure = Fill(Temporary);
  if (!Failure)
    Failure = fs::rename(Temporary, Path);
  if (!Failure)
    return Error::success();
  std::ignore = fs::remove(Temporary);
  return llvm::createStringError("cannot write '" + Path +
                                 "': " + Failure.message());
}

fs::perms defaultFileMode() {
  return fs::perms((fs::all_read | fs::all_write) & ~fs::getUmask());
}

Error writeAtomically(StringRef Path, StringRef Text, fs::perms Mode) {
  return replaceWith(Path, [&](StringRef Temporary) {
    std::error_code Failure;
    llvm::raw_fd_ostream Out(Temporary, Failure, fs::CD_CreateNew);
    if (Failure)
      return Failure;
    Failure = fs::setPermissions(Temporary, Mode);
    Out << Text;
    Out.close();
    if (Out.has_error())
      Failure = Out.error();
    Out.clear_error();
    return Failure;
  });
}

Error copyAtomically(StringRef From, StringRef To) {
  return replaceWith(To, [&](StringRef Temporary) {
    std::error_code Failure;
    std::filesystem::copy_file(From.str(), Temporary.str(), Failure);
    return Failure;
  });
}

Error copyLink(StringRef From, StringRef To) {
  return replaceWith(To, [&](StringRef Temporary) {
    std::error_code Failure;
    std::filesystem::copy_symlink(From.str(), Temporary.str(), Failure);
    return Failure;
  });
}

} // namespace hipshift
