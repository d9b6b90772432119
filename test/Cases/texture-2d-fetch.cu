// Samples a two-dimensional texture object, which needs image hardware on the target.
// RUN: check-rule %s %t --arch gfx942
// RUN: not %amdcc --offload-arch=gfx942 --cuda-device-only -fsyntax-only %t/out/texture-2d-fetch.cu
// RUN: hipshift translate %s --arch gfx1100 -o %t/gfx1100
// RUN: %amdcc --offload-arch=gfx1100 -c %t/gfx1100/texture-2d-fetch.cu -o /dev/null
// DIAG: error: {{.*}} gfx942 has no image hardware
// CHECK: resample(hipTextureObject_t image,

#include <cuda_runtime.h>

__global__ void resample(cudaTextureObject_t image, float *out, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  out[y * width + x] = tex2D<float>(image, 0.5f * x, 0.5f * y);
}

void run(cudaTextureObject_t image, float *out) {
  resample<<<dim3(2, 64), 32>>>(image, out, 64);
}
