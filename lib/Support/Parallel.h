//===- Parallel.h - Work on all cores ---------------------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_PARALLEL_H
#define HIPSHIFT_SUPPORT_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift {

/// Calls \p Work for each index below \p Count, on up to \p Jobs threads; with
/// 0, on one for each core.
void forEachIndex(size_t Count, unsigned Jobs,
                  llvm::function_ref<void(size_t)> Work);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_PARALLEL_H
