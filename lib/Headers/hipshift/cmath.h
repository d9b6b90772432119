// hipshift: off
// The functions that CUDA adds to <cmath>, for host and device, in float and
// double. HIP has most on the device only, and for double only.

#ifndef HIPSHIFT_CMATH_H
#define HIPSHIFT_CMATH_H

#if defined(__CUDACC__) && !defined(__HIP__)

#include "forward.h"

namespace hipshift {

#define HIPSHIFT_WITH_HOST(name)                                               \
  HIPSHIFT_FORWARD_GLOBAL(name)                                                \
  using ::name##f;

// nvcc's host pass does not declare these.
#define HIPSHIFT_DEVICE_ONLY(name)                                             \
  template <class... Args>                                                     \
  __device__ __forceinline__ auto name(Args... args) {                         \
    using ::name;                                                              \
    return name(args...);                                                      \
  }

HIPSHIFT_WITH_HOST(ilogb)
HIPSHIFT_WITH_HOST(lrint)
HIPSHIFT_WITH_HOST(llrint)
HIPSHIFT_WITH_HOST(lround)
HIPSHIFT_WITH_HOST(llround)
HIPSHIFT_WITH_HOST(rsqrt)
HIPSHIFT_WITH_HOST(rcbrt)
HIPSHIFT_WITH_HOST(sinpi)
HIPSHIFT_WITH_HOST(cospi)
HIPSHIFT_WITH_HOST(sincospi)
HIPSHIFT_WITH_HOST(erfcx)
HIPSHIFT_WITH_HOST(erfinv)
HIPSHIFT_WITH_HOST(erfcinv)
HIPSHIFT_WITH_HOST(normcdf)
HIPSHIFT_WITH_HOST(normcdfinv)
HIPSHIFT_WITH_HOST(tgamma)
HIPSHIFT_FORWARD_GLOBAL(pow)
HIPSHIFT_FORWARD_GLOBAL(exp10)
HIPSHIFT_FORWARD_GLOBAL(j0)
HIPSHIFT_FORWARD_GLOBAL(j1)
HIPSHIFT_FORWARD_GLOBAL(y0)
HIPSHIFT_FORWARD_GLOBAL(y1)
HIPSHIFT_WITH_HOST(jn)
HIPSHIFT_WITH_HOST(yn)
HIPSHIFT_DEVICE_ONLY(norm)
HIPSHIFT_DEVICE_ONLY(normf)
HIPSHIFT_DEVICE_ONLY(rnorm)
HIPSHIFT_DEVICE_ONLY(rnormf)
HIPSHIFT_FORWARD(log2f)
HIPSHIFT_FORWARD(powf)
HIPSHIFT_FORWARD(fdividef)
HIPSHIFT_FORWARD_GLOBAL(cyl_bessel_i0)
HIPSHIFT_FORWARD_GLOBAL(cyl_bessel_i1)
HIPSHIFT_FORWARD_GLOBAL(sincos)

#undef HIPSHIFT_WITH_HOST
#undef HIPSHIFT_DEVICE_ONLY

} // namespace hipshift

#elif defined(__cplusplus) // HIP on AMD, or a host compiler.

#include "cast.h"
#include "cmath_range.h"
#include "host_device.h"
#include <limits.h>
#include <math.h>

