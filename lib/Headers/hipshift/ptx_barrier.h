// hipshift: off
// PTX's mbarrier instructions, and its barriers for part of a block.
#ifndef HIPSHIFT_PTX_BARRIER_H
#define HIPSHIFT_PTX_BARRIER_H

#include "ptx_memory.h"

#if defined(__HIP__)
#include "barrier_word.h"
#include "named_barrier.h"

namespace hipshift::ptx {
namespace detail {
using mbarrier = ::hipshift::detail::block_barrier_word;
} // namespace detail

__device__ __forceinline__ void bar_sync(b32 id, b32 threads) {
  barrier_sync_count(id.value, threads.value);
}
__device__ __forceinline__ void bar_arrive(b32 id, b32 threads) {
  barrier_arrive(id.value, threads.value);
}
__device__ __forceinline__ b32 bar_red_popc(b32 id, b32 threads, bool vote) {
  return barrier_count_votes(id.value, threads.value, vote);
}
__device__ __forceinline__ bool bar_red_or(b32 id, b32 threads, bool vote) {
  return barrier_count_votes(id.value, threads.value, vote) != 0;
}
__device__ __forceinline__ bool bar_red_and(b32 id, b32 threads, bool vote) {
  return !bar_red_or(id, threads, !vote);
}

__device__ __forceinline__ void mbarrier_init(address barrier, b32 count) {
  detail::mbarrier(barrier.value).init(count.value);
}
__device__ __forceinline__ b64 mbarrier_arrive(address barrier, b32 count = 1) {
  return detail::mbarrier(barrier.value).arrive(count.value);
}
__device__ __forceinline__ b64 mbarrier_arrive_drop(address barrier,
                                                    b32 count = 1) {
  return detail::mbarrier(barrier.value).arrive(count.value, /*drops=*/true);
}
__device__ __forceinline__ b64 mbarrier_arrive_expect_tx(address barrier,
                                                         b32 bytes) {
  return detail::mbarrier(barrier.value).arrive(1, false, bytes.value);
}
__device__ __forceinline__ b64 mbarrier_arrive_drop_expect_tx(address barrier,
                                                              b32 bytes) {
  return detail::mbarrier(barrier.value).arrive(1, true, bytes.value);
}
__device__ __forceinline__ void mbarrier_expect_tx(address barrier, b32 bytes) {
  detail::mbarrier(barrier.value).expect_bytes(bytes.value);
}
__device__ __forceinline__ void mbarrier_complete_tx(address barrier,
                                                     b32 bytes) {
  detail::mbarrier(barrier.value).complete_bytes(bytes.value);
}
__device__ __forceinline__ b32 mbarrier_pending_count(b64 state) {
  return detail::mbarrier::pending(state.value);
}

__device__ __forceinline__ bool mbarrier_test_wait_parity(address barrier,
                                                          b32 parity) {
  return detail::mbarrier(barrier.value).test((parity.value & 1) != 0);
}
__device__ __forceinline__ bool mbarrier_test_wait(address barrier, b64 state) {
  return detail::mbarrier(barrier.value)
      .test(detail::mbarrier::parity(state.value));
}
__device__ __forceinline__ bool mbarrier_try_wait_parity(address barrier,
                                                         b32 parity) {
  return detail::mbarrier(barrier.value).try_wait((parity.value & 1) != 0);
}
__device__ __forceinline__ bool mbarrier_try_wait(address barrier, b64 state) {
  return detail::mbarrier(barrier.value)
      .try_wait(detail::mbarrier::parity(state.value));
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_BARRIER_H
