// RUN: check-lint %s %t
#include <hip/hip_runtime.h>

__global__ void broadcast(int *out, int v) {
  int lane = threadIdx.x & 31;
  out[lane] = __shfl(v, 0);
  // DIAG: :[[@LINE-1]]:15: error: '__shfl' spans 64 lanes on many AMD GPUs, in code that counts 32; {{.*}} [wavefront-shuffle]
  // CHECK: out[lane] = __shfl(v, 0, 32);
  out[lane] += __shfl_up(v, 1);
  // DIAG: :[[@LINE-1]]:16: warning: '__shfl_up' spans 64 lanes
}

__device__ int sum(int v) {
  for (int d = 16; d > 0; d /= 2)
    v += __shfl_down(v, d);
  // DIAG: :[[@LINE-1]]:10: warning: '__shfl_down' spans 64 lanes
  // CHECK: v += __shfl_down(v, d, 32);
  return __shfl(v, 31);
  // DIAG: :[[@LINE-1]]:10: warning: '__shfl' spans 64 lanes
}

__global__ void withinThirtyTwo(int *out, int v) {
  int lane = threadIdx.x % 32;
  for (int d = 16; d > 0; d /= 2)
    v += __shfl_xor(v, d);
  out[lane] = __shfl(v, 0, 32) + __shfl(v, threadIdx.x - lane + (threadIdx.x & ~31));
}

__device__ int wholeWavefront(int v) {
  for (int d = warpSize / 2; d > 0; d /= 2)
    v += __shfl_down(v, d);
  return __shfl(v, 0);
}

__device__ int unrolled(int v) {
  v += __shfl_down(v, 32);
  v += __shfl_down(v, 16);
  return v;
}

__device__ int scanOfLowLanes(int v) {
  if (threadIdx.x < 32)
    for (int d = 1; d < 32; d *= 2)
      v += __shfl_up(v, d);
  return v;
}

__device__ int loneOffset(int v) { return __shfl_xor(v, 16); }
