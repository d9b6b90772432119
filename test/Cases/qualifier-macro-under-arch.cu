// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/qualifier-macro-under-arch.cu && %t/main
// A qualifier macro that is empty unless __CUDA_ARCH__ is defined. nvcc does not check kernels' calls
// in its host pass; Clang does.
#include <cstdio>
#include <cuda_runtime.h>

#ifdef __CUDA_ARCH__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

HOST_DEVICE inline int clamp_to_byte(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }

__global__ void brighten(int *pixels, int amount) {
  pixels[threadIdx.x] = clamp_to_byte(pixels[threadIdx.x] + amount);
}

int main() {
  const int before[4] = {-90, 10, 200, 250};
  int after[4], *pixels;
  cudaMalloc(&pixels, sizeof before);
  cudaMemcpy(pixels, before, sizeof before, cudaMemcpyHostToDevice);
  brighten<<<1, 4>>>(pixels, 40);
  cudaMemcpy(after, pixels, sizeof after, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < 4; ++i) wrong += after[i] != clamp_to_byte(before[i] + 40);
  std::printf("%d wrong\n", wrong);
  return wrong;
}

// CHECK: #ifdef HIPSHIFT_READS_KERNELS
