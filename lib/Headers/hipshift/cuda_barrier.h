// hipshift: off
// hipshift::cuda::barrier, latch and memcpy_async stand in for libcu++'s. A
// copy is done when its call returns.
#ifndef HIPSHIFT_CUDA_BARRIER_H
#define HIPSHIFT_CUDA_BARRIER_H

#include "cuda_atomic.h"

#if !defined(__cplusplus)
// Nothing here is for C.
#elif !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__) && __has_include(<cuda/barrier>)
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/std/barrier>
#include <cuda/std/latch>
#endif
#else

#include "barrier_word.h"
#include "group_copy.h"

#include <chrono>
#include <new>
#include <utility>

namespace hipshift {
namespace detail {

/// A GPU's clock counts as ticking at 100 MHz, as most do.
HIPSHIFT_ATOMIC_API std::chrono::nanoseconds steady_time() {
#if defined(__HIP_DEVICE_COMPILE__)
  return std::chrono::nanoseconds(wall_clock64() * 10);
#else
  return std::chrono::steady_clock::now().time_since_epoch();
#endif
}

template <cuda::thread_scope Scope, class Duration>
HIPSHIFT_ATOMIC_API bool wait_for(barrier_word<Scope> word, bool parity,
                                  const Duration &limit) {
  const auto start = steady_time();
  while (!word.try_wait(parity))
    if (steady_time() - start >= limit)
      return false;
  return true;
}

} // namespace detail

namespace cuda {

template <::std::size_t Alignment> struct aligned_size_t {
  static constexpr ::std::size_t align = Alignment;
  ::std::size_t value;

  constexpr explicit aligned_size_t(::std::size_t bytes) : value(bytes) {}
  constexpr operator ::std::size_t() const { return value; }
};

enum class async_contract_fulfillment { none, async };

template <thread_scope Scope, class Completion = detail::no_completion>
class barrier {
  using word = detail::barrier_word<Scope>;

public:
  using arrival_token = ::std::uint64_t;

  barrier() = default;
  constexpr barrier(::std::ptrdiff_t count, Completion complete = Completion())
      : state_(word::fresh(count)), complete_(::std::move(complete)) {}
  barrier(const barrier &) = delete;
  barrier &operator=(const barrier &) = delete;

  template <class... Function>
  HIPSHIFT_ATOMIC_API friend void init(barrier *self, ::std::ptrdiff_t count,
                                       Function... complete) {
    new (self) barrier(count, ::std::move(complete)...);
  }
  static constexpr ::std::ptrdiff_t max() { return word::max_count; }

  HIPSHIFT_ATOMIC_API arrival_token arrive(::std::ptrdiff_t count = 1) {
    return word(&state_).arrive(count, /*drops=*/false, 0, complete_);
  }
  HIPSHIFT_ATOMIC_API void arrive_and_drop() {
    word(&state_).arrive(1, /*drops=*/true, 0, complete_);
  }
  HIPSHIFT_ATOMIC_API void arrive_and_wait() { wait(arrive()); }

  HIPSHIFT_ATOMIC_API void wait(arrival_token &&token) const {
    wait_parity(word::parity(token));
  }
  HIPSHIFT_ATOMIC_API void wait_parity(bool parity) const {
    word(&state_).wait(parity);
  }

