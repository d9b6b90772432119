// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Launches kernels through variadic macros that supply the name, the configuration and the arguments.
#include <cuda_runtime.h>

#define RUN_1D(fn, count, queue, ...) \
  fn<<<((count) + 127) / 128, 128, 0, queue>>>(__VA_ARGS__)
#define ONE_THREAD <<<1, 1>>>

__global__ void ramp(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}
__global__ void clear_first(int *out) { out[0] = 0; }

cudaError_t prepare(int *out, int n, cudaStream_t queue) {
  RUN_1D(ramp, n, queue, out, n);
  clear_first ONE_THREAD (out);
  return cudaGetLastError();
}

// CHECK: fn<<<((count) + 127) / 128, 128, 0, queue>>>(__VA_ARGS__)
// CHECK: #define ONE_THREAD <<<1, 1>>>
