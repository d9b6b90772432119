// hipshift: off
// PTX's atom and red. They are relaxed and device-wide unless modifiers say
// otherwise.
#ifndef HIPSHIFT_PTX_ATOMIC_H
#define HIPSHIFT_PTX_ATOMIC_H

#include "any_memory.h"
#include "ptx_float.h"
#include "ptx_memory.h"

#if defined(__HIP__)
namespace hipshift::ptx {

namespace detail {

template <class T> __device__ __forceinline__ T *pointer_to(address a) {
  return reinterpret_cast<T *>(a.value);
}

template <unsigned M, class Bits>
__device__ __forceinline__ bool exchange_if(address a, Bits &expected,
                                            Bits desired) {
  return HIPSHIFT_ON_ANY_MEMORY(__hip_atomic_compare_exchange_strong(
      pointer_to<Bits>(a), &expected, desired, order<M>, order<M & acquire>,
      scope<M>));
}

/// For the operations that AMD has no instruction for.
template <class T, unsigned M, class Op>
__device__ __forceinline__ reg<T> update(address a, Op op) {
  auto old = load<bits_t<T>, relaxed | (M & (cta | sys))>(a);
  while (!exchange_if<M, bits_t<T>>(a, old, op(reg<T>(old)))) {
  }
  return old;
}

} // namespace detail

#define HIPSHIFT_PTX_FETCH(builtin)                                            \
  HIPSHIFT_ON_ANY_MEMORY(__hip_atomic_##builtin(                               \
      detail::pointer_to<T>(a), b.value, detail::order<M>, detail::scope<M>))

template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_and(address a, reg<T> b) {
  return HIPSHIFT_PTX_FETCH(fetch_and);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_or(address a, reg<T> b) {
  return HIPSHIFT_PTX_FETCH(fetch_or);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_xor(address a, reg<T> b) {
  return HIPSHIFT_PTX_FETCH(fetch_xor);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_exch(address a, reg<T> b) {
  return HIPSHIFT_PTX_FETCH(exchange);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_add(address a, reg<T> b) {
  if constexpr (std::is_arithmetic<T>::value && sizeof(T) >= 4)
    return HIPSHIFT_PTX_FETCH(fetch_add);
  else
    return detail::update<T, M>(a, [b](reg<T> old) { return add(old, b); });
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_min(address a, reg<T> b) {
  if constexpr (std::is_integral<T>::value)
    return HIPSHIFT_PTX_FETCH(fetch_min);
  else
    return detail::update<T, M>(a, [b](reg<T> old) { return min(old, b); });
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_max(address a, reg<T> b) {
  if constexpr (std::is_integral<T>::value)
    return HIPSHIFT_PTX_FETCH(fetch_max);
  else
    return detail::update<T, M>(a, [b](reg<T> old) { return max(old, b); });
}

#undef HIPSHIFT_PTX_FETCH

template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_inc(address a, reg<T> limit) {
  return detail::update<T, M>(
      a, [limit](T old) { return old >= limit.value ? 0 : old + 1; });
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_dec(address a, reg<T> limit) {
  return detail::update<T, M>(a, [limit](T old) {
    return old == 0 || old > limit.value ? limit.value : old - 1;
  });
}
template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> atom_cas(address a, reg<T> expected,
                                           reg<T> desired) {
  detail::exchange_if<M>(a, expected.value, desired.value);
  return expected;
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_ATOMIC_H
