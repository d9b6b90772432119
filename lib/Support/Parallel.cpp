//===- Parallel.cpp - Work on all cores -----------------------------------===//

#include "Support/Parallel.h"
#include "llvm/Support/ThreadPool.h"

namespace hipshift {

void forEachIndex(size_t Count, unsigned Jobs,
                  llvm::function_ref<void(size_t)> Work) {
  // Run a single job on this thread, so the caller's crash guard covers it.
  if (Count == 1)
    return Work(0);
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Jobs));
  std::atomic<size_t> Next = 0;
  for (size_t Worker = 0;
       Worker < std::min<size_t>(Count, Pool.getMaxConcurrency()); ++Worker)
    Pool.async([&] {
      for (size_t Index; (Index = Next++) < Count;)
        Work(Index);
    });
  Pool.wait();
}

} // namespace hipshift
