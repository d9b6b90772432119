// Samples a two-dimensional texture object, on targets with and without image hardware.
// RUN: env ARCHS='gfx942 gfx1100' check-rule %s %t
// CHECK: resample(hipTextureObject_t image,

#include <cuda_runtime.h>

__global__ void resample(cudaTextureObject_t image, float *out, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  out[y * width + x] = tex2D<float>(image, 0.5f * x, 0.5f * y);
}

void run(cudaTextureObject_t image, float *out) {
  resample<<<dim3(2, 64), 32>>>(image, out, 64);
}
