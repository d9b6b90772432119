// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: sim-build gfx942 %t/program %t/out/fp8-encoding.cu && %t/program
// Decodes stored E4M3 bytes, whose bit pattern 0x38 means 1.0, on the host and in a kernel.
#include <cuda_fp8.h>
// CHECK: #include "hipshift/fp8.h"
#include <cuda_runtime.h>

__host__ __device__ float decode(unsigned char bits) {
  __nv_fp8_e4m3 v;
  // CHECK: hipshift::nv_fp8_e4m3 v;
  v.__x = bits;
  return float(v);
}
__global__ void expand(const unsigned char *in, float *out) { out[threadIdx.x] = decode(in[threadIdx.x]); }

int main() { return decode(0x38) == 1.0f ? 0 : 1; }
