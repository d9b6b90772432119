// hipshift: off
// Shifts by a count that can reach the operand's width. C++ leaves those
// undefined; NVIDIA's hardware shifts every bit out, and AMD's shifts none.

#ifndef HIPSHIFT_SHIFT_H
#define HIPSHIFT_SHIFT_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>

namespace hipshift {

template <class T>
__host__ __device__ constexpr auto shift_left(T x, unsigned count) {
  return count < 8 * sizeof(+x) ? x << count : 0;
}

template <class T>
__host__ __device__ constexpr auto shift_right(T x, unsigned count) {
  return count < 8 * sizeof(+x) ? x >> count : x >> (8 * sizeof(+x) - 1) >> 1;
}

} // namespace hipshift

#elif defined(__CUDACC__)

namespace hipshift {

template <class T, class Count>
__host__ __device__ __forceinline__ constexpr auto shift_left(T x,
                                                              Count count) {
  return x << count;
}

template <class T, class Count>
__host__ __device__ __forceinline__ constexpr auto shift_right(T x,
                                                               Count count) {
  return x >> count;
}

} // namespace hipshift

#endif

#endif // HIPSHIFT_SHIFT_H
