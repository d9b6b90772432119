// The plain shuffles lack bfloat16, and a project may have taken their names.
// RUN: check-rule %s %t

#include <cuda_bf16.h>

#define __shfl_up(v, d) __shfl_up_sync(0xffffffff, v, d)
// CHECK: #define __shfl_up(v, d) hipshift::shfl_up_sync(0xffffffff, v, d)

template <class T> __device__ T any_type(T v) { return __shfl_sync(~0u, v, 0); }
// CHECK: return hipshift::shfl_sync(~0u, v, 0);

__device__ float2 __shfl_xor_sync(unsigned mask, float2 v, int flip) {
  // CHECK: __device__ float2 __shfl_xor_sync(unsigned mask, float2 v, int flip) {
  return make_float2(__shfl_xor_sync(mask, v.x, flip), v.y);
  // CHECK: make_float2(hipshift::shfl_xor_sync(mask, v.x, flip), v.y);
}

__global__ void types(__nv_bfloat162 *pair, float *f, float2 *own) {
  *pair = __shfl_down_sync(~0u, any_type(*pair), 1);
  // CHECK: *pair = hipshift::shfl_down_sync(~0u, any_type(*pair), 1);
  *f = __shfl_down_sync(~0u, *f, 1) + __shfl_up(*f, 1);
  // CHECK: *f = __shfl_down(*f, 1, 32) + __shfl_up(*f, 1);
  *own = __shfl_xor_sync(~0u, *own, 1);
  // CHECK: *own = __shfl_xor_sync(~0u, *own, 1);
}

#ifdef BEFORE_CUDA_9
__device__ int2 __shfl(int2 v, int lane) { return make_int2(__shfl(v.x, lane), v.y); }
// CHECK: int2 __shfl(int2 v, int lane) { return make_int2(hipshift::shfl(v.x, lane), v.y); }
#endif
