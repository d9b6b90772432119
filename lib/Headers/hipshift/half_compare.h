// hipshift: off
// CUDA's comparisons of half and half2, which win overload resolution. HIP's <=
// and >= are true of NaN, and its != on pairs needs only one half to differ.

#ifndef HIPSHIFT_HALF_COMPARE_H
#define HIPSHIFT_HALF_COMPARE_H

#if defined(__HIP__)

#include <hip/hip_fp16.h>

#define HIPSHIFT_COMPARE(op, Type)                                             \
  __attribute__((enable_if(2 > 1, ""))) __host__ __device__ inline bool        \
  operator op(const Type &a, const Type &b)

#if !defined(__HIP_NO_HALF_OPERATORS__) && !defined(__CUDA_NO_HALF_OPERATORS__)

HIPSHIFT_COMPARE(<=, __half) {
  return __half_raw(a).data <= __half_raw(b).data;
}
HIPSHIFT_COMPARE(>=, __half) { return b <= a; }

#if !defined(__CUDA_NO_HALF2_OPERATORS__)
HIPSHIFT_COMPARE(<=, __half2) {
  const auto each = __half2_raw(a).data <= __half2_raw(b).data;
  return each.x && each.y;
}
HIPSHIFT_COMPARE(>=, __half2) { return b <= a; }
HIPSHIFT_COMPARE(!=, __half2) {
  const auto each = __half2_raw(a).data != __half2_raw(b).data;
  return each.x && each.y;
}
#endif

#endif

#undef HIPSHIFT_COMPARE

#endif

#endif // HIPSHIFT_HALF_COMPARE_H
