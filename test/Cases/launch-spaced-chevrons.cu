// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Launches kernels with blanks inside the triple angle brackets.
#include <cuda_runtime.h>

__global__ void negate(float *v) { v[threadIdx.x] = -v[threadIdx.x]; }
template <class T> __global__ void twice(T *v) { v[threadIdx.x] *= 2; }

cudaError_t run(float *v, int n) {
  negate << <1, n >> > (v);
  twice<float> << < 1, (n >> 1) >> >(v);
  return cudaDeviceSynchronize();
}

// CHECK: negate <<<1, n >>> (v);
// CHECK: twice<float> <<< 1, (n >> 1) >>>(v);
