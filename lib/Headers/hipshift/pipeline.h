// hipshift: off
// CUDA's pipeline primitives. On AMD a copy is done when the call returns, so
// there is nothing to commit or to wait for.

#ifndef HIPSHIFT_PIPELINE_H
#define HIPSHIFT_PIPELINE_H

#if defined(__HIP__)

#include <hip/hip_runtime.h>

namespace hipshift {

/// Copies \p size bytes, which is 4, 8 or 16 and the alignment of both ends.
/// The last \p zeros of them are not read, and become zero.
__device__ __forceinline__ void pipeline_memcpy_async(void *to,
                                                      const void *from,
                                                      size_t size,
                                                      size_t zeros = 0) {
  to = __builtin_assume_aligned(to, 4);
  __builtin_memcpy(to, __builtin_assume_aligned(from, 4), size - zeros);
  __builtin_memset(static_cast<char *>(to) + (size - zeros), 0, zeros);
}
__device__ __forceinline__ void pipeline_commit() {}
__device__ __forceinline__ void pipeline_wait_prior(size_t /*pending*/) {}

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"
#include <cuda_pipeline.h>

namespace hipshift {

HIPSHIFT_FORWARD(pipeline_memcpy_async)
HIPSHIFT_FORWARD(pipeline_commit)
HIPSHIFT_FORWARD(pipeline_wait_prior)

} // namespace hipshift

#endif

#endif // HIPSHIFT_PIPELINE_H
