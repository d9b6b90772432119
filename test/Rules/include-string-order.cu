// RUN: check-rule %s %t
// CHECK: #include <hip/hip_runtime.h>
// CHECK: #include <assert.h>
#include <cuda_runtime.h>

__global__ void kernel(int n) { assert(threadIdx.x < n); }
