// hipshift: off
// Shifts by a count that can reach the operand's width. C++ leaves those
// undefined; NVIDIA's hardware shifts every bit out, and AMD's shifts none.

#ifndef HIPSHIFT_SHIFT_H
#define HIPSHIFT_SHIFT_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#define HIPSHIFT_SHIFT __host__ __device__ constexpr
#elif defined(__CUDACC__)
#define HIPSHIFT_SHIFT __host__ __device__ __forceinline__ constexpr
#else
#define HIPSHIFT_SHIFT constexpr
#endif

#ifdef __cplusplus
namespace hipshift {

// Host code keeps the host's shifts, as it does under nvcc.

template <class T, class Count>
HIPSHIFT_SHIFT auto shift_left(T x, Count count) -> decltype(x << count) {
#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
  return unsigned(count) < 8 * sizeof(x << count) ? x << unsigned(count) : 0;
#else
  return x << count;
#endif
}

template <class T, class Count>
HIPSHIFT_SHIFT auto shift_right(T x, Count count) -> decltype(x >> count) {
#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
  constexpr unsigned width = 8 * sizeof(x >> count);
  return unsigned(count) < width ? x >> unsigned(count) : x >> (width - 1) >> 1;
#else
  return x >> count;
#endif
}

} // namespace hipshift
#endif

#undef HIPSHIFT_SHIFT

#endif // HIPSHIFT_SHIFT_H
