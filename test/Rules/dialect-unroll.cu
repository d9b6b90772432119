// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
#define EACH(i) for (int i = 0; i < 4; ++i)
__global__ void k(int *p) {
#pragma unroll
  int n = 4;
#pragma unroll 2
  for (int i = 0; i < n; ++i) p[i] = 0;
#pragma unroll
  EACH(j) p[j] += 1;
}
// CHECK:      __global__
// CHECK-NEXT: int n = 4;
// CHECK-NEXT: #pragma unroll 2
// CHECK:      #pragma unroll
// CHECK-NEXT: EACH(j)
