// hipshift: off
// Conversions from floating point that saturate, as NVIDIA's hardware does.
// HIP's are plain casts, which are undefined out of range and on NaN.

#ifndef HIPSHIFT_CONVERT_H
#define HIPSHIFT_CONVERT_H

#if defined(__HIP__)

#include "cast.h"
#include "rounding.h"

namespace hipshift {
namespace detail {

template <rounding R, class T> __host__ __device__ inline T round_whole(T x) {
  return R == rounding::rn   ? __builtin_elementwise_roundeven(x)
         : R == rounding::rd ? __builtin_elementwise_floor(x)
         : R == rounding::ru ? __builtin_elementwise_ceil(x)
                             : x; // The cast truncates.
}

template <class Int, rounding R, class T>
__host__ __device__ inline Int to_integer(T x) {
  return saturate<Int>(round_whole<R>(x));
}

} // namespace detail

#define HIPSHIFT_TO_INTEGER(r, name, From, Int)                                \
  __device__ inline Int name##_##r(From x) {                                   \
    return detail::to_integer<Int, detail::rounding::r>(x);                    \
  }

HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, float2int, float, int)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, float2uint, float, unsigned)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, float2ll, float, long long)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, float2ull, float,
                       unsigned long long)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, double2int, double, int)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, double2uint, double, unsigned)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, double2ll, double, long long)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, double2ull, double,
                       unsigned long long)

#undef HIPSHIFT_TO_INTEGER

// Clamps to [+0, 1]. NaN gives +0.
__host__ __device__ inline float saturatef(float x) {
  return x > 0 ? __builtin_fminf(x, 1) : 0;
}

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

HIPSHIFT_FORWARD_ROUNDINGS(float2int)
HIPSHIFT_FORWARD_ROUNDINGS(float2uint)
HIPSHIFT_FORWARD_ROUNDINGS(float2ll)
HIPSHIFT_FORWARD_ROUNDINGS(float2ull)
HIPSHIFT_FORWARD_ROUNDINGS(double2int)
HIPSHIFT_FORWARD_ROUNDINGS(double2uint)
HIPSHIFT_FORWARD_ROUNDINGS(double2ll)
HIPSHIFT_FORWARD_ROUNDINGS(double2ull)
HIPSHIFT_FORWARD(saturatef)

} // namespace hipshift

#endif

#endif // HIPSHIFT_CONVERT_H
