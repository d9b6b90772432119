// hipshift: off
// Device functions that HIP computes well for part of their range only.
// cmath.h gives them CUDA's names.

#ifndef HIPSHIFT_CMATH_RANGE_H
#define HIPSHIFT_CMATH_RANGE_H

#include "host_device.h"
#include <math.h>

namespace hipshift {
namespace detail {

HIPSHIFT_HOST_DEVICE inline float library_jn(int n, float x) {
  return ::jnf(n, x);
}
HIPSHIFT_HOST_DEVICE inline double library_jn(int n, double x) {
  return ::jn(n, x);
}
HIPSHIFT_HOST_DEVICE inline float library_yn(int n, float x) {
  return ::ynf(n, x);
}
HIPSHIFT_HOST_DEVICE inline double library_yn(int n, double x) {
  return ::yn(n, x);
}

// HIP recurs upwards, which is stable only up to the order |x|. From there on,
// this multiplies the ratios of neighbouring orders, found downwards.
template <class Real> HIPSHIFT_HOST_DEVICE inline Real bessel_j(int n, Real x) {
#if defined(__HIP_DEVICE_COMPILE__)
  if (n < 0)
    return NAN;
  if (n > 1 && ::fabs(x) < n) {
    const int stable = static_cast<int>(::fabs(x));
    Real ratio = 0, result = library_jn(stable, x);
    for (int k = n + 8 + static_cast<int>(::sqrtf(60.0F * n)); k > stable;
         --k) {
      ratio = x / (2 * k - x * ratio);
      if (k <= n)
        result *= ratio;
    }
    return result;
  }
#endif
  return library_jn(n, x);
}

// HIP's recurrence turns an overflow into NaN.
template <class Real> HIPSHIFT_HOST_DEVICE inline Real bessel_y(int n, Real x) {
  const Real result = library_yn(n, x);
#if defined(__HIP_DEVICE_COMPILE__)
  if (n < 0)
    return NAN;
  if (x >= 0 && !::isfinite(result))
    return -INFINITY;
#endif
  return result;
}

#if defined(__HIP__)
// The length of a vector, or its reciprocal. HIP does not scale the squares.
template <bool Reciprocal, class Real>
__device__ inline Real length(int count, const Real *parts) {
  Real largest = 0, sum = 0;
  for (int i = 0; i < count; ++i)
    largest = ::fmax(largest, ::fabs(parts[i]));
  if (::isinf(largest))
    return Reciprocal ? 0 : largest;
  int exponent = 0;
  ::frexp(largest, &exponent);
  for (int i = 0; i < count; ++i) {
    const Real scaled = ::ldexp(parts[i], -exponent);
    sum += scaled * scaled;
  }
  return Reciprocal ? ::ldexp(1 / ::sqrt(sum), -exponent)
                    : ::ldexp(::sqrt(sum), exponent);
}
#endif

} // namespace detail
} // namespace hipshift

#endif // HIPSHIFT_CMATH_RANGE_H
