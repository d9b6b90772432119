// hipshift: off
// Arithmetic and comparisons on half and bfloat16, single and paired, that HIP
// lacks or that treat NaN, signed zero or rounding in another way than CUDA's.

#ifndef HIPSHIFT_HALF_H
#define HIPSHIFT_HALF_H

#if defined(__HIP__)

#include "half_convert.h"

namespace hipshift {
namespace detail {

// The type that a call works in. Its other operands convert to that type.
template <class A, class B = A, class C = A>
using half_of = std::conditional_t<std::is_same<A, __hip_bfloat16>::value ||
                                       std::is_same<B, __hip_bfloat16>::value ||
                                       std::is_same<C, __hip_bfloat16>::value,
                                   __hip_bfloat16, __half>;

using native_half2 = _Float16 __attribute__((ext_vector_type(2)));

// The value in the narrowest built-in type that holds it.
__host__ __device__ inline _Float16 native(__half x) {
  return __builtin_bit_cast(_Float16, x);
}
__host__ __device__ inline float native(__hip_bfloat16 x) { return x; }

template <class T> __host__ __device__ inline T clamp_to_unit(T x) {
  return x > 0 ? (x < 1 ? x : T(1)) : T(0);
}

// The larger or the smaller operand, ignoring NaN, with -0 below +0.
template <bool Larger, class Half>
__host__ __device__ inline Half extreme(Half x, Half y) {
  const auto a = native(x), b = native(y);
  if (a == b)
    return (__builtin_bit_cast(short, x) < 0) == Larger ? y : x;
  return a != a || (Larger ? a < b : b < a) ? y : x;
}

template <bool Larger, class Half>
__host__ __device__ inline Half extreme_or_nan(Half x, Half y) {
#if !defined(__HIP_DEVICE_COMPILE__)
  // On the host, CUDA does not order the zeros of bfloat16.
  if (is_bfloat16<Half>::value && native(x) == native(y))
    return x;
#endif
  return __hisnan(x) || __hisnan(y) ? __builtin_bit_cast(Half, short{0x7fff})
                                    : extreme<Larger>(x, y);
}

__device__ inline __half fused(__half a, __half b, __half c) {
  return __hfma(a, b, c);
}

// Rounding to float first goes wrong only where it lands on a tie.
__device__ inline __hip_bfloat16 fused(__hip_bfloat16 a, __hip_bfloat16 b,
                                       __hip_bfloat16 c) {
  const float nearest = __builtin_fmaf(a, b, c);
  int bits = __builtin_bit_cast(int, nearest);
  if ((bits & 0xffff) == 0x8000) {
    const float error = fma_error<float>(a, b, c, nearest);
    bits += rounding_step<rounding::ru>(bits < 0, error) +
            rounding_step<rounding::rd>(bits < 0, error);
  }
  return __float2bfloat16(__builtin_bit_cast(float, bits));
}

} // namespace detail

// Defines `single` from an expression over the halves a and b, and `paired`,
// which applies it to both halves of a pair.
#define HIPSHIFT_BINARY(single, paired, result)                                \
  template <class A, class B, class Half = detail::half_of<A, B>>              \
  __host__ __device__ inline Half single(A first, B second) {                  \
    HIPSHIFT_AS_WRITTEN                                                        \
    const Half a = first, b = second;                                          \
    return detail::as_half<Half>(result);                                      \
  }                                                                            \
  template <class Pair>                                                        \
  __host__ __device__ inline Pair paired(Pair a, Pair b) {                     \
    return {single(a.x, b.x), single(a.y, b.y)};                               \
  }

#define HIPSHIFT_ARITHMETIC(name, op)                                          \
  HIPSHIFT_BINARY(name##_rn, name##2_rn,                                       \
                  detail::native(a) op detail::native(b))                      \
  HIPSHIFT_BINARY(name##_sat, name##2_sat,                                     \
                  detail::clamp_to_unit(detail::native(name##_rn(a, b))))

HIPSHIFT_ARITHMETIC(hadd, +)
HIPSHIFT_ARITHMETIC(hsub, -)
HIPSHIFT_ARITHMETIC(hmul, *)
HIPSHIFT_BINARY(hmax, hmax2, detail::extreme<true>(a, b))
HIPSHIFT_BINARY(hmin, hmin2, detail::extreme<false>(a, b))
HIPSHIFT_BINARY(hmax_nan, hmax2_nan, detail::extreme_or_nan<true>(a, b))
HIPSHIFT_BINARY(hmin_nan, hmin2_nan, detail::extreme_or_nan<false>(a, b))

#undef HIPSHIFT_ARITHMETIC
#undef HIPSHIFT_BINARY

#if defined(__HIP_DEVICE_COMPILE__)
// One packed instruction each, which orders the zeros as CUDA does.
__host__ __device__ inline __half2 hmax2(__half2 a, __half2 b) {
  return __builtin_elementwise_max(detail::native_half2(a),
                                   detail::native_half2(b));
}
__host__ __device__ inline __half2 hmin2(__half2 a, __half2 b) {
  return __builtin_elementwise_min(detail::native_half2(a),
                                   detail::native_half2(b));
}
#endif

// Defines the two forms of a fused multiply-add from an expression over `sum`.
#define HIPSHIFT_FUSED(single, paired, result)                                 \
  template <class A, class B, class C, class Half = detail::half_of<A, B, C>>  \
  __device__ inline Half single(A a, B b, C c) {                               \
    const Half sum = detail::fused(Half(a), Half(b), Half(c));                 \
    return detail::as_half<Half>(result);                                      \
  }                                                                            \
  template <class Pair>                                                        \
  __device__ inline Pair paired(Pair a, Pair b, Pair c) {                      \
    return {single(a.x, b.x, c.x), single(a.y, b.y, c.y)};                     \
  }

HIPSHIFT_FUSED(hfma, hfma2, sum)
HIPSHIFT_FUSED(hfma_sat, hfma2_sat, detail::clamp_to_unit(detail::native(sum)))
HIPSHIFT_FUSED(hfma_relu, hfma2_relu,
               hmax_nan(sum, detail::as_half<Half>(0.0f)))

#undef HIPSHIFT_FUSED

__device__ inline __half2 hfma2(__half2 a, __half2 b, __half2 c) {
  return __hfma2(a, b, c);
}

// a * b + c on complex numbers.
template <class Pair> __device__ inline Pair hcmadd(Pair a, Pair b, Pair c) {
  return {hfma(__hneg(a.y), b.y, hfma(a.x, b.x, c.x)),
          hfma(a.y, b.x, hfma(a.x, b.y, c.y))};
}

// Defines a comparison from a relation over the values a and b. Pairs give 1.0
// in each half where it holds, a mask of those halves, or whether both hold.
#define HIPSHIFT_COMPARISON(name, relation)                                    \
  template <class A, class B, class Half = detail::half_of<A, B>>              \
  __host__ __device__ inline bool h##name(A first, B second) {                 \
    const auto a = detail::native(Half(first)),                                \
               b = detail::native(Half(second));                               \
    return relation;                                                           \
  }                                                                            \
  template <class Pair>                                                        \
  __host__ __device__ inline Pair h##name##2(Pair a, Pair b) {                 \
    using Half = decltype(a.x);                                                \
    return {detail::as_half<Half>(h##name(a.x, b.x) ? 1.0f : 0.0f),            \
            detail::as_half<Half>(h##name(a.y, b.y) ? 1.0f : 0.0f)};           \
  }                                                                            \
  template <class Pair>                                                        \
  __host__ __device__ inline unsigned h##name##2_mask(Pair a, Pair b) {        \
    return (h##name(a.x, b.x) ? 0xffffu : 0) |                                 \
           (h##name(a.y, b.y) ? 0xffff0000u : 0);                              \
  }                                                                            \
  template <class Pair>                                                        \
  __host__ __device__ inline bool hb##name##2(Pair a, Pair b) {                \
    return h##name(a.x, b.x) && h##name(a.y, b.y);                             \
  }

// On NaN the first six are false and the rest, the unordered ones, true.
HIPSHIFT_COMPARISON(eq, a == b)
HIPSHIFT_COMPARISON(ne, a < b || b < a)
HIPSHIFT_COMPARISON(lt, a < b)
HIPSHIFT_COMPARISON(le, a <= b)
HIPSHIFT_COMPARISON(gt, a > b)
HIPSHIFT_COMPARISON(ge, a >= b)
HIPSHIFT_COMPARISON(equ, !(a < b || b < a))
HIPSHIFT_COMPARISON(neu, a != b)
HIPSHIFT_COMPARISON(ltu, !(a >= b))
HIPSHIFT_COMPARISON(leu, !(a > b))
HIPSHIFT_COMPARISON(gtu, !(a <= b))
HIPSHIFT_COMPARISON(geu, !(a < b))

#undef HIPSHIFT_COMPARISON

template <class Pair> __host__ __device__ inline Pair hisnan2(Pair a) {
  return hneu2(a, a);
}

// -1 for negative infinity, 1 for positive infinity, else 0.
template <class A> __host__ __device__ inline int hisinf(A a) {
  const float x = detail::as_float(detail::half_of<A>(a));
  return __builtin_isinf(x) ? (x < 0 ? -1 : 1) : 0;
}

template <class A, class Half = detail::half_of<A>>
__device__ inline Half htanh(A a) {
  return detail::as_half<Half>(::tanhf(detail::as_float(Half(a))));
}
template <class Pair> __device__ inline Pair h2tanh(Pair a) {
  return {hipshift::htanh(a.x), hipshift::htanh(a.y)};
}
template <class A> __device__ inline auto htanh_approx(A a) {
  return hipshift::htanh(a);
}
template <class Pair> __device__ inline Pair h2tanh_approx(Pair a) {
  return hipshift::h2tanh(a);
}

} // namespace hipshift

#elif defined(__CUDACC__)

#include "half_convert.h"

namespace hipshift {

// Declared ahead of the helpers of the same names, which would hide CUDA's.
namespace detail {
HIPSHIFT_FORWARD_TO(call_htanh, htanh)
HIPSHIFT_FORWARD_TO(call_h2tanh, h2tanh)
HIPSHIFT_FORWARD_TO(call_htanh_approx, htanh_approx)
HIPSHIFT_FORWARD_TO(call_h2tanh_approx, h2tanh_approx)
} // namespace detail

#define HIPSHIFT_BOTH(name, suffix)                                            \
  HIPSHIFT_FORWARD(name##suffix)                                               \
  HIPSHIFT_FORWARD(name##2##suffix)
#define HIPSHIFT_COMPARISON(name)                                              \
  HIPSHIFT_BOTH(h##name, )                                                     \
  HIPSHIFT_FORWARD(h##name##2_mask)                                            \
  HIPSHIFT_FORWARD(hb##name##2)

HIPSHIFT_BOTH(hadd, _rn)
HIPSHIFT_BOTH(hsub, _rn)
HIPSHIFT_BOTH(hmul, _rn)
HIPSHIFT_BOTH(hadd, _sat)
HIPSHIFT_BOTH(hsub, _sat)
HIPSHIFT_BOTH(hmul, _sat)
HIPSHIFT_BOTH(hmax, )
HIPSHIFT_BOTH(hmin, )
HIPSHIFT_BOTH(hmax, _nan)
HIPSHIFT_BOTH(hmin, _nan)
HIPSHIFT_BOTH(hfma, )
HIPSHIFT_BOTH(hfma, _sat)
HIPSHIFT_BOTH(hfma, _relu)
HIPSHIFT_COMPARISON(eq)
HIPSHIFT_COMPARISON(ne)
HIPSHIFT_COMPARISON(lt)
HIPSHIFT_COMPARISON(le)
HIPSHIFT_COMPARISON(gt)
HIPSHIFT_COMPARISON(ge)
HIPSHIFT_COMPARISON(equ)
HIPSHIFT_COMPARISON(neu)
HIPSHIFT_COMPARISON(ltu)
HIPSHIFT_COMPARISON(leu)
HIPSHIFT_COMPARISON(gtu)
HIPSHIFT_COMPARISON(geu)
HIPSHIFT_FORWARD(hcmadd)
HIPSHIFT_FORWARD(hisnan2)
HIPSHIFT_FORWARD(hisinf)
HIPSHIFT_FORWARD_TO(htanh, detail::call_htanh)
HIPSHIFT_FORWARD_TO(h2tanh, detail::call_h2tanh)
HIPSHIFT_FORWARD_TO(htanh_approx, detail::call_htanh_approx)
HIPSHIFT_FORWARD_TO(h2tanh_approx, detail::call_h2tanh_approx)

#undef HIPSHIFT_COMPARISON
#undef HIPSHIFT_BOTH

} // namespace hipshift

#endif

#endif // HIPSHIFT_HALF_H
