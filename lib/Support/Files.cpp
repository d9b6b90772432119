//===- Files.cpp - File operations whose errors name the file -------------===//

#include "Support/Files.h"
#include "Support/AtomicWrite.h"
#include "Support/Paths.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

Expected<std::string> readFile(StringRef Path) {
  if (fs::exists(Path) && !fs::is_regular_file(Path))
    return llvm::createStringError("'" + Path + "' is not a regular file");
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error makeDirectories(StringRef Path) {
  if (std::error_code Problem = fs::create_directories(Path, true, fs::all_all))
    return llvm::createFileError(Path, Problem);
  return Error::success();
}

Error writeFile(StringRef Path, StringRef Text) {
  if (Error Problem = makeDirectories(path::parent_path(absolutePath(Path))))
    return Problem;
  return writeAtomically(Path, Text, defaultFileMode());
}

Error copyTree(StringRef From, StringRef To) {
  if (!fs::is_directory(From)) {
    if (Error Problem = makeDirectories(path::parent_path(To)))
      return Problem;
    return copyAtomically(From, To);
  }
  if (Error Problem = makeDirectories(To))
    return Problem;
  std::error_code Code;
  for (fs::directory_iterator Entry(From, Code), End; !Code && Entry != End;
       Entry.increment(Code))
    if (Error Problem = copyTree(Entry->path(),
                                 joinPath(To, path::filename(Entry->path()))))
      return Problem;
  return Code ? llvm::createFileError(From, Code) : Error::success();
}

std::string resolvePath(StringRef Folder, StringRef Path) {
  return absolutePath(path::is_absolute(Path) ? Path.str()
                                              : joinPath(Folder, Path));
}

bool staysBelow(StringRef Path) {
  return !path::remove_leading_dotslash(Path).empty() && Path != "." &&
         path::is_relative(Path) &&
         std::find(path::begin(Path), path::end(Path), "..") == path::end(Path);
}

} // namespace hipshift
