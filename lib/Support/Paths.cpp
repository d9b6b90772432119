//===- Paths.cpp - Lexical questions about paths --------------------------===//

#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace path = llvm::sys::path;

std::string absolutePath(const Twine &Path) {
  SmallString<256> Result;
  Path.toVector(Result);
  // Without a working directory the path stays relative, and opening it fails.
  std::ignore = llvm::sys::fs::make_absolute(Result);
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

std::string joinPath(StringRef Directory, const Twine &Name) {
  SmallString<256> Result(Directory);
  path::append(Result, Name);
  return std::string(Result);
}

bool isWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef commonDirectory(StringRef A, StringRef B) {
  while (!isWithin(B, A) && path::has_parent_path(A))
    A = path::parent_path(A);
  return A;
}

std::string relativePath(StringRef Path, StringRef Directory) {
  StringRef Common = commonDirectory(Directory, Path);
  std::string Result;
  for (; Directory.size() > Common.size();
       Directory = path::parent_path(Directory))
    Result += "../";
  return Result + Path.drop_front(Common.size()).ltrim('/').str();
}

} // namespace hipshift
