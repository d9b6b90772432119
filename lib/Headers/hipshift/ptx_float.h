// hipshift: off
// PTX's floating-point arithmetic, in every precision. Only fma fuses.
#ifndef HIPSHIFT_PTX_FLOAT_H
#define HIPSHIFT_PTX_FLOAT_H

#include "ptx_formats.h"
#include "rounding.h"

#if defined(__HIP__)
namespace hipshift::ptx {

namespace detail {

/// Runs `op` on each element, between the modifiers' effects on its operands
/// and on its result.
template <unsigned Modifiers, class T, class Op, class... More>
__device__ __forceinline__ T apply(Op op, T a, More... more) {
  if constexpr (is_pair<T>)
    return T{apply<Modifiers>(op, a[0], more[0]...),
             apply<Modifiers>(op, a[1], more[1]...)};
  else
    return limit<Modifiers>(
        flush<Modifiers>(op(flush<Modifiers>(a), flush<Modifiers>(more)...)));
}

// Defines `name<Direction>(operands...)` for float and double, from the
// intrinsics that round in each direction.
#define HIPSHIFT_PTX_DIRECTED(name, single, twice)                             \
  template <unsigned Direction, class T, class... More>                        \
  __device__ __forceinline__ T name(T a, More... more) {                       \
    if constexpr (sizeof(T) == 4)                                              \
      return Direction == rz   ? hipshift::single##_rz(a, more...)             \
             : Direction == rm ? hipshift::single##_rd(a, more...)             \
                               : hipshift::single##_ru(a, more...);            \
    else                                                                       \
      return Direction == rz   ? hipshift::twice##_rz(a, more...)              \
             : Direction == rm ? hipshift::twice##_rd(a, more...)              \
                               : hipshift::twice##_ru(a, more...);             \
  }
HIPSHIFT_PTX_DIRECTED(directed_add, fadd, dadd)
HIPSHIFT_PTX_DIRECTED(directed_mul, fmul, dmul)
HIPSHIFT_PTX_DIRECTED(directed_fma, fmaf, fma)
HIPSHIFT_PTX_DIRECTED(directed_div, fdiv, ddiv)
HIPSHIFT_PTX_DIRECTED(directed_sqrt, fsqrt, dsqrt)
#undef HIPSHIFT_PTX_DIRECTED

// A float has over twice a bf16's digits, so rounding a sum or a product twice
// does no harm.
template <unsigned Direction, class T>
__device__ __forceinline__ T sum(T a, T b) {
#pragma clang fp contract(off)
  if constexpr (std::is_same<T, bf16>::value)
    return narrow<T>(widen(a) + widen(b));
  else if constexpr (Direction == rn)
    return a + b;
  else
    return directed_add<Direction>(a, b);
}

template <unsigned Direction, class T>
__device__ __forceinline__ T product(T a, T b) {
#pragma clang fp contract(off)
  if constexpr (std::is_same<T, bf16>::value)
    return narrow<T>(widen(a) * widen(b));
  else if constexpr (Direction == rn)
    return a * b;
  else
    return directed_mul<Direction>(a, b);
}

/// Rounds to an odd double first, which keeps the second rounding right.
__device__ __forceinline__ bf16 fused_bf16(double a, double b, double c) {
#pragma clang fp contract(off)
  const double exact = a * b;
  const double total = exact + c;
  const double from_c = total - exact;
  const double error = (exact - (total - from_c)) + (c - from_c);
  uint64_t odd = bits(total);
  if (__builtin_isfinite(total) && error != 0 && odd % 2 == 0)
    odd += is_negative(error) == is_negative(total) ? 1 : -1;
  return narrow<bf16>(view<double>(odd));
}

template <unsigned Direction, class T>
__device__ __forceinline__ T fused(T a, T b, T c) {
  if constexpr (std::is_same<T, bf16>::value)
    return fused_bf16(widen(a), widen(b), widen(c));
  else if constexpr (Direction == rn)
    return __builtin_elementwise_fma(a, b, c);
  else
    return directed_fma<Direction>(a, b, c);
}

template <unsigned Direction, class T>
__device__ __forceinline__ T quotient(T a, T b) {
  if constexpr (Direction == rn)
    return a / b;
  else
    return directed_div<Direction>(a, b);
}

template <unsigned Direction, class T> __device__ __forceinline__ T root(T a) {
  if constexpr (Direction == rn)
    return __builtin_elementwise_sqrt(a);
  else
    return directed_sqrt<Direction>(a);
}

template <class T> __device__ __forceinline__ T negated(T a) {
  if constexpr (std::is_class<T>::value)
    return view<T>(bits(a) ^ format<T>::sign);
  else
    return -a;
}

/// The greater or the lesser operand, where -0 is less than +0.
template <bool Greater, unsigned Modifiers, class T>
__device__ __forceinline__ T extreme(T a, T b) {
  if ((Modifiers & keep_nan) != 0 ? is_nan(a) || is_nan(b)
                                  : is_nan(a) && is_nan(b))
    return view<T>(format<T>::nan);
  if constexpr ((Modifiers & xorsign_abs) != 0) {
    const T size =
        extreme<Greater, 0>(view<T>(magnitude(a)), view<T>(magnitude(b)));
    return is_negative(a) == is_negative(b) ? size : negated(size);
  }
  if (widen(a) == widen(b))
    return view<T>(Greater ? bits(a) & bits(b) : bits(a) | bits(b));
  return is_nan(b) || (Greater ? widen(a) > widen(b) : widen(a) < widen(b)) ? a
                                                                            : b;
}

/// .ftz also flushes a product that only rounding made normal. Computing it
/// twice as large tells.
template <unsigned Modifiers, class T, class Op>
__device__ __forceinline__ T flush_product(T result, Op doubled) {
  if constexpr ((Modifiers & ftz) != 0 && std::is_same<T, float>::value)
    if (__builtin_fabsf(result) == 0x1p-126F &&
        __builtin_fabsf(doubled(2.0F)) < 0x1p-125F)
      return __builtin_copysignf(0, result);
  return result;
}

/// Computes `op` in at least single precision.
template <unsigned Modifiers, class T, class Op>
__device__ __forceinline__ T approximate(Op op, T a) {
  return apply<Modifiers>(
      [op](auto x) { return narrow<decltype(x)>(op(widen(x))); }, a);
}

} // namespace detail

/// The integer instructions of the same names are in ptx_integer.h.
template <class T>
using floating = std::enable_if_t<!std::is_integral<T>::value, reg<T>>;

template <class T, unsigned M = rn>
__device__ __forceinline__ floating<T> add(reg<T> a, reg<T> b) {
  return detail::apply<M>(
      [](auto x, auto y) { return detail::sum<M & rounding_field>(x, y); },
      a.value, b.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ floating<T> neg(reg<T> a) {
  return detail::apply<M>([](auto x) { return detail::negated(x); }, a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ floating<T> sub(reg<T> a, reg<T> b) {
  return add<T, M>(a, neg(b));
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> mul(reg<T> a, reg<T> b) {
  return detail::apply<M>(
      [](auto x, auto y) {
        return detail::flush_product<M>(
            detail::product<M & rounding_field>(x, y), [&](auto two) {
              return detail::product<M & rounding_field>(two * x, y);
            });
      },
      a.value, b.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> fma(reg<T> a, reg<T> b, reg<T> c) {
  return detail::apply<M>(
      [](auto x, auto y, auto z) {
        return detail::flush_product<M>(
            detail::fused<M & rounding_field>(x, y, z), [&](auto two) {
              return detail::fused<M & rounding_field>(two * x, y, two * z);
            });
      },
      a.value, b.value, c.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ floating<T> div(reg<T> a, reg<T> b) {
  return detail::apply<M>(
      [](T x, T y) { return detail::quotient<M & rounding_field>(x, y); },
      a.value, b.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> rcp(reg<T> a) {
  return div<T, M>(T{1}, a);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> sqrt(reg<T> a) {
  return detail::apply<M>(
      [](T x) { return detail::root<M & rounding_field>(x); }, a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ floating<T> abs(reg<T> a) {
  return detail::apply<M>(
      [](auto x) { return detail::view<decltype(x)>(detail::magnitude(x)); },
      a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ floating<T> min(reg<T> a, reg<T> b) {
  return detail::apply<M>(
      [](auto x, auto y) { return detail::extreme<false, M>(x, y); }, a.value,
      b.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ floating<T> max(reg<T> a, reg<T> b) {
  return detail::apply<M>(
      [](auto x, auto y) { return detail::extreme<true, M>(x, y); }, a.value,
      b.value);
}
template <class T>
__device__ __forceinline__ reg<T> copysign(reg<T> sign, reg<T> size) {
  return __builtin_elementwise_copysign(size.value, sign.value);
}

// Approximations are at least as close as PTX asks, but not bit for bit.
// AMD's own instructions flush subnormal numbers, so they serve for .ftz.
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> rcp_approx(reg<T> a) {
  if constexpr (sizeof(T) == 4 && M == ftz)
    return detail::approximate<M>(
        [](float x) { return __builtin_amdgcn_rcpf(x); }, a.value);
  else
    return rcp<T, M>(a);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> div_approx(reg<T> a, reg<T> b) {
  if constexpr (M == ftz)
    return mul<T, M>(a, rcp_approx<T, M>(b));
  else // PTX takes the reciprocal of so large a divisor to be zero.
    return abs(b).value > 0x1p126F ? mul(a, copysign<T>(b, T{0})) : div(a, b);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> sqrt_approx(reg<T> a) {
  return detail::approximate<M>(
      [](float x) {
        return M == ftz ? __builtin_amdgcn_sqrtf(x) : __builtin_sqrtf(x);
      },
      a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> rsqrt_approx(reg<T> a) {
  return detail::approximate<M>(
      [](T x) { return sizeof(T) == 4 ? ::rsqrtf(x) : ::rsqrt(double{x}); },
      a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> ex2_approx(reg<T> a) {
  return detail::approximate<M>(
      [](float x) {
        return M == ftz ? __builtin_amdgcn_exp2f(x) : __builtin_exp2f(x);
      },
      a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> lg2_approx(reg<T> a) {
  return detail::approximate<M>(
      [](float x) {
        return M == ftz ? __builtin_amdgcn_logf(x) : __builtin_log2f(x);
      },
      a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> sin_approx(reg<T> a) {
  return detail::approximate<M>([](float x) { return __sinf(x); }, a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> cos_approx(reg<T> a) {
  return detail::approximate<M>([](float x) { return __cosf(x); }, a.value);
}
template <class T, unsigned M = rn>
__device__ __forceinline__ reg<T> tanh_approx(reg<T> a) {
  return detail::approximate<M>([](float x) { return ::tanhf(x); }, a.value);
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_FLOAT_H
