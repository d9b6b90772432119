// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t

// Sums each group of 32 threads with shuffles that take a 32-bit full mask.
#include <cuda_runtime.h>

constexpr unsigned kEveryLane = 0xffffffffu;

__global__ void group_totals(const float *in, float *totals) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  float acc = in[t];
  for (int gap = 16; gap; gap >>= 1) acc += __shfl_down_sync(kEveryLane, acc, gap);
  acc = __shfl_sync(kEveryLane, acc, 0);
  totals[t] = acc;
}

// CHECK: acc += __shfl_down(acc, gap, 32);
// CHECK: acc = __shfl(acc, 0, 32);
