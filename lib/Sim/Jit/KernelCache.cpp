//===- KernelCache.cpp - Object code, kept between runs -------------------===//
//
// An entry is the hash of an object file, and then that file.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/KernelCache.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace hipshift::sim {

constexpr size_t HashBytes = 16;

static std::string defaultFolder() {
  SmallString<128> Path;
  if (!sys::path::cache_directory(Path))
    return {};
  sys::path::append(Path, "hipshift", "kernels");
  return std::string(Path);
}

KernelCache::KernelCache()
    : Folder(sys::Process::GetEnv("HIPSHIFT_SIM_CACHE")
                 .value_or(defaultFolder())) {}

std::string KernelCache::keyOf(StringRef Inputs) {
  return toHex(BLAKE3::hash<HashBytes>(arrayRefFromStringRef(Inputs)));
}

std::string KernelCache::pathOf(const Twine &Key) const {
  // pruneCache removes only files with this prefix.
  return (Folder + "/llvmcache-" + Key).str();
}

std::optional<std::string> KernelCache::find(const Twine &Key) const {
  if (Folder.empty())
    return std::nullopt;
  auto File = MemoryBuffer::getFileAsStream(pathOf(Key));
  if (!File)
    return std::nullopt;
  StringRef Entry = (*File)->getBuffer(), Object = Entry.substr(2 * HashBytes);
  if (!Entry.starts_with(keyOf(Object)))
    return std::nullopt;
  return Object.str();
}

void KernelCache::store(const Twine &Key, StringRef Object) const {
  if (Folder.empty() ||
      sys::fs::create_directories(Folder, true, sys::fs::owner_all))
    return;
  // Not writeToOutput, which would install handlers for the program's signals.
  std::string Path = pathOf(Key);
  SmallString<128> Draft;
  int Descriptor;
  if (sys::fs::createUniqueFile(Path + "-%%%%%%%%", Descriptor, Draft))
    return;
  raw_fd_ostream Stream(Descriptor, /*shouldClose=*/true);
  Stream << keyOf(Object) << Object;
  Stream.close();
  if (Stream.has_error() || sys::fs::rename(Draft, Path))
    consumeError(errorCodeToError(sys::fs::remove(Draft)));
  Stream.clear_error();
  pruneCache(Folder, {.Expiration = std::chrono::days(30),
                      .MaxSizeBytes = 512 << 20,
                      .MaxSizeFiles = 50'000});
}

} // namespace hipshift::sim
