//===- KernelCache.h - Object code, kept between runs -----------*- C++ -*-===//
//
// Processes may share the folder. One that is missing, damaged or cannot be
// written only costs time.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_KERNELCACHE_H
#define HIPSHIFT_SIM_JIT_KERNELCACHE_H

#include "Sim/Device/Stop.h"
#include <optional>
#include <string>

namespace hipshift::sim {

class KernelCache {
public:
  /// Uses $HIPSHIFT_SIM_CACHE, where empty means no cache, or else
  /// hipshift/kernels in the user's folder for caches.
  KernelCache();

  /// A short name for all that goes into an object.
  static std::string keyOf(StringRef Inputs);

  std::optional<std::string> find(const Twine &Key) const;
  void store(const Twine &Key, StringRef Object) const;

private:
  std::string pathOf(const Twine &Key) const;

  std::string Folder;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_KERNELCACHE_H
