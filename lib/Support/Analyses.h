//===- Analyses.h - Results that are computed once --------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_ANALYSES_H
#define HIPSHIFT_SUPPORT_ANALYSES_H

#include "llvm/ADT/DenseMap.h"
#include <memory>
#include <mutex>

namespace hipshift {

/// Holds at most one object of each type. Threads may share it.
class Analyses {
public:
  /// The first call makes the object from \p Input.
  template <class T> T &get(auto &Input) {
    static constexpr char Id = 0;
    const std::scoped_lock Locked(Lock);
    if (!Results.contains(&Id)) {
      std::shared_ptr<void> Made = std::make_shared<T>(Input);
      Results[&Id] = std::move(Made);
    }
    return *static_cast<T *>(Results[&Id].get());
  }

private:
  std::recursive_mutex Lock; ///< One analysis may ask for another.
  llvm::DenseMap<const void *, std::shared_ptr<void>> Results;
};

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_ANALYSES_H
