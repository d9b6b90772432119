//===- Parallel.cpp - Work on all cores -----------------------------------===//

#include "Source/Parallel.h"
#include "llvm/Support/ThreadPool.h"

namespace hipshift {

void forEachIndex(size_t Count, unsigned Jobs,
                  llvm::function_ref<void(size_t)> Work) {
  // A lone job stays on this thread, whose caller may recover from a crash.
  if (Count == 1)
    return Work(0);
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Jobs));
  for (size_t Index = 0; Index < Count; ++Index)
    Pool.async([=] { Work(Index); });
  Pool.wait();
}

} // namespace hipshift
