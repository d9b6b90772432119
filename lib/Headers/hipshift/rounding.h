// hipshift: off
// Arithmetic that rounds once, in the named direction, and is never fused.
//
// Each operation rounds to nearest, finds on which side the exact result lies,
// and steps to the neighbour if the direction asks for it. That leaves the
// wavefront's rounding mode alone.

#ifndef HIPSHIFT_ROUNDING_H
#define HIPSHIFT_ROUNDING_H

#if defined(__HIP__)

#include <hip/hip_runtime.h>
#include <limits>
#include <type_traits>

// Keeps the optimiser from fusing or regrouping the operations of a function.
#define HIPSHIFT_AS_WRITTEN _Pragma("clang fp contract(off) reassociate(off)")

// Expands `define` for each of CUDA's four suffixes.
#define HIPSHIFT_EACH_ROUNDING(define, ...)                                    \
  define(rn, __VA_ARGS__) define(rz, __VA_ARGS__) define(rd, __VA_ARGS__)      \
      define(ru, __VA_ARGS__)

namespace hipshift {
namespace detail {

// To nearest even, toward zero, down, up.
enum class rounding { rn, rz, rd, ru };

// What to add to the bits of a nearest result to round it in direction R.
// `error` has the sign of exact - nearest; zero and NaN mean that there is
// none.
template <rounding R, class T>
__host__ __device__ inline int rounding_step(bool negative, T error) {
  const bool rise = R == rounding::ru || (R == rounding::rz && negative);
  const bool fall = R == rounding::rd || (R == rounding::rz && !negative);
  if (rise && error > 0)
    return negative ? -1 : 1;
  if (fall && error < 0)
    return negative ? 1 : -1;
  return 0;
}

template <rounding R, class T>
__device__ inline T redirect(T nearest, T error) {
  using Bits = std::conditional_t<sizeof(T) == 4, int, long long>;
  const Bits bits = __builtin_bit_cast(Bits, nearest);
  return __builtin_bit_cast(T, bits + rounding_step<R>(bits < 0, error));
}

// x = fraction * 2^exponent. Errors are computed on fractions, where they can
// neither underflow nor overflow.
template <class T> struct split {
  int exponent = 0;
  T fraction;
  __device__ explicit split(T x) : fraction(::frexp(x, &exponent)) {}
};

// The exact a + b - sum, where sum is a + b rounded to nearest.
template <class T> __host__ __device__ inline T sum_error(T a, T b, T sum) {
  HIPSHIFT_AS_WRITTEN
  const bool a_leads =
      __builtin_elementwise_abs(a) >= __builtin_elementwise_abs(b);
  return a_leads ? b - (sum - a) : a - (sum - b);
}

// Has the sign of a * b + c - nearest (Boldo and Muller's error of an FMA).
template <class T> __device__ inline T fma_error(T a, T b, T c, T nearest) {
  HIPSHIFT_AS_WRITTEN
  constexpr int far = 2 * std::numeric_limits<T>::digits + 4;
  const split<T> x(a), y(b), z(c);
  const T high = x.fraction * y.fraction;
  if (high == 0 || !__builtin_isfinite(high + z.fraction))
    return 0;
  const int scale = x.exponent + y.exponent, gap = z.exponent - scale;
  if (c != 0 && gap > far)
    return high;
  if (__builtin_isinf(nearest))
    return -nearest;
  // Of an addend far below the product, only the sign matters.
  const T addend = ::ldexp(z.fraction, gap < -far ? -far : gap);
  const T low = ::fma(x.fraction, y.fraction, -high);
  const T tail = addend + low, head = high + tail;
  return (head - ::ldexp(nearest, -scale)) + sum_error(high, tail, head) +
         sum_error(addend, low, tail);
}

// Sums are negated twice when rounding down, where x - x is -0.
template <rounding R, class T> __device__ inline T rounded_add(T a, T b) {
  HIPSHIFT_AS_WRITTEN
  const T nearest = R == rounding::rd ? -(-a - b) : a + b;
  return redirect<R>(nearest, sum_error(a, b, nearest));
}

template <rounding R, class T> __device__ inline T rounded_fma(T a, T b, T c) {
  const T nearest = R == rounding::rd ? -::fma(-a, b, -c) : ::fma(a, b, c);
  return redirect<R>(nearest, fma_error(a, b, c, nearest));
}

template <rounding R, class T> __device__ inline T rounded_mul(T a, T b) {
  HIPSHIFT_AS_WRITTEN
  const T nearest = a * b;
  const split<T> x(a), y(b);
  const T scaled = ::ldexp(nearest, -x.exponent - y.exponent);
  return redirect<R>(nearest, ::fma(x.fraction, y.fraction, -scaled));
}

template <rounding R, class T> __device__ inline T rounded_div(T a, T b) {
  HIPSHIFT_AS_WRITTEN
  const T nearest = a / b;
  const split<T> x(a), y(b);
  const T scaled = ::ldexp(nearest, y.exponent - x.exponent);
  const T remainder = ::fma(-scaled, y.fraction, x.fraction);
  return redirect<R>(nearest, b < 0 ? -remainder : remainder);
}

template <rounding R, class T> __device__ inline T rounded_sqrt(T a) {
  const T nearest = ::sqrt(a);
  const split<T> root(nearest);
  const T scaled = ::ldexp(a, -2 * root.exponent);
  return redirect<R>(nearest, ::fma(-root.fraction, root.fraction, scaled));
}

} // namespace detail

#define HIPSHIFT_ARITHMETIC(r, prefix, fma, T)                                 \
  __device__ inline T prefix##add_##r(T a, T b) {                              \
    return detail::rounded_add<detail::rounding::r>(a, b);                     \
  }                                                                            \
  __device__ inline T prefix##sub_##r(T a, T b) {                              \
    return detail::rounded_add<detail::rounding::r>(a, -b);                    \
  }                                                                            \
  __device__ inline T prefix##mul_##r(T a, T b) {                              \
    return detail::rounded_mul<detail::rounding::r>(a, b);                     \
  }                                                                            \
  __device__ inline T prefix##div_##r(T a, T b) {                              \
    return detail::rounded_div<detail::rounding::r>(a, b);                     \
  }                                                                            \
  __device__ inline T prefix##rcp_##r(T a) { return prefix##div_##r(1, a); }   \
  __device__ inline T prefix##sqrt_##r(T a) {                                  \
    return detail::rounded_sqrt<detail::rounding::r>(a);                       \
  }                                                                            \
  __device__ inline T fma##_##r(T a, T b, T c) {                               \
    return detail::rounded_fma<detail::rounding::r>(a, b, c);                  \
  }

