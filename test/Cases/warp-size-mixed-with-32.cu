// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t

// Uses warpSize and the literal 32 as the same quantity when picking one leader per warp.
#include <cuda_runtime.h>

__global__ void leaders(int *out) {
  __shared__ int first[256 / 32];
  if (threadIdx.x % warpSize == 0) first[threadIdx.x / warpSize] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = first[threadIdx.x >> 5];
}

void run(int *out) { leaders<<<1, 256>>>(out); }

// CHECK: if (threadIdx.x % hipshift::warp_size == 0) first[threadIdx.x / hipshift::warp_size] = threadIdx.x;
