//===- Fingerprint.cpp - Telling whether a file has changed ---------------===//

#include "Support/Fingerprint.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>

namespace hipshift {

namespace fs = llvm::sys::fs;
using Kind = Fingerprint::Kind;

/// Changing this invalidates every stored digest.
static constexpr size_t BlockSize = 64 * 1024;

static std::string hash(StringRef Bytes) {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16);
}

static void addBlock(std::string &Digest, StringRef Block) {
  Digest = hash(Digest + hash(Block));
}

Fingerprint Fingerprint::ofText(StringRef Text) {
  Fingerprint Result{Kind::File};
  for (size_t At = 0; At <= Text.size(); At += BlockSize)
    addBlock(Result.Digest, Text.substr(At, BlockSize));
  return Result;
}

static Expected<Fingerprint> ofFile(StringRef Path) {
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  llvm::scope_exit Close([&] { std::ignore = fs::closeFile(*File); });

  Fingerprint Result{Kind::File};
  std::array<char, BlockSize> Block;
  for (size_t Filled = 0;;) {
    Expected<size_t> Count = fs::readNativeFile(
        *File, llvm::MutableArrayRef(Block).drop_front(Filled));
    if (!Count)
      return Count.takeError();
    Filled += *Count;
    if (*Count == 0 || Filled == BlockSize)
      addBlock(Result.Digest, {Block.data(), std::exchange(Filled, 0)});
    if (*Count == 0)
      return Result;
  }
}

Kind kindAt(StringRef Path) {
  fs::file_status Status;
  if (std::error_code Failure = fs::status(Path, Status, /*follow=*/false))
    return Failure == std::errc::no_such_file_or_directory ||
                   Failure == std::errc::not_a_directory
               ? Kind::Missing
               : Kind::Special;
  if (fs::is_regular_file(Status))
    return Kind::File;
  if (fs::is_symlink_file(Status))
    return Kind::Link;
  return fs::is_directory(Status) ? Kind::Folder : Kind::Special;
}

Expected<Fingerprint> Fingerprint::ofPath(StringRef Path) {
  Kind What = kindAt(Path);
  if (What == Kind::File)
    return ofFile(Path);
  if (What != Kind::Link)
    return Fingerprint{What};
  std::error_code Failure;
  std::filesystem::path Target =
      std::filesystem::read_symlink(Path.str(), Failure);
  if (Failure)
    return llvm::errorCodeToError(Failure);
  return Fingerprint{What, hash(Target.native())};
}

} // namespace hipshift
