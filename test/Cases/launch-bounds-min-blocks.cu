// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Gives a kernel launch bounds whose second value counts resident blocks per multiprocessor.
#include <cuda_runtime.h>

__global__ void __launch_bounds__(64, 16) smooth(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 0.5f * (in[i] + in[i + 1]);
}

void run(const float *in, float *out, int blocks) {
  smooth<<<blocks, 64>>>(in, out);
}

// CHECK: HIPSHIFT_LAUNCH_BOUNDS(64, 16) smooth
