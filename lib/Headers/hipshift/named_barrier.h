// hipshift: off
// The 16 barriers of a block, which take a count of threads. AMD's hardware has
// one, for the whole block, so these count warps in shared memory.
#ifndef HIPSHIFT_NAMED_BARRIER_H
#define HIPSHIFT_NAMED_BARRIER_H

#if defined(__HIP__)
#include "lockstep.h"
#include "warp.h"

#include <stdint.h>

namespace hipshift {
namespace detail {

/// The launch's number in its queue. Clang has no builtin for it.
__device__ uint64_t dispatch_id() __asm("llvm.amdgcn.dispatch.id");

/// A bijection that leaves no pattern in the bits.
constexpr uint64_t scramble(uint64_t x) {
  x *= 0x9e3779b97f4a7c15;
  return x ^ x >> 32;
}

/// Tells this block from all that have had its shared memory before.
__device__ __forceinline__ uint64_t block_signature() {
  const auto packet =
      reinterpret_cast<uintptr_t>(__builtin_amdgcn_dispatch_ptr());
  const uint64_t block =
      blockIdx.x | uint64_t{blockIdx.y} << 32 | uint64_t{blockIdx.z} << 48;
  return scramble(scramble(scramble(packet) + dispatch_id()) + block);
}

/// One barrier, which changes as a whole.
struct alignas(8) named_barrier {
  uint16_t warps; // That have arrived in this round.
  uint16_t votes;
  uint16_t round;
  uint16_t last_votes;
};

__device__ __forceinline__ uint64_t load_shared(uint64_t *word) {
  return __hip_atomic_load(word, __ATOMIC_ACQUIRE,
                           __HIP_MEMORY_SCOPE_WORKGROUP);
}
__device__ __forceinline__ void store_shared(uint64_t *word, uint64_t value) {
  __hip_atomic_store(word, value, __ATOMIC_RELEASE,
                     __HIP_MEMORY_SCOPE_WORKGROUP);
}
__device__ __forceinline__ bool replace_shared(uint64_t *word, uint64_t old,
                                               uint64_t value) {
  return __hip_atomic_compare_exchange_strong(
      word, &old, value, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE,
      __HIP_MEMORY_SCOPE_WORKGROUP);
}

/// Shared memory starts with whatever was left in it, and no code is sure to
/// run before the first arrival. So the first thread to find the barriers
/// without this block's signature clears them.
__device__ inline uint64_t *named_barriers() {
  constexpr unsigned count = 16;
  __shared__ uint64_t words[count + 1];
  uint64_t *const owner = &words[count];
  const uint64_t cleared = block_signature(), clearing = ~cleared;
  for (uint64_t seen; (seen = load_shared(owner)) != cleared; reconverge())
    if (seen != clearing && replace_shared(owner, seen, clearing)) {
#pragma nounroll
      for (unsigned id = 0; id < count; ++id)
        store_shared(&words[id], 0);
      store_shared(owner, cleared);
    }
  return words;
}

/// A warp counts as 32 threads, even if some of its lanes have exited. Returns
/// the round in which it arrived.
__device__ inline unsigned arrive_at(uint64_t *word, unsigned threads,
                                     bool vote) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  const unsigned lanes = activemask();
  const unsigned leader = __builtin_ctz(lanes);
  const unsigned votes = __builtin_popcount(ballot_sync(lanes, vote));
  unsigned round = 0;
  for (bool is_done = lane_id() != leader; !is_done;) {
    const uint64_t before = load_shared(word);
    auto state = __builtin_bit_cast(named_barrier, before);
    round = state.round;
    state.votes += votes;
    if (++state.warps * warp_size >= threads)
      state = {0, 0, static_cast<uint16_t>(round + 1), state.votes};
    is_done = replace_shared(word, before, __builtin_bit_cast(uint64_t, state));
  }
  return shfl_sync(lanes, round, leader);
}

} // namespace detail

__device__ inline void barrier_arrive(unsigned id, unsigned threads) {
  detail::arrive_at(detail::named_barriers() + id % 16, threads, false);
}

/// Waits, and returns how many of the threads voted yes.
__device__ inline unsigned barrier_count_votes(unsigned id, unsigned threads,
                                               bool vote) {
  uint64_t *const word = detail::named_barriers() + id % 16;
  const unsigned round = detail::arrive_at(word, threads, vote);
  for (;; __builtin_amdgcn_s_sleep(1)) {
    const auto state =
        __builtin_bit_cast(detail::named_barrier, detail::load_shared(word));
    if (state.round != round) {
      reconverge();
      return state.last_votes;
    }
  }
}

__device__ inline void barrier_sync_count(unsigned id, unsigned threads) {
  barrier_count_votes(id, threads, false);
}

/// When the whole block takes part, the barrier's number makes no difference.
__device__ __forceinline__ void barrier_sync(unsigned /*id*/) {
  __syncthreads();
}

} // namespace hipshift

#elif defined(__CUDACC__)
#include "forward.h"

namespace hipshift {

HIPSHIFT_FORWARD(barrier_sync)
HIPSHIFT_FORWARD(barrier_sync_count)

} // namespace hipshift
#endif

#endif // HIPSHIFT_NAMED_BARRIER_H
