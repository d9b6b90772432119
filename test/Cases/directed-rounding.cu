// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Brackets a sum between its rounded-down and rounded-up values with directed-rounding intrinsics.
#include <cuda_runtime.h>

__global__ void bracket(const float *a, const float *b, float *below, float *above) {
  int i = threadIdx.x;
  below[i] = __fadd_rd(a[i], b[i]);
  // CHECK: hipshift::fadd_rd(a[i], b[i]);
  above[i] = __fadd_ru(a[i], b[i]);
  // CHECK: hipshift::fadd_ru(a[i], b[i]);
}

void run(const float *a, const float *b, float *lo, float *hi) { bracket<<<1, 32>>>(a, b, lo, hi); }
