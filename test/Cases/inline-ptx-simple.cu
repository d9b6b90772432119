// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Uses short inline PTX statements that each have a plain C++ equivalent.
#include <cuda_runtime.h>

__device__ unsigned long long wide_product(unsigned a, unsigned b) {
  unsigned long long r;
  // CHECK: r = hipshift::ptx::mul_wide<uint32_t>(a, b);
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(r) : "r"(a), "r"(b));
  return r;
}
__device__ unsigned reversed(unsigned a) {
  unsigned r;
  // CHECK: r = hipshift::ptx::brev<uint32_t>(a);
  asm("brev.b32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}
__global__ void mix(const unsigned *in, unsigned long long *out) {
  out[threadIdx.x] = wide_product(in[threadIdx.x], reversed(in[threadIdx.x]));
}
