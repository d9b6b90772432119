// RUN: check-lint %s %t
#include <hip/hip_runtime.h>

constexpr int WarpLanes = 32;

__global__ void indices(int *out) {
  int lane = threadIdx.x % warpSize;
  int warp = threadIdx.x >> 5;
  // DIAG: :[[@LINE-1]]:14: error: this counts 32 lanes, but 'warpSize' covers 64 on many AMD GPUs; use one width for both [wavefront-size]
  out[warp] = lane;
}

__device__ int wavefrontSum(int v) {
  for (int d = warpSize / 2; d > 0; d /= 2)
    v += __shfl_down(v, d);
  return v;
}

__global__ void throughCall(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = wavefrontSum(t);
  if (t % WarpLanes == 0)
    // DIAG: :[[@LINE-1]]:7: error: this counts 32 lanes
    atomicAdd(out, sum);
}

__global__ void ladder(int *out, int v) {
  for (int d = 16; d > 0; d >>= 1)
    // DIAG: :[[@LINE-1]]:16: error: this counts 32 lanes
    v += __shfl_xor(v, d);
  out[threadIdx.x / warpSize] = v;
}

__global__ void slots(int *out) {
  __shared__ int perLane[32];
  // DIAG: :[[@LINE-1]]:26: error: this counts 32 lanes
  int lane = threadIdx.x & (warpSize - 1);
  int wave = threadIdx.x / warpSize;
  perLane[lane] = wave * 32 + lane;
  // DIAG: :[[@LINE-1]]:26: error: this counts 32 lanes
}

__global__ void unnamed(int *out) {
  if (threadIdx.x % warpSize == 0)
    out[threadIdx.x / 32] = 1;
  // DIAG: :[[@LINE-1]]:9: error: this counts 32 lanes
}

__global__ void vote(int *out, int v) {
  int lane = threadIdx.x & 31;
  // DIAG: :[[@LINE-1]]:14: warning: this counts 32 lanes, but '__ballot' covers 64
  out[lane] = __popcll(__ballot(v));
}

__global__ void right(int *out, int v) {
  __shared__ int perWave[32];
  int lane = threadIdx.x % warpSize, wave = threadIdx.x / warpSize;
  int column = threadIdx.x % 32, row = threadIdx.x / 32, laneInHalf = lane % 32;
  perWave[wave] = wavefrontSum(v);
  out[column] = lane < blockDim.x / warpSize ? perWave[lane] : laneInHalf;
}

__global__ void logicalWarps(int *out, int v) {
  int lane = threadIdx.x % 32;
  out[lane] = __popc((unsigned)(__ballot(v) >> (threadIdx.x & 32)));
}

__global__ void byWidth(int *out) {
  int warp = threadIdx.x / 32;
  out[warpSize == 64 ? warp / 2 : warp] = 1;
}

__global__ void slotForEachWave(int *out, int v) {
  __shared__ int partial[32];
  int lane = threadIdx.x % warpSize, waves = blockDim.x / warpSize;
  out[0] = threadIdx.x < blockDim.x / warpSize ? partial[lane] : 0;
  if (threadIdx.x < waves)
    out[1] = partial[lane];
}

__global__ void wordForEach32(unsigned *words, int v) {
  int lane = threadIdx.x % warpSize;
  unsigned long long votes = __ballot(v);
  if (threadIdx.x % 32 == 0)
    words[threadIdx.x / 32] = votes >> lane;
}

__global__ void columns(float *out) {
  int tile = threadIdx.x / warpSize, half = threadIdx.x % warpSize / 32;
  out[64 * tile + 2 * (threadIdx.x % 32) + half] = 0;
}
