// hipshift: off
// Conversions between number types that give NVIDIA's result for every value.
// Under nvcc they are the plain conversions.

#ifndef HIPSHIFT_CAST_H
#define HIPSHIFT_CAST_H

#if defined(__cplusplus)

#include "host_device.h"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

#include <limits>
#include <type_traits>
#include <utility>

// Naming HIP's types spares a file that has none their headers.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half;
struct __hip_bfloat16;
// NOLINTEND(bugprone-reserved-identifier)

namespace hipshift {
namespace detail {

HIPSHIFT_HOST_DEVICE constexpr float at_least(float x, float bound) {
  return __builtin_fmaxf(x, bound);
}
HIPSHIFT_HOST_DEVICE constexpr double at_least(double x, double bound) {
  return __builtin_fmax(x, bound);
}

// Cuts the fraction off, and stops at the ends of the integer's range. NaN
// gives zero, but only the top bit if either type has 64 bits.
template <class Int, class Real>
HIPSHIFT_HOST_DEVICE constexpr Int saturate(Real x) {
  constexpr Int lowest = std::numeric_limits<Int>::lowest(),
                highest = (std::numeric_limits<Int>::max)();
  constexpr bool wide = sizeof(Int) == 8 || sizeof(Real) == 8;
  const Int number =
      x >= static_cast<Real>(highest)
          ? highest
          : static_cast<Int>(at_least(x, static_cast<Real>(lowest)));
  constexpr Int for_nan =
      wide ? static_cast<Int>(1ull << (8 * sizeof(Int) - 1)) : 0;
  return __builtin_isnan(x) ? for_nan : number;
}

// Rounding to odd cuts a value to a float and sets the last bit if any was
// lost. A later rounding to a narrower type is then as good as a single one.
HIPSHIFT_HOST_DEVICE inline float round_to_odd(float x) { return x; }

HIPSHIFT_HOST_DEVICE inline float round_to_odd(double x) {
  float result = static_cast<float>(x);
  const double gained = __builtin_fabs(result) - __builtin_fabs(x);
  unsigned bits;
  __builtin_memcpy(&bits, &result, sizeof bits);
  bits = (bits - (gained > 0)) | (gained < 0 || gained > 0);
  __builtin_memcpy(&result, &bits, sizeof bits);
  return result;
}

template <class Int> HIPSHIFT_HOST_DEVICE inline float round_to_odd(Int x) {
  const bool negative =
      std::is_signed<Int>::value && static_cast<long long>(x) < 0;
  const unsigned long long bits = x, size = negative ? -bits : bits;
  const unsigned long long lost =
      size >> 24 ? ~0ull >> (__builtin_clzll(size) + 24) : 0;
  const float odd = static_cast<float>((size | ((size & lost) + lost)) & ~lost);
  return negative ? -odd : odd;
}

template <class T> using is_bfloat16 = std::is_same<T, __hip_bfloat16>;
template <class T>
constexpr bool is_half =
    std::is_same<T, __half>::value || is_bfloat16<T>::value;

// The integer type that holds a T. There is none for bool, or beyond 64 bits.
template <class T, bool = std::is_enum<T>::value, class = void>
struct integer {};
template <class T>
struct integer<T, false,
               std::enable_if_t<std::is_integral<T>::value &&
                                !std::is_same<T, bool>::value &&
                                (std::numeric_limits<T>::digits <= 64)>> {
  using type = T;
};
template <class T>
struct integer<T, true> : integer<std::underlying_type_t<T>> {};

// The floating type by which a value gets to an Int, if it takes that way.
template <class Int> struct route {
  HIPSHIFT_HOST_DEVICE static float of(float);
  HIPSHIFT_HOST_DEVICE static double of(double);
  HIPSHIFT_HOST_DEVICE static void of(Int);
};

// Each `convert` is a case that AMD gets wrong, and outranks the plain cast.
template <class To, class From>
HIPSHIFT_HOST_DEVICE constexpr To convert(From &x, long) {
  return To(x);
}

// NVIDIA's hardware saturates at 32 or 64 bits, and a narrower type takes the
// low bits of that. A host has its own way, which stays.
template <
    class To, class From, class Int = typename integer<To>::type,
    class Real = decltype(route<Int>::of(std::declval<From &>())),
    std::enable_if_t<!is_half<From> && !std::is_void<Real>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr To convert(From &x, int) {
#if defined(__HIP_DEVICE_COMPILE__)
  using Word = std::conditional_t<std::is_signed<Int>::value, int, unsigned>;
  using Wide = std::conditional_t<sizeof(Int) == 8, Int, Word>;
  return To(static_cast<Int>(saturate<Wide>(static_cast<Real>(x))));
#else
  return To(x);
#endif
}

// Half and bfloat16 saturate at the integer's own width, on the host too.
template <class To, class From, class Int = typename integer<To>::type,
          std::enable_if_t<is_half<From>, int> = 0>
HIPSHIFT_HOST_DEVICE To convert(From &x, int) {
  return To(saturate<Int>(static_cast<float>(x)));
}

template <class To, class From,
          std::enable_if_t<is_half<To> && is_half<From> &&
                               !std::is_same<To, From>::value,
                           int> = 0>
HIPSHIFT_HOST_DEVICE To convert(From &x, int) {
  return To(static_cast<float>(x));
}

template <class To, class From,
          std::enable_if_t<is_bfloat16<To>::value &&
                               (std::is_integral<From>::value ||
                                std::is_enum<From>::value ||
                                std::is_same<From, double>::value),
                           long> = 0>
HIPSHIFT_HOST_DEVICE To convert(From &x, int) {
  return To(round_to_odd(+x));
}

} // namespace detail

// `(To)x`, for any two types.
template <class To, class From> HIPSHIFT_HOST_DEVICE constexpr To cast(From x) {
  return detail::convert<std::remove_cv_t<To>>(x, 0);
}

namespace detail {

template <class T> struct converting_target {
  T &target;

  template <class From> HIPSHIFT_HOST_DEVICE constexpr T &operator=(From x) {
    target = cast<std::remove_cv_t<T>>(x);
    return target;
  }

  // A half converts the operand, and an integer the result.
#define HIPSHIFT_COMPOUND(op)                                                  \
  template <class From>                                                        \
  HIPSHIFT_HOST_DEVICE constexpr T &operator op## = (From x) {                 \
    using Operand = std::conditional_t<std::is_class<T>::value, T, From>;      \
    return *this = target op cast<Operand>(x);                                 \
  }
  HIPSHIFT_COMPOUND(+)
  HIPSHIFT_COMPOUND(-)
  HIPSHIFT_COMPOUND(*)
  HIPSHIFT_COMPOUND(/)
#undef HIPSHIFT_COMPOUND
};

template <class T>
constexpr bool is_scalar_number = std::is_arithmetic<T>::value || is_half<T>;

template <class From> struct converted_value {
  From value;

  template <class To, std::enable_if_t<is_scalar_number<To>, int> = 0>
  HIPSHIFT_HOST_DEVICE constexpr operator To() const {
    return cast<To>(value);
  }
};

template <class T>
constexpr bool needs_conversion = std::is_integral<T>::value || is_half<T>;

} // namespace detail

