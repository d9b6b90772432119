//===- Cache.h - Results kept on disk between runs --------------*- C++ -*-===//
//
// An entry is a file that is renamed into place, and carries a checksum. So
// runs may share the folder, and an entry that is damaged or cannot be written
// is only a miss. Threads may share a Cache.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SUPPORT_CACHE_H
#define HIPSHIFT_SUPPORT_CACHE_H

#include "Support/LLVM.h"
#include <atomic>
#include <optional>

namespace hipshift {

class Cache {
public:
  static constexpr uint64_t DefaultBytes = uint64_t(512) << 20;

  /// A folder below $XDG_CACHE_HOME/hipshift, or empty if there is no home.
  static std::string defaultFolder();

  /// With an empty \p Folder, it keeps nothing.
  explicit Cache(std::string Folder, uint64_t MostBytes = DefaultBytes);
  ~Cache() { trim(); }

  /// \p Key is everything that the value depends on, apart from this program.
  std::optional<std::string> find(StringRef Key) const;
  void store(StringRef Key, StringRef Value);
  /// Deletes the entries that were used longest ago, down to the size limit.
  void trim();

private:
  std::string pathOf(StringRef Key) const;

  std::string Folder;
  uint64_t MostBytes;
  /// Tells this build of hipshift from others.
  std::string Program;
  std::atomic<uint64_t> BytesSinceTrim = 0;
};

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_CACHE_H
