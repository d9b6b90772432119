// hipshift: off
// Conversions to and from half and bfloat16 that round and saturate as CUDA's
// do.

#ifndef HIPSHIFT_HALF_CONVERT_H
#define HIPSHIFT_HALF_CONVERT_H

#if defined(__HIP__)

#include "convert.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

namespace hipshift {
namespace detail {

// PyTorch's build hides the conversions between __half and built-in types.
__host__ __device__ inline float as_float(__half x) { return __half2float(x); }
__host__ __device__ inline float as_float(__hip_bfloat16 x) { return x; }

template <class Half> __host__ __device__ inline Half as_half(Half x) {
  return x;
}
template <class Half> __host__ __device__ inline Half as_half(float x) {
  return Half(x);
}
template <> __host__ __device__ inline __half as_half<__half>(float x) {
  return __builtin_bit_cast(__half, static_cast<_Float16>(x));
}
template <class Half> __host__ __device__ inline Half as_half(_Float16 x) {
  return __builtin_bit_cast(Half, x);
}

template <class Half, rounding R, class T>
__host__ __device__ inline Half to_half(T x) {
  HIPSHIFT_AS_WRITTEN
  const float wide = round_to_odd(x);
  const Half nearest = as_half<Half>(wide);
  const short bits = __builtin_bit_cast(short, nearest);
  const int step = rounding_step<R>(bits < 0, wide - as_float(nearest));
  return __builtin_bit_cast(Half, static_cast<short>(bits + step));
}

} // namespace detail

#define HIPSHIFT_FROM(r, half, Half, from, From)                               \
  __host__ __device__ inline Half from##2##half##_##r(From x) {                \
    return detail::to_half<Half, detail::rounding::r>(x);                      \
  }
#define HIPSHIFT_TO(r, half, Half, to, Int)                                    \
  __host__ __device__ inline Int half##2##to##_##r(Half x) {                   \
    return detail::to_integer<Int, detail::rounding::r>(detail::as_float(x));  \
  }
#define HIPSHIFT_BOTH_WAYS(...)                                                \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FROM, __VA_ARGS__)                           \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO, __VA_ARGS__)

#define HIPSHIFT_CONVERSIONS(half, Half)                                       \
  HIPSHIFT_BOTH_WAYS(half, Half, short, short)                                 \
  HIPSHIFT_BOTH_WAYS(half, Half, ushort, unsigned short)                       \
  HIPSHIFT_BOTH_WAYS(half, Half, int, int)                                     \
  HIPSHIFT_BOTH_WAYS(half, Half, uint, unsigned)                               \
  HIPSHIFT_BOTH_WAYS(half, Half, ll, long long)                                \
  HIPSHIFT_BOTH_WAYS(half, Half, ull, unsigned long long)                      \
  HIPSHIFT_TO(rz, half, Half, char, signed char)                               \
  HIPSHIFT_TO(rz, half, Half, uchar, unsigned char)                            \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FROM, half, Half, float, float)              \
  __host__ __device__ inline Half double2##half(double x) {                    \
    return detail::to_half<Half, detail::rounding::rn>(x);                     \
  }

HIPSHIFT_CONVERSIONS(half, __half)
HIPSHIFT_CONVERSIONS(bfloat16, __hip_bfloat16)

#undef HIPSHIFT_CONVERSIONS
#undef HIPSHIFT_BOTH_WAYS
#undef HIPSHIFT_TO
#undef HIPSHIFT_FROM

__host__ __device__ inline __hip_bfloat162 floats2bfloat162_rn(float low,
                                                               float high) {
  return {__float2bfloat16(low), __float2bfloat16(high)};
}
__host__ __device__ inline __hip_bfloat162 float2bfloat162_rn(float x) {
  return floats2bfloat162_rn(x, x);
}

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace hipshift {

#define HIPSHIFT_BOTH_WAYS(half, other)                                        \
  HIPSHIFT_FORWARD_ROUNDINGS(half##2##other)                                   \
  HIPSHIFT_FORWARD_ROUNDINGS(other##2##half)

#define HIPSHIFT_CONVERSIONS(half)                                             \
  HIPSHIFT_BOTH_WAYS(half, short)                                              \
  HIPSHIFT_BOTH_WAYS(half, ushort)                                             \
  HIPSHIFT_BOTH_WAYS(half, int)                                                \
  HIPSHIFT_BOTH_WAYS(half, uint)                                               \
  HIPSHIFT_BOTH_WAYS(half, ll)                                                 \
  HIPSHIFT_BOTH_WAYS(half, ull)                                                \
  HIPSHIFT_FORWARD(half##2char_rz)                                             \
  HIPSHIFT_FORWARD(half##2uchar_rz)                                            \
  HIPSHIFT_FORWARD_ROUNDINGS(float2##half)                                     \
  HIPSHIFT_FORWARD(double2##half)

HIPSHIFT_CONVERSIONS(half)
HIPSHIFT_CONVERSIONS(bfloat16)
HIPSHIFT_FORWARD(floats2bfloat162_rn)
HIPSHIFT_FORWARD(float2bfloat162_rn)

#undef HIPSHIFT_CONVERSIONS
#undef HIPSHIFT_BOTH_WAYS

} // namespace hipshift

#endif

#endif // HIPSHIFT_HALF_CONVERT_H
