#include "heat.h"

static __device__ int largestBits;

static __global__ void largestChange(Plate plate) {
  float change = 0;
  for (int i = threadIdx.x; i < plate.nx * plate.ny; i += blockDim.x)
    change = fmaxf(change, fabsf(plate.now[i] - plate.next[i]));
  for (int delta = warpSize / 2; delta > 0; delta /= 2)
    change = fmaxf(change, __shfl_down_sync(~0u, change, delta));
  // Floats that are not negative order as their bits do.
  if (threadIdx.x % warpSize == 0)
    atomicMax(&largestBits, __float_as_int(change));
}

float residual(const Plate &plate, cudaStream_t stream) {
  float result = 0;
  cudaMemcpyToSymbolAsync(largestBits, &result, sizeof result, 0, cudaMemcpyHostToDevice, stream);
  largestChange<<<1, 128, 0, stream>>>(plate);
  cudaMemcpyFromSymbolAsync(&result, largestBits, sizeof result, 0, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  return result;
}