// An argument, which then converts to its parameter's type as `cast` does.
template <class From>
HIPSHIFT_HOST_DEVICE constexpr std::conditional_t<
    detail::is_scalar_number<From>, detail::converted_value<From>, From>
converted(From x) {
  return {x};
}

// The left side of an assignment, which then converts as `cast` does.
template <class T, std::enable_if_t<detail::needs_conversion<T>, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr detail::converting_target<T>
converting(T &target) {
  return {target};
}
template <class T,
          std::enable_if_t<
              !detail::needs_conversion<std::remove_reference_t<T>>, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr T &&converting(T &&target) {
  return static_cast<T &&>(target);
}

} // namespace hipshift

#else

namespace hipshift {

// Inlining these first keeps nvcc's code as it was.
#if defined(__CUDACC__)
#define HIPSHIFT_PLAIN __host__ __device__ __forceinline__ constexpr
#else
#define HIPSHIFT_PLAIN constexpr
#endif

#if defined(__NVCC__)
#pragma nv_exec_check_disable
#endif
template <class To, class From> HIPSHIFT_PLAIN To cast(From x) { return To(x); }

template <class From> HIPSHIFT_PLAIN From converted(From x) { return x; }

template <class T> HIPSHIFT_PLAIN T &&converting(T &&target) {
  return static_cast<T &&>(target);
}

#undef HIPSHIFT_PLAIN

} // namespace hipshift

#endif

#endif

#endif // HIPSHIFT_CAST_H
