//===- Transaction.cpp - Replacing many files as one ----------------------===//

#include "Source/Transaction.h"
#include "Support/AtomicWrite.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <unistd.h>

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using Replacement = Transaction::Replacement;

// The journal is this line, then each file's path, temporary name and old
// digest. A NUL byte ends every field.
constexpr StringLiteral JournalVersion = "hipshift journal 1\n";

static std::string digestOf(StringRef Text) {
  return llvm::utohexstr(llvm::xxh3_64bits(Text));
}

static std::optional<FileProblem> replace(const Replacement &File) {
  if (!fs::exists(File.Temporary))
    return std::nullopt; // An earlier run has moved it.
  auto Current = llvm::MemoryBuffer::getFile(File.Path);
  if (!Current || digestOf((*Current)->getBuffer()) != File.OldDigest) {
    std::ignore = fs::remove(File.Temporary);
    return FileProblem{
        File.Path,
        "it changed during the translation, and was left as it is; run again"};
  }
  if (std::error_code Failure = fs::rename(File.Temporary, File.Path))
    return FileProblem{File.Path, "cannot replace it: " + Failure.message()};
  return std::nullopt;
}

static std::vector<FileProblem> replaceAll(ArrayRef<Replacement> Files,
                                           StringRef Journal) {
  std::vector<FileProblem> Problems;
  for (const Replacement &File : Files)
    if (std::optional<FileProblem> Problem = replace(File))
      Problems.push_back(std::move(*Problem));
  if (llvm::none_of(Files, [](const Replacement &File) {
        return fs::exists(File.Temporary);
      }))
    std::ignore = fs::remove(Journal);
  return Problems;
}

Transaction::~Transaction() {
  for (const Replacement &File : Staged)
    std::ignore = fs::remove(File.Temporary);
}

Error Transaction::stage(StringRef Path, StringRef Old, StringRef New) {
  std::string Temporary = temporaryBeside(Path);
  Staged.push_back({Path.str(), Temporary, digestOf(Old)});
  fs::file_status Status;
  std::error_code Failure = fs::status(Path, Status);
  if (!Failure)
    Failure = createFile(Temporary, New, Status.permissions());
  if (Failure)
    return llvm::createStringError("cannot write '" + Path +
                                   "': " + Failure.message());
  // Keep the file's owner when running as root. For others this may fail.
  std::ignore = chown(Temporary.c_str(), Status.getUser(), Status.getGroup());
  return Error::success();
}

std::vector<FileProblem> Transaction::commit() {
  if (Staged.empty())
    return {};
  std::string Journal = joinPath(Root, JournalName),
              Text = JournalVersion.str();
  for (const Replacement &File : Staged)
    for (const std::string &Field :
         {relativePath(File.Path, Root), path::filename(File.Temporary).str(),
          File.OldDigest})
      Text.append(Field).push_back('\0');
  if (Error Failure = writeAtomically(Journal, Text, defaultFileMode()))
    return {{Root, toString(std::move(Failure))}};
  return replaceAll(std::exchange(Staged, {}), Journal);
}

std::vector<FileProblem> Transaction::resume(StringRef Root) {
  std::string Journal = joinPath(Root, JournalName);
  if (!fs::is_regular_file(Journal))
    return {};
  auto Buffer = llvm::MemoryBuffer::getFile(Journal);
  StringRef Text = Buffer ? (*Buffer)->getBuffer() : "";
  if (!Text.consume_front(JournalVersion))
    return {{Journal, "this hipshift cannot read it; finish that run with the "
                      "release that began it"}};
  SmallVector<StringRef> Fields;
  Text.split(Fields, '\0');
  std::vector<Replacement> Files;
  for (size_t At = 0; At + 3 < Fields.size(); At += 3) {
    std::string Path = absolutePath(joinPath(Root, Fields[At]));
    if (isTemporary(Fields[At + 1]))
      Files.push_back(
          {Path,
           joinPath(path::parent_path(Path), path::filename(Fields[At + 1])),
           Fields[At + 2].str()});
  }
  return replaceAll(Files, Journal);
}

} // namespace hipshift
