// hipshift: off
// CUDA's comparisons of bfloat16 pairs, which hold if they hold of both halves.
// HIP's compare the wrong halves, and its != needs only one to differ. These
// win overload resolution, in templates and macros too.

#ifndef HIPSHIFT_BFLOAT16_COMPARE_H
#define HIPSHIFT_BFLOAT16_COMPARE_H

#if defined(__HIP__) && !defined(__CUDA_NO_BFLOAT162_OPERATORS__)

#include <hip/hip_bf16.h>

#define HIPSHIFT_COMPARE(op)                                                   \
  __attribute__((enable_if(2 > 1, ""))) __host__ __device__ inline bool        \
  operator op(const __hip_bfloat162 &a, const __hip_bfloat162 &b) {            \
    const float2 left = __bfloat1622float2(a), right = __bfloat1622float2(b);  \
    return left.x op right.x && left.y op right.y;                             \
  }

HIPSHIFT_COMPARE(<)
HIPSHIFT_COMPARE(<=)
HIPSHIFT_COMPARE(>)
HIPSHIFT_COMPARE(>=)
HIPSHIFT_COMPARE(!=)

#undef HIPSHIFT_COMPARE

#endif

#endif // HIPSHIFT_BFLOAT16_COMPARE_H
