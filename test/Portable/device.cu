// RUN: check-portable %s %t

// CHECK: #include "hipshift/warp.h"
// CHECK: #include "hipshift/portable_cuda_bf16.h"
// CHECK-NEXT: #include "hipshift/cuda/portable_atomic"
#include <cuda_bf16.h>
#include <cuda/atomic>

struct Shape { int rows; };

// CHECK: __global__ void __maxnreg__(64) kernel(const __grid_constant__ Shape shape, float *v, __nv_bfloat16 *h, int *n) {
__global__ void __maxnreg__(64) kernel(const __grid_constant__ Shape shape, float *v, __nv_bfloat16 *h, int *n) {
  // CHECK: int lane = threadIdx.x % HIPSHIFT_WARP_SIZE;
  int lane = threadIdx.x % warpSize;
  // CHECK: v[lane] = hipshift::shfl_down_sync(0xffffffff, v[lane], 4);
  v[lane] = __shfl_down_sync(0xffffffff, v[lane], 4);
  // CHECK: h[lane] = HIPSHIFT_PICK(__float2bfloat16_rn, __float2bfloat16)(v[0]);
  h[lane] = __float2bfloat16_rn(v[0]);
  // CHECK: hipshift::cuda::atomic_ref<int>(*n).fetch_add(1);
  cuda::atomic_ref<int>(*n).fetch_add(1);
  // CHECK: uint3 at = HIPSHIFT_IF_AMD(hipshift::to_uint3)(threadIdx);
  uint3 at = threadIdx;
  // CHECK: if (lane > shape.rows) __trap();
  if (lane > shape.rows) __trap();
}

// ALIAS: #define __grid_constant__{{$}}
// ALIAS-NEXT: #define __maxnreg__(...){{$}}
// ALIAS-NEXT: #define __nv_bfloat16 __hip_bfloat16
// ALIAS-NEXT: #define __trap __builtin_trap
// ALIAS-NEXT: #endif
