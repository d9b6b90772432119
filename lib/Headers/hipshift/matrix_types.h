// hipshift: off
// The elements of matrix operands, which lie packed in registers.
#ifndef HIPSHIFT_MATRIX_TYPES_H
#define HIPSHIFT_MATRIX_TYPES_H

#include "ptx_formats.h"
#include "warp.h"

#if defined(__HIP__)
namespace hipshift::ptx {

struct s4;
struct u4;
/// Single bits, and what stands for their product.
struct b1_and;
struct b1_xor;

} // namespace hipshift::ptx

namespace hipshift::matrix {

using ptx::bf16;
using ptx::f16;
using ptx::detail::view;

template <class T, class... Choices>
constexpr bool is_one_of = (std::is_same<T, Choices>::value || ...);

template <class T, int Count>
using vector = T __attribute__((ext_vector_type(Count)));

/// For the operands of builtins that must be constants.
template <int Value> using constant = std::integral_constant<int, Value>;

template <class T, int Count> struct array {
  T items[Count];

  __device__ __forceinline__ T &operator[](int index) { return items[index]; }
  __device__ __forceinline__ const T &operator[](int index) const {
    return items[index];
  }
};

template <class To, class From, int Count>
__device__ __forceinline__ array<To, Count>
converted(const array<From, Count> &from) {
  return view<array<To, Count>>(__builtin_convertvector(
      view<vector<From, Count>>(from), vector<To, Count>));
}

/// A register that holds elements of type T.
template <class T>
using word = std::conditional_t<is_one_of<T, double>, double, uint32_t>;
template <class T, int Count> using words = array<word<T>, Count>;

template <class T>
using sum_t = std::conditional_t<
    is_one_of<T, double>, double,
    std::conditional_t<
        is_one_of<T, f16, bf16, float, ptx::tf32, ptx::e4m3, ptx::e5m2>, float,
        int>>;

/// Adds the products of the elements of two registers to `sum`. AMD's v_dot2
/// would flush subnormal halves.
template <class A, class B>
__device__ __forceinline__ sum_t<A> dot(word<A> a, word<B> b, sum_t<A> sum) {
  if constexpr (is_one_of<A, ptx::b1_and>) {
    return sum + __builtin_popcount(a & b);
  } else if constexpr (is_one_of<A, ptx::b1_xor>) {
    return sum + __builtin_popcount(a ^ b);
  } else {
    constexpr int count = sizeof a / sizeof(A);
    const auto left = view<array<A, count>>(a);
    const auto right = view<array<B, count>>(b);
#pragma unroll
    for (int i = 0; i < count; ++i) {
      if constexpr (std::is_integral<A>::value)
        sum += left[i] * right[i];
      else
        sum = __builtin_elementwise_fma(ptx::detail::widen(left[i]),
                                        ptx::detail::widen(right[i]), sum);
    }
    return sum;
  }
}

/// The type that T is multiplied as, which holds all its values.
template <class T>
using factor_t = std::conditional_t<
    is_one_of<T, ptx::e4m3, ptx::e5m2>, f16,
    std::conditional_t<is_one_of<T, ptx::s4, ptx::u4>, int8_t,
                       std::conditional_t<is_one_of<T, ptx::tf32>, float, T>>>;

/// How many registers one of T becomes.
template <class T>
constexpr int growth =
    is_one_of<T, ptx::e4m3, ptx::e5m2, ptx::s4, ptx::u4> ? 2 : 1;

/// The even (0) or the odd (1) elements of `a` as factor_t; all of them if T
/// does not grow.
template <class T>
__device__ __forceinline__ word<T> factors(word<T> a, int parity) {
  if constexpr (is_one_of<T, ptx::tf32>) {
    return a & 0xffffe000;
  } else if constexpr (is_one_of<T, ptx::u4>) {
    return a >> 4 * parity & 0x0f0f0f0f;
  } else if constexpr (is_one_of<T, ptx::s4>) {
    const uint32_t low = factors<ptx::u4>(a, parity);
    return low | (low & 0x08080808) * 0x1e;
  } else if constexpr (is_one_of<T, ptx::e5m2>) {
    return a << 8 * (1 - parity) & 0xff00ff00;
  } else if constexpr (is_one_of<T, ptx::e4m3>) {
    const uint32_t top = factors<ptx::e5m2>(a, parity);
    const uint32_t magnitude = top >> 1 & 0x3f803f80;
    // Only the code of NaN carries into the exponent's first bit.
    const uint32_t nan = (magnitude + 0x00800080) & 0x40004000;
    return view<uint32_t>(
        view<ptx::f16x2>((top & 0x80008000) | nan | magnitude) * f16{256});
  } else {
    return a;
  }
}

} // namespace hipshift::matrix
#endif

#endif // HIPSHIFT_MATRIX_TYPES_H
