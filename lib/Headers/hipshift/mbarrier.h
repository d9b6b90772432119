// hipshift: off
// CUDA's primitives for barriers in shared memory.
#ifndef HIPSHIFT_MBARRIER_H
#define HIPSHIFT_MBARRIER_H

#if defined(__cplusplus)
#include <stdint.h>

namespace hipshift {
using mbarrier_t = uint64_t;
using mbarrier_token_t = uint64_t;
} // namespace hipshift
#endif

#if defined(__HIP__)
#include "barrier_word.h"

namespace hipshift {

constexpr uint32_t mbarrier_maximum_count() {
  return detail::block_barrier_word::max_count;
}
__device__ __forceinline__ void mbarrier_init(mbarrier_t *barrier,
                                              uint32_t count) {
  detail::block_barrier_word(barrier).init(count);
}
__device__ __forceinline__ void mbarrier_inval(mbarrier_t * /*barrier*/) {}

__device__ __forceinline__ mbarrier_token_t
mbarrier_arrive(mbarrier_t *barrier) {
  return detail::block_barrier_word(barrier).arrive();
}
__device__ __forceinline__ mbarrier_token_t
mbarrier_arrive_and_drop(mbarrier_t *barrier) {
  return detail::block_barrier_word(barrier).arrive(1, /*drops=*/true);
}
__device__ __forceinline__ uint32_t
mbarrier_token_pending_count(mbarrier_token_t token) {
  return detail::block_barrier_word::pending(token);
}

__device__ __forceinline__ bool mbarrier_test_wait_parity(mbarrier_t *barrier,
                                                          bool parity) {
  return detail::block_barrier_word(barrier).test(parity);
}
__device__ __forceinline__ bool mbarrier_test_wait(mbarrier_t *barrier,
                                                   mbarrier_token_t token) {
  return mbarrier_test_wait_parity(barrier,
                                   detail::block_barrier_word::parity(token));
}
__device__ __forceinline__ bool
mbarrier_try_wait_parity(mbarrier_t *barrier, bool parity,
                         uint32_t /*most_nanoseconds*/) {
  return detail::block_barrier_word(barrier).try_wait(parity);
}
__device__ __forceinline__ bool mbarrier_try_wait(mbarrier_t *barrier,
                                                  mbarrier_token_t token,
                                                  uint32_t most_nanoseconds) {
  return mbarrier_try_wait_parity(
      barrier, detail::block_barrier_word::parity(token), most_nanoseconds);
}

/// The caller's copies are done, so they need not hold the barrier up.
__device__ __forceinline__ void pipeline_arrive_on(mbarrier_t * /*barrier*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
}

} // namespace hipshift

#elif defined(__CUDACC__)
#include "forward.h"
#include <cuda_pipeline_primitives.h>

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#include <cuda_awbarrier_primitives.h>

namespace hipshift {

__device__ inline uint32_t mbarrier_maximum_count() {
  return __mbarrier_maximum_count();
}
HIPSHIFT_FORWARD(mbarrier_init)
HIPSHIFT_FORWARD(mbarrier_inval)
HIPSHIFT_FORWARD(mbarrier_arrive)
HIPSHIFT_FORWARD(mbarrier_arrive_and_drop)
HIPSHIFT_FORWARD(mbarrier_token_pending_count)
HIPSHIFT_FORWARD(mbarrier_test_wait)
HIPSHIFT_FORWARD(mbarrier_test_wait_parity)
HIPSHIFT_FORWARD(mbarrier_try_wait)
HIPSHIFT_FORWARD(mbarrier_try_wait_parity)
HIPSHIFT_FORWARD(pipeline_arrive_on)

} // namespace hipshift
#endif
#endif

#endif // HIPSHIFT_MBARRIER_H
