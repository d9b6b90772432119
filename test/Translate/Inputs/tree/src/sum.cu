#include "lanes.h"

__global__ void sum(const float *in, float *out) {
  float v = in[threadIdx.x];
  v += __shfl_down_sync(kAllLanes, v, 16);
  if (__ballot_sync(kAllLanes, v > 0))
    *out = v;
}

cudaError_t launchSum(const float *in, float *out, int n) {
  sum<<<{n / 32, 1, 1}, 32>>>(in, out);
  return cudaGetLastError();
}
