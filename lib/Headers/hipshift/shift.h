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
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
  return unsigned(count) < 8 * sizeof(x << count) ? x << unsigned(count) : 0;
#else
  return x << count;
#endif
}

template <class T, class Count>
HIPSHIFT_SHIFT auto shift_right(T x, Count count) -> decltype(x >> count) {
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
  constexpr unsigned width = 8 * sizeof(x >> count);
  return unsigned(count) < width ? x >> unsigned(count) : x >> (width - 1) >> 1;
#else
  return x >> count;
#endif
}

} // namespace hipshift
#endif

#undef HIPSHIFT_SHIFT

// For portable style. No function gives nvcc the same code as the operator
// does: it folds `1u << 32` to 0, but not once the count is a parameter.
#if defined(__HIP__)
#define HIPSHIFT_SHIFT_LEFT(x, count) ::hipshift::shift_left(x, count)
#define HIPSHIFT_SHIFT_RIGHT(x, count) ::hipshift::shift_right(x, count)
#else
#define HIPSHIFT_SHIFT_LEFT(x, count) ((x) << (count))
#define HIPSHIFT_SHIFT_RIGHT(x, count) ((x) >> (count))
#endif

#endif // HIPSHIFT_SHIFT_H
