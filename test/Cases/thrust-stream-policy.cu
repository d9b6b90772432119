// Runs a Thrust algorithm on a stream through the CUDA execution policy and its system header.
// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// CHECK: #include <thrust/system/hip/execution_policy.h>
// CHECK: thrust::fill(thrust::hip::par.on(queue),

#include <cuda_runtime.h>
#include <thrust/device_ptr.h>
#include <thrust/fill.h>
#include <thrust/system/cuda/execution_policy.h>

void reset(int *raw, int n, cudaStream_t queue) {
  thrust::device_ptr<int> first(raw);
  thrust::fill(thrust::cuda::par.on(queue), first, first + n, -1);
}
