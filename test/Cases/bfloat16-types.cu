// Uses the bfloat16 scalar and pair types under both spellings, with conversion and arithmetic intrinsics.
// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// CHECK: #include <hip/hip_bf16.h>
// CHECK: pair_sums(const __hip_bfloat162 *in, __hip_bfloat16 *out,
// CHECK: {{^}}  __hip_bfloat16 sum =
// CHECK: = __float2bfloat16(wide);

#include <cuda_bf16.h>
#include <cuda_runtime.h>

__global__ void pair_sums(const nv_bfloat162 *in, __nv_bfloat16 *out, float bias) {
  __nv_bfloat162 both = in[threadIdx.x];
  nv_bfloat16 sum = __hadd(__low2bfloat16(both), __high2bfloat16(both));
  float wide = __bfloat162float(sum) + bias;
  out[threadIdx.x] = __float2bfloat16_rn(wide);
}
