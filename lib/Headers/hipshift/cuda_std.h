// hipshift: off
// hipshift::cuda::std stands in for libcu++'s cuda::std.
//
// Clang lets device code call any constexpr function, so most of it is the
// standard library itself. This header adds what is not constexpr in C++17, and
// what libcu++ brings forward from later standards.
#ifndef HIPSHIFT_CUDA_STD_H
#define HIPSHIFT_CUDA_STD_H

#if !defined(__cplusplus)
// Nothing here is for C.
#elif !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__) && __has_include(<cuda/std/type_traits>)
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/cassert>
#include <cuda/std/cfloat>
#include <cuda/std/climits>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/cstdlib>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/ratio>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

namespace hipshift {
namespace cuda = ::cuda;
} // namespace hipshift
#else

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

#include "cuda_containers.h"

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <ratio>

namespace hipshift::cuda {
namespace std {

template <class T> struct type_identity {
  using type = T;
};
template <class T> using type_identity_t = T;
template <class T> using remove_cvref = remove_cv<remove_reference_t<T>>;
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

template <class T> struct numeric_limits : ::std::numeric_limits<T> {
  static_assert(
      ::std::numeric_limits<T>::is_specialized || sizeof(T) != 2,
      "the standard library gives zero for the limits of half and bfloat16");
};

struct identity {
  template <class T> constexpr T &&operator()(T &&value) const {
    return static_cast<T &&>(value);
  }
};

template <class Enum> constexpr auto to_underlying(Enum value) {
  return static_cast<underlying_type_t<Enum>>(value);
}

template <class T, class U = T> constexpr T exchange(T &object, U &&value) {
  T old = ::std::move(object);
  object = ::std::forward<U>(value);
  return old;
}

template <class Iterator, class T, class Op = plus<>>
constexpr T accumulate(Iterator first, Iterator last, T total, Op op = {}) {
  for (; first != last; ++first)
    total = op(::std::move(total), *first);
  return total;
}

template <class To, class From> constexpr To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}
template <class T> constexpr int popcount(T x) {
  return __builtin_popcountll(x);
}
template <class T> constexpr int bit_width(T x) {
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
}
template <class T> constexpr int countl_zero(T x) {
  return numeric_limits<T>::digits - bit_width(x);
}
template <class T> constexpr int countr_zero(T x) {
  return x == 0 ? numeric_limits<T>::digits : __builtin_ctzll(x);
}
template <class T> constexpr int countl_one(T x) { return countl_zero<T>(~x); }
template <class T> constexpr int countr_one(T x) { return countr_zero<T>(~x); }
template <class T> constexpr bool has_single_bit(T x) {
  return popcount(x) == 1;
}
template <class T> constexpr T bit_floor(T x) {
  return x == 0 ? 0 : T{1} << (bit_width(x) - 1);
}
template <class T> constexpr T bit_ceil(T x) {
  return x <= 1 ? 1 : T{1} << bit_width<T>(x - 1);
}
template <class T> constexpr T rotl(T x, int count) {
  constexpr unsigned last = numeric_limits<T>::digits - 1;
  return x << (count & last) | x >> (-static_cast<unsigned>(count) & last);
}
template <class T> constexpr T rotr(T x, int count) {
  return std::rotl(x, -(count % numeric_limits<T>::digits));
}

} // namespace std

template <class T, class U> constexpr auto ceil_div(T a, U b) {
  return static_cast<std::common_type_t<T, U>>(a / b + (a % b != 0 ? 1 : 0));
}
template <class T, class U> constexpr auto round_up(T a, U b) {
  return static_cast<std::common_type_t<T, U>>(ceil_div(a, b) * b);
}
template <class T, class U> constexpr auto round_down(T a, U b) {
  return static_cast<std::common_type_t<T, U>>(a / b * b);
}

template <class T = void> struct minimum {
  constexpr T operator()(const T &a, const T &b) const { return a < b ? a : b; }
};
template <> struct minimum<void> {
  template <class T, class U>
  constexpr std::common_type_t<T, U> operator()(const T &a, const U &b) const {
    return a < b ? a : b;
  }
};
template <class T = void> struct maximum {
  constexpr T operator()(const T &a, const T &b) const { return a < b ? b : a; }
};
template <> struct maximum<void> {
  template <class T, class U>
  constexpr std::common_type_t<T, U> operator()(const T &a, const U &b) const {
    return a < b ? b : a;
  }
};

/// Clang can see a device lambda's return type from the host, so there is
/// nothing to add.
template <class Result, class Function>
constexpr Function proclaim_return_type(Function function) {
  return function;
}

} // namespace hipshift::cuda
#endif

#endif // HIPSHIFT_CUDA_STD_H
