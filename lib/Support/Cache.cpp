//===- Cache.cpp - Results kept on disk between runs ----------------------===//

#include "Support/Cache.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

namespace fs = llvm::sys::fs;

constexpr size_t DigestSize = 32;

static std::string digest(StringRef Bytes) {
  auto [Low, High] = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(High, true, 16) + llvm::utohexstr(Low, true, 16);
}

std::string Cache::defaultFolder() {
  SmallString<128> Home;
  return llvm::sys::path::cache_directory(Home) && !Home.empty()
             ? joinPath(Home, "hipshift/results")
             : "";
}

Cache::Cache(std::string Folder, uint64_t MostBytes)
    : Folder(std::move(Folder)), MostBytes(MostBytes) {
  fs::file_status Own;
  if (fs::status(fs::getMainExecutable(nullptr, nullptr), Own))
    this->Folder.clear();
  Program =
      (Twine(Own.getSize()) + " " + Twine(Own.getUniqueID().getFile()) + " " +
       Twine(Own.getLastModificationTime().time_since_epoch().count()))
          .str();
}

std::string Cache::pathOf(StringRef Key) const {
  // LLVM prunes only the files that have this prefix.
  return joinPath(Folder, "llvmcache-" + digest(Program + digest(Key)));
}

std::optional<std::string> Cache::find(StringRef Key) const {
  if (Folder.empty())
    return std::nullopt;
  std::string Path = pathOf(Key);
  std::string Entry = llvm::expectedToOptional(readFile(Path)).value_or("");
  StringRef Value = StringRef(Entry).substr(DigestSize);
  if (!StringRef(Entry).starts_with(digest(digest(Key) + digest(Value))))
    return std::nullopt;
  return Value.str();
}

void Cache::store(StringRef Key, StringRef Value) {
  // Entries tell of the user's code, so others may not read them.
  if (Folder.empty() || fs::create_directories(Folder, true, fs::owner_all))
    return;
  consumeError(writeFile(pathOf(Key),
                         digest(digest(Key) + digest(Value)) + Value.str()));
  BytesSinceTrim += Value.size() + DigestSize;
  if (BytesSinceTrim > MostBytes / 8)
    trim();
}

void Cache::trim() {
  if (BytesSinceTrim.exchange(0))
    llvm::pruneCache(Folder, {.Interval = std::chrono::seconds(0),
                              .Expiration = std::chrono::days(30),
                              .MaxSizeBytes = MostBytes,
                              .MaxSizeFiles = 50'000});
}

} // namespace hipshift
