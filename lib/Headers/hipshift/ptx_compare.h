// hipshift: off
// PTX's comparisons. The unordered ones are the negations of these.
#ifndef HIPSHIFT_PTX_COMPARE_H
#define HIPSHIFT_PTX_COMPARE_H

#include "ptx_formats.h"

#if defined(__HIP__)
namespace hipshift::ptx {

namespace detail {

template <unsigned Modifiers, class T>
__device__ __forceinline__ auto comparable(reg<T> a) {
  if constexpr (std::is_integral<T>::value)
    return a.value;
  else
    return widen(flush<Modifiers>(a.value));
}

} // namespace detail

template <class T, unsigned M = 0>
__device__ __forceinline__ bool setp_eq(reg<T> a, reg<T> b) {
  return detail::comparable<M>(a) == detail::comparable<M>(b);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ bool setp_lt(reg<T> a, reg<T> b) {
  return detail::comparable<M>(a) < detail::comparable<M>(b);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ bool setp_le(reg<T> a, reg<T> b) {
  return detail::comparable<M>(a) <= detail::comparable<M>(b);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ bool setp_gt(reg<T> a, reg<T> b) {
  return setp_lt<T, M>(b, a);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ bool setp_ge(reg<T> a, reg<T> b) {
  return setp_le<T, M>(b, a);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ bool setp_ne(reg<T> a, reg<T> b) {
  return setp_lt<T, M>(a, b) || setp_gt<T, M>(a, b);
}
template <class T, unsigned M = 0>
__device__ __forceinline__ bool setp_num(reg<T> a, reg<T> b) {
  return !detail::is_nan(a.value) && !detail::is_nan(b.value);
}

/// Assigns `p|q`, when both results are known.
template <class P, class Q>
__device__ __forceinline__ void set_both(P &&p, Q &&q, bool first,
                                         bool second) {
  p = first;
  q = second;
}

template <class T> __device__ __forceinline__ bool testp_finite(reg<T> a) {
  return __builtin_isfinite(a.value);
}
template <class T> __device__ __forceinline__ bool testp_infinite(reg<T> a) {
  return __builtin_isinf(a.value);
}
template <class T> __device__ __forceinline__ bool testp_number(reg<T> a) {
  return !detail::is_nan(a.value);
}
template <class T> __device__ __forceinline__ bool testp_notanumber(reg<T> a) {
  return detail::is_nan(a.value);
}
template <class T> __device__ __forceinline__ bool testp_subnormal(reg<T> a) {
  return __builtin_issubnormal(a.value);
}
/// PTX counts zero as normal.
template <class T> __device__ __forceinline__ bool testp_normal(reg<T> a) {
  return testp_finite(a) && !testp_subnormal(a);
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_COMPARE_H
