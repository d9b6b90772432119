// hipshift: off
// hipshift::cuda::atomic and its kin stand in for libcu++'s <cuda/atomic>, on
// HIP's scoped atomic builtins. They work in host code too.
#ifndef HIPSHIFT_CUDA_ATOMIC_H
#define HIPSHIFT_CUDA_ATOMIC_H

#if !defined(__cplusplus)
// Nothing here is for C.
#elif !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__) && __has_include(<cuda/atomic>)
#include <cuda/atomic>
#include <cuda/std/atomic>

namespace hipshift {
namespace cuda = ::cuda;
} // namespace hipshift
#else

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#if defined(__HIP__)
#include "any_memory.h"
#include <hip/hip_runtime.h>
#define HIPSHIFT_ATOMIC_API __host__ __device__ __forceinline__
#define HIPSHIFT_ATOMIC(operation, ...)                                        \
  HIPSHIFT_ON_ANY_MEMORY(                                                      \
      __hip_atomic_##operation(__VA_ARGS__, detail::hip_scope(Scope)))
#define HIPSHIFT_ATOMIC_CAS(address, expected, desired, success, failure)      \
  HIPSHIFT_ATOMIC(compare_exchange_strong, address, expected, desired,         \
                  success, failure)
#else
#define HIPSHIFT_ATOMIC_API inline
#define HIPSHIFT_ATOMIC(operation, ...) HIPSHIFT_ATOMIC_##operation(__VA_ARGS__)
#define HIPSHIFT_ATOMIC_load __atomic_load_n
#define HIPSHIFT_ATOMIC_store __atomic_store_n
#define HIPSHIFT_ATOMIC_exchange __atomic_exchange_n
#define HIPSHIFT_ATOMIC_fetch_add __atomic_fetch_add
#define HIPSHIFT_ATOMIC_fetch_and __atomic_fetch_and
#define HIPSHIFT_ATOMIC_fetch_or __atomic_fetch_or
#define HIPSHIFT_ATOMIC_fetch_xor __atomic_fetch_xor
#define HIPSHIFT_ATOMIC_CAS(address, expected, desired, success, failure)      \
  __atomic_compare_exchange_n(address, expected, desired, false, success,      \
                              failure)
#endif

namespace hipshift {
namespace cuda {

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10,
};

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

} // namespace cuda

namespace detail {

#if defined(__HIP__)
constexpr bool has_float_atomics = true;

constexpr int hip_scope(cuda::thread_scope scope) {
  switch (scope) {
  case cuda::thread_scope_thread:
    return __HIP_MEMORY_SCOPE_SINGLETHREAD;
  case cuda::thread_scope_block:
    return __HIP_MEMORY_SCOPE_WORKGROUP;
  case cuda::thread_scope_device:
    return __HIP_MEMORY_SCOPE_AGENT;
  default:
    return __HIP_MEMORY_SCOPE_SYSTEM;
  }
}
#else
constexpr bool has_float_atomics = false;
#endif

/// The operations that atomic and atomic_ref share. `Self` has a target().
template <class Self, class T, cuda::thread_scope Scope>
class atomic_operations {
  static_assert(sizeof(T) == 1 || sizeof(T) == 2 || sizeof(T) == 4 ||
                    sizeof(T) == 8,
                "AMD GPUs have atomics of 1, 2, 4 and 8 bytes");

  using order = std::memory_order;
  using bits = std::conditional_t<
      sizeof(T) <= 2,
      std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>,
      std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;
  static constexpr order seq_cst = std::memory_order_seq_cst;

public:
  using value_type = std::remove_cv_t<T>;
  using difference_type =
      std::conditional_t<std::is_pointer<T>::value, std::ptrdiff_t, value_type>;
  static constexpr bool is_always_lock_free = true;

  HIPSHIFT_ATOMIC_API bool is_lock_free() const volatile { return true; }

  HIPSHIFT_ATOMIC_API value_type load(order how = seq_cst) const volatile {
    return from_bits(HIPSHIFT_ATOMIC(load, cell(), int(how)));
  }
  HIPSHIFT_ATOMIC_API void store(value_type value, order how = seq_cst) const
      volatile {
    HIPSHIFT_ATOMIC(store, cell(), to_bits(value), int(how));
  }
  HIPSHIFT_ATOMIC_API value_type exchange(value_type value,
                                          order how = seq_cst) const volatile {
    return from_bits(
        HIPSHIFT_ATOMIC(exchange, cell(), to_bits(value), int(how)));
  }
  HIPSHIFT_ATOMIC_API operator value_type() const volatile { return load(); }

  HIPSHIFT_ATOMIC_API bool
  compare_exchange_strong(value_type &expected, value_type desired,
                          order success, order failure) const volatile {
    bits seen = to_bits(expected);
    if (HIPSHIFT_ATOMIC_CAS(cell(), &seen, to_bits(desired), int(success),
                            int(failure)))
      return true;
    expected = from_bits(seen);
    return false;
  }
  HIPSHIFT_ATOMIC_API bool compare_exchange_strong(value_type &expected,
                                                   value_type desired,
                                                   order how = seq_cst) const
      volatile {
    const order failure =
        how == std::memory_order_acq_rel   ? std::memory_order_acquire
        : how == std::memory_order_release ? std::memory_order_relaxed
                                           : how;
    return compare_exchange_strong(expected, desired, how, failure);
  }
  template <class... Orders>
  HIPSHIFT_ATOMIC_API bool compare_exchange_weak(value_type &expected,
                                                 value_type desired,
                                                 Orders... how) const volatile {
    return compare_exchange_strong(expected, desired, how...);
  }

  HIPSHIFT_ATOMIC_API value_type fetch_add(difference_type amount,
                                           order how = seq_cst) const volatile {
    if constexpr (std::is_pointer<T>::value)
      return from_bits(
          HIPSHIFT_ATOMIC(fetch_add, cell(),
                          amount * sizeof(std::remove_pointer_t<T>), int(how)));
    else if constexpr (std::is_integral<T>::value ||
                       (has_float_atomics && std::is_floating_point<T>::value))
      return HIPSHIFT_ATOMIC(fetch_add, address(), amount, int(how));
    else
      return update([amount](value_type old) { return old + amount; }, how);
  }
  HIPSHIFT_ATOMIC_API value_type fetch_sub(difference_type amount,
                                           order how = seq_cst) const volatile {
    if constexpr (std::is_integral<T>::value)
      return fetch_add(from_bits(0U - to_bits(amount)), how);
    else
      return fetch_add(-amount, how);
  }
  HIPSHIFT_ATOMIC_API value_type fetch_and(value_type value,
                                           order how = seq_cst) const volatile {
    return from_bits(
        HIPSHIFT_ATOMIC(fetch_and, cell(), to_bits(value), int(how)));
  }
  HIPSHIFT_ATOMIC_API value_type fetch_or(value_type value,
                                          order how = seq_cst) const volatile {
    return from_bits(
        HIPSHIFT_ATOMIC(fetch_or, cell(), to_bits(value), int(how)));
  }
  HIPSHIFT_ATOMIC_API value_type fetch_xor(value_type value,
                                           order how = seq_cst) const volatile {
    return from_bits(
        HIPSHIFT_ATOMIC(fetch_xor, cell(), to_bits(value), int(how)));
  }
  HIPSHIFT_ATOMIC_API value_type fetch_min(value_type value,
                                           order how = seq_cst) const volatile {
#if defined(__HIP__)
    if constexpr (std::is_integral<T>::value)
      return HIPSHIFT_ATOMIC(fetch_min, address(), value, int(how));
#endif
    return update([value](value_type old) { return value < old ? value : old; },
                  how);
  }
  HIPSHIFT_ATOMIC_API value_type fetch_max(value_type value,
                                           order how = seq_cst) const volatile {
#if defined(__HIP__)
    if constexpr (std::is_integral<T>::value)
      return HIPSHIFT_ATOMIC(fetch_max, address(), value, int(how));
#endif
    return update([value](value_type old) { return old < value ? value : old; },
                  how);
  }

  HIPSHIFT_ATOMIC_API value_type operator++(int) const volatile {
    return fetch_add(1);
  }
  HIPSHIFT_ATOMIC_API value_type operator--(int) const volatile {
    return fetch_sub(1);
  }
  HIPSHIFT_ATOMIC_API value_type operator++() const volatile {
    return *this += 1;
  }
  HIPSHIFT_ATOMIC_API value_type operator--() const volatile {
    return *this -= 1;
  }
  HIPSHIFT_ATOMIC_API value_type operator+=(difference_type amount) const
      volatile {
    return fetch_add(amount) + amount;
  }
  HIPSHIFT_ATOMIC_API value_type operator-=(difference_type amount) const
      volatile {
    return fetch_sub(amount) - amount;
  }
  HIPSHIFT_ATOMIC_API value_type operator&=(value_type value) const volatile {
    return fetch_and(value) & value;
  }
  HIPSHIFT_ATOMIC_API value_type operator|=(value_type value) const volatile {
    return fetch_or(value) | value;
  }
  HIPSHIFT_ATOMIC_API value_type operator^=(value_type value) const volatile {
    return fetch_xor(value) ^ value;
  }

  // Waiters poll, so nobody needs to be told.
  HIPSHIFT_ATOMIC_API void wait(value_type old, order how = seq_cst) const
      volatile {
    while (to_bits(load(how)) == to_bits(old)) {
#if defined(__HIP_DEVICE_COMPILE__)
      __builtin_amdgcn_s_sleep(1);
#endif
    }
  }
  HIPSHIFT_ATOMIC_API void notify_one() const volatile {}
  HIPSHIFT_ATOMIC_API void notify_all() const volatile {}

private:
  HIPSHIFT_ATOMIC_API value_type *address() const volatile {
    const auto *base = const_cast<const atomic_operations *>(this);
    return const_cast<value_type *>(static_cast<const Self *>(base)->target());
  }
  HIPSHIFT_ATOMIC_API bits *cell() const volatile {
    return reinterpret_cast<bits *>(address());
  }

  HIPSHIFT_ATOMIC_API static bits to_bits(const value_type &value) {
    bits result;
    __builtin_memcpy(&result, static_cast<const void *>(&value), sizeof(T));
    return result;
  }
  HIPSHIFT_ATOMIC_API static value_type from_bits(bits pattern) {
    value_type result;
    __builtin_memcpy(static_cast<void *>(&result), &pattern, sizeof(T));
    return result;
  }

  template <class Change>
  HIPSHIFT_ATOMIC_API value_type update(Change change, order how) const
      volatile {
    value_type old = load(std::memory_order_relaxed);
    while (!compare_exchange_strong(old, change(old), how)) {
    }
    return old;
  }
};

} // namespace detail

namespace cuda {

template <class T, thread_scope Scope = thread_scope_system>
class atomic : public detail::atomic_operations<atomic<T, Scope>, T, Scope> {
public:
  atomic() = default;
  constexpr atomic(T value) : value_(value) {}
  atomic(const atomic &) = delete;
  atomic &operator=(const atomic &) volatile = delete;

  HIPSHIFT_ATOMIC_API T operator=(T value) volatile {
    this->store(value);
    return value;
  }
  HIPSHIFT_ATOMIC_API T *target() const { return &value_; }

private:
  alignas(sizeof(T)) mutable T value_;
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic_ref
    : public detail::atomic_operations<atomic_ref<T, Scope>, T, Scope> {
public:
  static constexpr ::std::size_t required_alignment = sizeof(T);

  HIPSHIFT_ATOMIC_API explicit atomic_ref(T &object) : object_(&object) {}
  atomic_ref(const atomic_ref &) = default;
  atomic_ref &operator=(const atomic_ref &) = delete;

  HIPSHIFT_ATOMIC_API ::std::remove_cv_t<T>
  operator=(::std::remove_cv_t<T> value) const {
    this->store(value);
    return value;
  }
  HIPSHIFT_ATOMIC_API T *target() const { return object_; }

private:
  T *object_;
};

/// Any order but relaxed gives the strongest fence.
HIPSHIFT_ATOMIC_API void
atomic_thread_fence(memory_order how,
                    [[maybe_unused]] thread_scope scope = thread_scope_system) {
  if (how == memory_order_relaxed)
    return;
#if defined(__HIP_DEVICE_COMPILE__)
  if (scope == thread_scope_system)
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
  else if (scope == thread_scope_device)
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
  else
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
#else
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

HIPSHIFT_ATOMIC_API void atomic_signal_fence(memory_order /*how*/) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

namespace std {

using namespace ::std;

using cuda::atomic;
using cuda::atomic_ref;
using cuda::atomic_signal_fence;
using cuda::atomic_thread_fence;

using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_size_t = atomic<size_t>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;

class atomic_flag {
public:
  atomic_flag() = default;
  constexpr atomic_flag(bool set) : set_(set) {}

  HIPSHIFT_ATOMIC_API bool test(memory_order how = memory_order_seq_cst) const {
    return set_.load(how) != 0;
  }
  HIPSHIFT_ATOMIC_API bool
  test_and_set(memory_order how = memory_order_seq_cst) {
    return set_.exchange(1, how) != 0;
  }
  HIPSHIFT_ATOMIC_API void clear(memory_order how = memory_order_seq_cst) {
    set_.store(0, how);
  }
  HIPSHIFT_ATOMIC_API void wait(bool old,
                                memory_order how = memory_order_seq_cst) const {
    set_.wait(old, how);
  }
  HIPSHIFT_ATOMIC_API void notify_one() {}
  HIPSHIFT_ATOMIC_API void notify_all() {}

private:
  atomic<unsigned> set_;
};

} // namespace std
} // namespace cuda
} // namespace hipshift
#endif

#endif // HIPSHIFT_CUDA_ATOMIC_H