#define HIPSHIFT_FLOAT_FORMS(r, Pair)                                          \
  __device__ inline float fmaf_ieee_##r(float a, float b, float c) {           \
    return fmaf_##r(a, b, c);                                                  \
  }                                                                            \
  __device__ inline Pair fadd2_##r(Pair a, Pair b) {                           \
    return {fadd_##r(a.x, b.x), fadd_##r(a.y, b.y)};                           \
  }                                                                            \
  __device__ inline Pair fmul2_##r(Pair a, Pair b) {                           \
    return {fmul_##r(a.x, b.x), fmul_##r(a.y, b.y)};                           \
  }                                                                            \
  __device__ inline Pair ffma2_##r(Pair a, Pair b, Pair c) {                   \
    return {fmaf_##r(a.x, b.x, c.x), fmaf_##r(a.y, b.y, c.y)};                 \
  }

HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ARITHMETIC, f, fmaf, float)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ARITHMETIC, d, fma, double)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FLOAT_FORMS, float2)

#undef HIPSHIFT_FLOAT_FORMS
#undef HIPSHIFT_ARITHMETIC

__device__ inline float frsqrt_rn(float x) {
  return static_cast<float>(1 / __builtin_sqrt(x));
}

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

// With the intrinsics' own parameter types, an operand is converted where it
// was before, and nvcc orders the instructions as it did.
#define HIPSHIFT_TYPED(Type, name)                                             \
  __device__ __forceinline__ Type name(Type x, Type y) {                       \
    return __##name(x, y);                                                     \
  }
#define HIPSHIFT_TYPED_ROUNDINGS(Type, name)                                   \
  HIPSHIFT_TYPED(Type, name##_rn)                                              \
  HIPSHIFT_TYPED(Type, name##_rz)                                              \
  HIPSHIFT_TYPED(Type, name##_rd)                                              \
  HIPSHIFT_TYPED(Type, name##_ru)

HIPSHIFT_TYPED_ROUNDINGS(float, fadd)
HIPSHIFT_TYPED_ROUNDINGS(float, fsub)
HIPSHIFT_TYPED_ROUNDINGS(float, fmul)
HIPSHIFT_TYPED_ROUNDINGS(float, fdiv)
HIPSHIFT_FORWARD_ROUNDINGS(frcp)
HIPSHIFT_FORWARD_ROUNDINGS(fsqrt)
HIPSHIFT_FORWARD_ROUNDINGS(fmaf)
HIPSHIFT_FORWARD_ROUNDINGS(fmaf_ieee)
HIPSHIFT_FORWARD_ROUNDINGS(fadd2)
HIPSHIFT_FORWARD_ROUNDINGS(fmul2)
HIPSHIFT_FORWARD_ROUNDINGS(ffma2)
HIPSHIFT_TYPED_ROUNDINGS(double, dadd)
HIPSHIFT_TYPED_ROUNDINGS(double, dsub)
HIPSHIFT_TYPED_ROUNDINGS(double, dmul)
HIPSHIFT_TYPED_ROUNDINGS(double, ddiv)
HIPSHIFT_FORWARD_ROUNDINGS(drcp)
HIPSHIFT_FORWARD_ROUNDINGS(dsqrt)
HIPSHIFT_FORWARD_ROUNDINGS(fma)
HIPSHIFT_FORWARD(frsqrt_rn)

#undef HIPSHIFT_TYPED_ROUNDINGS
#undef HIPSHIFT_TYPED

} // namespace hipshift

#endif

#endif // HIPSHIFT_ROUNDING_H
