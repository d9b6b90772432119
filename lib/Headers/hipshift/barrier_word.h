// hipshift: off
// A barrier in 64 bits of memory, on which arriving and waiting are separate
// steps. PTX's mbarrier and libcu++'s barriers and pipelines are built on it.
#ifndef HIPSHIFT_BARRIER_WORD_H
#define HIPSHIFT_BARRIER_WORD_H

#include "cuda_atomic.h"
#include "lockstep.h"

#if !defined(__HIP_DEVICE_COMPILE__)
#include <sched.h>
#endif

namespace hipshift::detail {

/// Lets other wavefronts, or host threads, run.
HIPSHIFT_ATOMIC_API void pause() {
#if defined(__HIP_DEVICE_COMPILE__)
  __builtin_amdgcn_s_sleep(1);
#else
  sched_yield();
#endif
}

/// Keeps the compiler from moving some lanes' arrivals behind others' waits.
HIPSHIFT_ATOMIC_API void gather_lanes() {
#if defined(__HIP__)
  reconverge();
#endif
}

struct no_completion {
  constexpr void operator()() const {}
};

template <cuda::thread_scope Scope> class barrier_word {
  // The fields, from the low end. The last counts bytes that are still to be
  // copied, and may go below zero.
  static constexpr std::uint64_t one_pending = 1, one_expected = 1ULL << 21,
                                 phase = 1ULL << 42, one_byte = 1ULL << 43;

public:
  static constexpr std::uint32_t max_count = (1U << 20) - 1;

  static constexpr std::uint64_t fresh(std::uint64_t count) {
    return count * (one_pending + one_expected);
  }
  static constexpr std::uint32_t pending(std::uint64_t state) {
    return state % one_expected;
  }
  static constexpr bool parity(std::uint64_t state) {
    return (state & phase) != 0;
  }

  HIPSHIFT_ATOMIC_API explicit barrier_word(const void *address)
      : word_(*static_cast<std::uint64_t *>(const_cast<void *>(address))) {}

  HIPSHIFT_ATOMIC_API void init(std::uint64_t count) const {
    word_.store(fresh(count), std::memory_order_relaxed);
  }

  /// Returns the state from before. Those that drop out are not expected in
  /// later phases.
  template <class Completion = no_completion>
  HIPSHIFT_ATOMIC_API std::uint64_t
  arrive(std::uint64_t count = 1, bool drops = false, std::uint64_t bytes = 0,
         Completion &&complete = {}) const {
    return add(bytes * one_byte - (drops ? fresh(count) : count), complete);
  }
  HIPSHIFT_ATOMIC_API void expect_bytes(std::uint64_t bytes) const {
    word_.fetch_add(bytes * one_byte, std::memory_order_relaxed);
  }
  HIPSHIFT_ATOMIC_API void complete_bytes(std::uint64_t bytes) const {
    if (bytes != 0)
      add(0 - bytes * one_byte, no_completion());
  }

  /// Whether the latest phase of that parity is over.
  HIPSHIFT_ATOMIC_API bool test(bool of_parity) const {
    gather_lanes();
    return parity(word_.load(std::memory_order_acquire)) != of_parity;
  }
  /// The same for a caller that is about to ask again.
  HIPSHIFT_ATOMIC_API bool try_wait(bool of_parity) const {
    const bool is_over = test(of_parity);
    if (!is_over)
      pause();
    return is_over;
  }
  HIPSHIFT_ATOMIC_API void wait(bool of_parity) const {
    while (!try_wait(of_parity)) {
    }
  }

private:
  template <class Completion>
  HIPSHIFT_ATOMIC_API std::uint64_t add(std::uint64_t change,
                                        Completion &&complete) const {
    const std::uint64_t before =
        word_.fetch_add(change, std::memory_order_acq_rel);
    const std::uint64_t now = before + change;
    if (pending(now) == 0 && now < one_byte) {
      complete();
      word_.fetch_add(now % phase / one_expected +
                          (parity(now) ? 0 - phase : phase),
                      std::memory_order_release);
    }
    return before;
  }

  cuda::atomic_ref<std::uint64_t, Scope> word_;
};

using block_barrier_word = barrier_word<cuda::thread_scope_block>;

} // namespace hipshift::detail

#endif // HIPSHIFT_BARRIER_WORD_H