  template <class Duration>
  HIPSHIFT_ATOMIC_API bool try_wait_parity_for(bool parity,
                                               const Duration &limit) const {
    return detail::wait_for(word(&state_), parity, limit);
  }
  template <class Duration>
  HIPSHIFT_ATOMIC_API bool try_wait_for(arrival_token &&token,
                                        const Duration &limit) const {
    return try_wait_parity_for(word::parity(token), limit);
  }
  template <class Time>
  HIPSHIFT_ATOMIC_API bool try_wait_parity_until(bool parity,
                                                 const Time &end) const {
    return try_wait_parity_for(parity, end - Time::clock::now());
  }
  template <class Time>
  HIPSHIFT_ATOMIC_API bool try_wait_until(arrival_token &&token,
                                          const Time &end) const {
    return try_wait_parity_until(word::parity(token), end);
  }

private:
  ::std::uint64_t state_; // First, as programs hand its address to PTX.
  [[no_unique_address]] Completion complete_;
};

template <thread_scope Scope> class latch {
public:
  latch() = default;
  constexpr latch(::std::ptrdiff_t count) : count_(count) {}

  static constexpr ::std::ptrdiff_t max() { return PTRDIFF_MAX; }

  HIPSHIFT_ATOMIC_API void count_down(::std::ptrdiff_t count = 1) {
    count_.fetch_sub(count, memory_order_release);
  }
  HIPSHIFT_ATOMIC_API bool try_wait() const {
    detail::gather_lanes();
    return count_.load(memory_order_acquire) == 0;
  }
  HIPSHIFT_ATOMIC_API void wait() const {
    while (!try_wait())
      detail::pause();
  }
  HIPSHIFT_ATOMIC_API void arrive_and_wait(::std::ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }

private:
  atomic<::std::ptrdiff_t, Scope> count_;
};

namespace std {
template <class Completion = detail::no_completion>
class barrier : public cuda::barrier<thread_scope_system, Completion> {
public:
  barrier() = default;
  constexpr barrier(::std::ptrdiff_t count, Completion complete = Completion())
      : cuda::barrier<thread_scope_system, Completion>(count,
                                                       ::std::move(complete)) {}
};
using latch = cuda::latch<thread_scope_system>;
} // namespace std

} // namespace cuda

namespace detail {
template <class Size> inline constexpr std::size_t promised_alignment = 1;
template <std::size_t Alignment>
inline constexpr std::size_t
    promised_alignment<cuda::aligned_size_t<Alignment>> = Alignment;
} // namespace detail

namespace cuda {

/// The last argument is a barrier or a pipeline, which has nothing to wait for.
template <class Group, class Size, class Awaited>
HIPSHIFT_ATOMIC_API async_contract_fulfillment
memcpy_async(const Group &group, void *to, const void *from, Size bytes,
             Awaited & /*awaited*/) {
  detail::group_copy<detail::promised_alignment<Size>>(group, to, from, bytes);
  return async_contract_fulfillment::none;
}
template <class Size, class Awaited>
HIPSHIFT_ATOMIC_API async_contract_fulfillment
memcpy_async(void *to, const void *from, Size bytes, Awaited &awaited) {
  return cuda::memcpy_async(detail::single_thread(), to, from, bytes, awaited);
}

namespace device {

HIPSHIFT_ATOMIC_API ::std::uint64_t *
barrier_native_handle(barrier<thread_scope_block> &of) {
  return reinterpret_cast<::std::uint64_t *>(&of);
}
HIPSHIFT_ATOMIC_API ::std::uint64_t
barrier_arrive_tx(barrier<thread_scope_block> &at, ::std::ptrdiff_t count,
                  ::std::ptrdiff_t bytes) {
  return detail::block_barrier_word(&at).arrive(count, /*drops=*/false, bytes);
}
HIPSHIFT_ATOMIC_API void barrier_expect_tx(barrier<thread_scope_block> &at,
                                           ::std::ptrdiff_t bytes) {
  detail::block_barrier_word(&at).expect_bytes(bytes);
}
template <class Size>
HIPSHIFT_ATOMIC_API async_contract_fulfillment memcpy_async_tx(
    void *to, const void *from, Size bytes, barrier<thread_scope_block> &at) {
  cuda::memcpy_async(to, from, bytes, at);
  detail::block_barrier_word(&at).complete_bytes(bytes);
  return async_contract_fulfillment::async;
}

} // namespace device
} // namespace cuda
} // namespace hipshift
#endif

#endif // HIPSHIFT_CUDA_BARRIER_H
