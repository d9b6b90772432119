// hipshift: off
// The functions that CUDA adds to <cmath>, for host and device, in float and
// double. HIP has most on the device only, and for double only.

#ifndef HIPSHIFT_CMATH_H
#define HIPSHIFT_CMATH_H

#if defined(__HIP__)

#include <hip/hip_runtime.h>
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

// Defines the call for other types than float: double, or the program's own.
#define HIPSHIFT_OTHER_TYPES(name)                                             \
  template <class... Args>                                                     \
  __host__ __device__ inline auto name(Args... args) {                         \
    using ::name;                                                              \
    return name(args...);                                                      \
  }

// For functions that the host's C library has too.
#define HIPSHIFT_FLOAT_OVERLOAD(name)                                          \
  HIPSHIFT_OTHER_TYPES(name)                                                   \
  __host__ __device__ inline float name(float x) { return ::name##f(x); }

#define HIPSHIFT_WITH_HOST(name)                                               \
  HIPSHIFT_OTHER_TYPES(name)                                                   \
  __device__ inline double name(double x) { return ::name(x); }                \
  __device__ inline float name##f(float x) { return ::name##f(x); }            \
  __host__ inline double name(double x) { return detail::host::name(x); }      \
  __host__ inline float name##f(float x) { return detail::host::name(x); }     \
  __host__ __device__ inline float name(float x) { return name##f(x); }

HIPSHIFT_WITH_HOST(rsqrt)
HIPSHIFT_WITH_HOST(rcbrt)
HIPSHIFT_WITH_HOST(sinpi)
HIPSHIFT_WITH_HOST(cospi)
HIPSHIFT_WITH_HOST(erfcx)
HIPSHIFT_WITH_HOST(erfinv)
HIPSHIFT_WITH_HOST(erfcinv)
HIPSHIFT_WITH_HOST(normcdf)
HIPSHIFT_WITH_HOST(normcdfinv)
HIPSHIFT_FLOAT_OVERLOAD(exp10)
HIPSHIFT_FLOAT_OVERLOAD(j0)
HIPSHIFT_FLOAT_OVERLOAD(j1)
HIPSHIFT_FLOAT_OVERLOAD(y0)
HIPSHIFT_FLOAT_OVERLOAD(y1)

HIPSHIFT_OTHER_TYPES(cyl_bessel_i0)
HIPSHIFT_OTHER_TYPES(cyl_bessel_i1)
HIPSHIFT_OTHER_TYPES(jn)
HIPSHIFT_OTHER_TYPES(yn)
HIPSHIFT_OTHER_TYPES(sincos)

#undef HIPSHIFT_WITH_HOST
#undef HIPSHIFT_FLOAT_OVERLOAD
#undef HIPSHIFT_OTHER_TYPES

__device__ inline float cyl_bessel_i0(float x) { return ::cyl_bessel_i0f(x); }
__device__ inline float cyl_bessel_i1(float x) { return ::cyl_bessel_i1f(x); }

template <class N> __host__ __device__ inline float jn(N n, float x) {
  return ::jnf(n, x);
}
template <class N> __host__ __device__ inline float yn(N n, float x) {
  return ::ynf(n, x);
}

template <class X>
__host__ __device__ inline void sincos(X x, float *sine, float *cosine) {
  ::sincosf(x, sine, cosine);
}
__host__ __device__ inline void sincospif(float x, float *sine, float *cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
__host__ __device__ inline void sincospi(float x, float *sine, float *cosine) {
  sincospif(x, sine, cosine);
}
__host__ __device__ inline void sincospi(double x, double *sine,
                                         double *cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

#define HIPSHIFT_WITH_HOST(name)                                               \
  HIPSHIFT_FORWARD_GLOBAL(name)                                                \
  using ::name##f;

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
HIPSHIFT_FORWARD_GLOBAL(exp10)
HIPSHIFT_FORWARD_GLOBAL(j0)
HIPSHIFT_FORWARD_GLOBAL(j1)
HIPSHIFT_FORWARD_GLOBAL(y0)
HIPSHIFT_FORWARD_GLOBAL(y1)
HIPSHIFT_FORWARD_GLOBAL(jn)
HIPSHIFT_FORWARD_GLOBAL(yn)
HIPSHIFT_FORWARD_GLOBAL(cyl_bessel_i0)
HIPSHIFT_FORWARD_GLOBAL(cyl_bessel_i1)
HIPSHIFT_FORWARD_GLOBAL(sincos)

#undef HIPSHIFT_WITH_HOST

} // namespace hipshift

#endif

#endif // HIPSHIFT_CMATH_H