namespace hipshift {
namespace detail {
namespace host {

constexpr long double pi = 3.14159265358979323846264338327950288L;

inline double rsqrt(double x) { return 1 / ::sqrt(x); }
inline double rcbrt(double x) { return 1 / ::cbrt(x); }

// The argument is reduced before it meets pi, so that zeros are exact.
inline double sinpi(double x) {
  const double turn = ::remainder(x, 2), size = ::fabs(turn);
  if (size == 0 || size == 1)
    return ::copysign(0.0, x);
  return ::copysignl(::sinl(pi * (size > 0.5 ? 1 - size : size)), turn);
}

inline double cospi(double x) {
  return ::sinl(pi * (0.5L - ::fabs(::remainder(x, 2))));
}

inline double erfcx(double x) {
  const long double square = static_cast<long double>(x) * x;
  if (!(x > 26))
    return ::expl(square) * ::erfcl(x);
  long double sum = 1, term = 1; // erfc would underflow: its asymptotic series.
  for (int n = 1; n < 9; ++n)
    sum += term *= (1 - 2 * n) / (2 * square);
  return sum / (x * ::sqrtl(pi));
}

// Newton's method on log erfc, which is concave, so the steps never overshoot.
inline double erfc_root(double y) {
  long double x = ::sqrtl(-::logl(y));
  for (int step = 0; step < 8; ++step) {
    const long double value = ::erfcl(x);
    x += ::logl(value / y) * value * ::expl(x * x) * ::sqrtl(pi) / 2;
  }
  return x;
}

inline double erfinv(double y) {
  const double size = ::fabs(y);
  if (!(size < 0.5))
    return ::copysign(size == 1 ? HUGE_VAL : erfc_root(1 - size), y);
  long double x = 0;
  for (int step = 0; step < 6; ++step)
    x += (size - ::erfl(x)) * ::expl(x * x) * ::sqrtl(pi) / 2;
  return ::copysignl(x, y);
}

inline double erfcinv(double y) {
  return y != 0 && y < 0.5 ? erfc_root(y) : erfinv(1 - y);
}

inline double normcdf(double x) { return ::erfcl(-x / ::sqrtl(2)) / 2; }
inline double normcdfinv(double p) { return 0 - ::sqrtl(2) * erfcinv(2 * p); }

} // namespace host
} // namespace detail

#if defined(__HIP_DEVICE_COMPILE__)
#define HIPSHIFT_CALL(name, suffix) ::name##suffix
#else
#define HIPSHIFT_CALL(name, suffix) detail::host::name
#endif

// Defines the call for types with no overload below, such as the program's own.
#if defined(__HIP__)
#define HIPSHIFT_OTHER_TYPES(name)                                             \
  template <class... Args>                                                     \
  __host__ __device__ inline auto name(Args... args) {                         \
    using ::name;                                                              \
    return name(args...);                                                      \
  }
#else
#define HIPSHIFT_OTHER_TYPES(name)
#endif

// For functions that the host's C library has too.
#define HIPSHIFT_FROM_LIBRARY(name)                                            \
  HIPSHIFT_OTHER_TYPES(name)                                                   \
  HIPSHIFT_HOST_DEVICE inline double name(double x) { return ::name(x); }      \
  HIPSHIFT_HOST_DEVICE inline float name(float x) { return ::name##f(x); }

// A result of zero is given as `zero`, since HIP's can have the other sign.
#define HIPSHIFT_WITH_ZERO(name, zero)                                         \
  HIPSHIFT_OTHER_TYPES(name)                                                   \
  HIPSHIFT_HOST_DEVICE inline double name(double x) {                          \
    const double result = HIPSHIFT_CALL(name, )(x);                            \
    return result == 0 ? (zero) : result;                                      \
  }                                                                            \
  HIPSHIFT_HOST_DEVICE inline float name##f(float x) {                         \
    const float result = HIPSHIFT_CALL(name, f)(x);                            \
    return result == 0 ? (zero) : result;                                      \
  }                                                                            \
  HIPSHIFT_HOST_DEVICE inline float name(float x) { return name##f(x); }
#define HIPSHIFT_WITH_HOST(name) HIPSHIFT_WITH_ZERO(name, result)

HIPSHIFT_WITH_HOST(rsqrt)
HIPSHIFT_WITH_HOST(rcbrt)
HIPSHIFT_WITH_ZERO(sinpi, 0 * x)
HIPSHIFT_WITH_ZERO(cospi, 0)
HIPSHIFT_WITH_HOST(erfcx)
HIPSHIFT_WITH_HOST(erfinv)
HIPSHIFT_WITH_HOST(erfcinv)
HIPSHIFT_WITH_HOST(normcdf)
HIPSHIFT_WITH_ZERO(normcdfinv, 0)
HIPSHIFT_FROM_LIBRARY(exp10)
HIPSHIFT_FROM_LIBRARY(j0)
HIPSHIFT_FROM_LIBRARY(j1)
HIPSHIFT_FROM_LIBRARY(y0)
HIPSHIFT_FROM_LIBRARY(y1)
HIPSHIFT_OTHER_TYPES(jn)
HIPSHIFT_OTHER_TYPES(yn)
HIPSHIFT_OTHER_TYPES(norm)
HIPSHIFT_OTHER_TYPES(rnorm)
HIPSHIFT_OTHER_TYPES(sincos)
HIPSHIFT_OTHER_TYPES(cyl_bessel_i0)
HIPSHIFT_OTHER_TYPES(cyl_bessel_i1)

#undef HIPSHIFT_WITH_HOST
#undef HIPSHIFT_WITH_ZERO
#undef HIPSHIFT_FROM_LIBRARY
#undef HIPSHIFT_OTHER_TYPES
#undef HIPSHIFT_CALL

#if defined(__HIP__)
__device__ inline float cyl_bessel_i0(float x) { return ::cyl_bessel_i0f(x); }
__device__ inline float cyl_bessel_i1(float x) { return ::cyl_bessel_i1f(x); }
// AMD's is NaN for large negative arguments.
__device__ inline double cyl_bessel_i1(double x) {
  return ::copysign(::cyl_bessel_i1(::fabs(x)), x);
}

// HIP's __log2f takes a subnormal number for zero.
__device__ inline float log2f(float x) { return __builtin_log2f(x); }

// HIP's __powf is powf, which has a value for a negative base and for 0^0.
__device__ inline float powf(float x, float y) {
  return __builtin_exp2f(y * __builtin_log2f(x));
}

// As on NVIDIA, a reciprocal that would be subnormal is zero.
__device__ inline float fdividef(float x, float y) {
#pragma clang fp contract(off)
  const float scale = __builtin_fabsf(y) < 0x1p-126F ? 0x1p24F : 1;
  return x * scale * __builtin_amdgcn_rcpf(y * scale);
}

#define HIPSHIFT_LENGTH(name, reciprocal)                                      \
  __device__ inline float name##f(int count, const float *parts) {             \
    return detail::length<reciprocal>(count, parts);                           \
  }                                                                            \
  template <class N>                                                           \
  __device__ inline double name(N count, const double *parts) {                \
    return detail::length<reciprocal>(count, parts);                           \
  }                                                                            \
  template <class N> __device__ inline double name(N count, double *parts) {   \
    return detail::length<reciprocal>(count, parts);                           \
  }
HIPSHIFT_LENGTH(norm, false)
HIPSHIFT_LENGTH(rnorm, true)
#undef HIPSHIFT_LENGTH
#endif

template <class T, class U>
HIPSHIFT_HOST_DEVICE inline auto pow(T base, U exponent) {
  using ::pow;
  return pow(base, exponent);
}
HIPSHIFT_HOST_DEVICE inline double pow(float base, int exponent) {
  return ::pow(static_cast<double>(base), exponent);
}

// Of NaN, AMD's gives INT_MAX.
template <class T> HIPSHIFT_HOST_DEVICE inline int ilogb(T x) {
  return x != x ? INT_MIN : ::ilogb(x);
}
HIPSHIFT_HOST_DEVICE inline int ilogbf(float x) { return ilogb(x); }

// AMD's tgammaf is zero below -31, where a float still holds the result.
HIPSHIFT_HOST_DEVICE inline float tgammaf(float x) {
  return x < -31 ? ::tgamma(static_cast<double>(x)) : ::tgammaf(x);
}
template <class T> HIPSHIFT_HOST_DEVICE inline auto tgamma(T x) {
  using ::tgamma;
  return tgamma(x);
}
HIPSHIFT_HOST_DEVICE inline float tgamma(float x) { return tgammaf(x); }

HIPSHIFT_HOST_DEVICE inline float jnf(int n, float x) {
  return detail::bessel_j(n, x);
}
HIPSHIFT_HOST_DEVICE inline float ynf(int n, float x) {
  return detail::bessel_y(n, x);
}
// NVIDIA's devices saturate. A host has its own way, which `cast` keeps.
#define HIPSHIFT_ROUNDING(Int, name, to_whole)                                 \
  template <class T> HIPSHIFT_HOST_DEVICE inline Int name(T x) {               \
    return cast<Int>(__builtin_##to_whole(x));                                 \
  }                                                                            \
  HIPSHIFT_HOST_DEVICE inline Int name(float x) {                              \
    return cast<Int>(__builtin_##to_whole##f(x));                              \
  }                                                                            \
  HIPSHIFT_HOST_DEVICE inline Int name##f(float x) { return name(x); }
HIPSHIFT_ROUNDING(long, lrint, rint)
HIPSHIFT_ROUNDING(long long, llrint, rint)
HIPSHIFT_ROUNDING(long, lround, round)
HIPSHIFT_ROUNDING(long long, llround, round)
#undef HIPSHIFT_ROUNDING

template <class N> HIPSHIFT_HOST_DEVICE inline float jn(N n, float x) {
  return jnf(n, x);
}
template <class N> HIPSHIFT_HOST_DEVICE inline float yn(N n, float x) {
  return ynf(n, x);
}
template <class N> HIPSHIFT_HOST_DEVICE inline double jn(N n, double x) {
  return detail::bessel_j(n, x);
}
template <class N> HIPSHIFT_HOST_DEVICE inline double yn(N n, double x) {
  return detail::bessel_y(n, x);
}

template <class X>
HIPSHIFT_HOST_DEVICE inline void sincos(X x, float *sine, float *cosine) {
  ::sincosf(x, sine, cosine);
}
HIPSHIFT_HOST_DEVICE inline void sincospif(float x, float *sine,
                                           float *cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
HIPSHIFT_HOST_DEVICE inline void sincospi(float x, float *sine, float *cosine) {
  sincospif(x, sine, cosine);
}
HIPSHIFT_HOST_DEVICE inline void sincospi(double x, double *sine,
                                          double *cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

} // namespace hipshift

#endif

#endif // HIPSHIFT_CMATH_H
