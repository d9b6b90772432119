// RUN: %nvcc -w -arch=sm_80 -ptx %s -o /dev/null
// RUN: check-rule %s %t
#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Block {
  half2 scales;
  float2 range;
};

template <int N> __device__ half2 cleared() {
  half2 sums[N];
  for (int i = 0; i < N; ++i)
    sums[i] = {0.0f, 0.0f};
  // CHECK: sums[i] = __half2{0.0f, 0.0f};
  return sums[0];
}

__global__ void k(Block *block, __nv_bfloat162 *pair, half h, __nv_bfloat16 b) {
  half2 declared = {h, h};
  // CHECK: half2 declared = {h, h};
  declared = cleared<2>();
  block->scales = {h, declared.x};
  // CHECK: block->scales = __half2{h, declared.x};
  *pair = {b, b};
  // CHECK: *pair = __hip_bfloat162{b, b};
  block->range = {0, 1};
  // CHECK: block->range = {0, 1};
}
