// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Already has a hand-written HIP branch beside the CUDA one, each with its own headers.
#ifdef __HIP__
#include <hip/device_functions.h>
#include <hip/hip_runtime.h>
#define gpuDrain hipDeviceSynchronize
#else
#include <cuda_runtime.h>
#define gpuDrain cudaDeviceSynchronize
#endif

__global__ void count_bits(unsigned *v) { v[threadIdx.x] = __popc(v[threadIdx.x]); }

int run(unsigned *v) {
  count_bits<<<1, 32>>>(v);
  return gpuDrain();
}

// RUN: cmp %s %t/out/already-ported-branch.cu
