//===- AtomicWrite.cpp - Replacing files whole or not at all --------------===//

#include "Support/AtomicWrite.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace hipshift {
namespace fs = llvm::sys::fs;

using Filler = llvm::function_ref<std::error_code(StringRef Temporary)>;

std::string temporaryBeside(StringRef Path) {
  // Expand only the file name: a '%' in the folder's name must stay.
  SmallString<32> Leaf;
  fs::createUniquePath(".hipshift-%%%%%%%%%%%%.tmp", Leaf, false);
  return joinPath(llvm::sys::path::parent_path(Path), Leaf);
}

bool isTemporary(StringRef Path) {
  StringRef Leaf = llvm::sys::path::filename(Path);
  return Leaf.consume_front(".hipshift-") && Leaf.consume_back(".tmp") &&
         Leaf.size() == 12;
}

/// Has \p Fill create a file, and renames that to \p Path.
static Error replaceWith(StringRef Path, Filler Fill) {
  std::string Temporary = temporaryBeside(Path);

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

std::error_code createFile(StringRef Path, StringRef Text, fs::perms Mode) {
  std::error_code Failure;
  llvm::raw_fd_ostream Out(Path, Failure, fs::CD_CreateNew);
  if (Failure)
    return Failure;
  Failure = fs::setPermissions(Path, Mode);
  Out << Text;
  Out.close();
  if (Out.has_error())
    Failure = Out.error();
  Out.clear_error();
  return Failure;
}

Error writeAtomically(StringRef Path, StringRef Text, fs::perms Mode) {
  return replaceWith(Path, [&](StringRef Temporary) {
    return createFile(Temporary, Text, Mode);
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
