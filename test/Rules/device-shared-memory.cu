// RUN: check-rule %s %t
// RUN: hipshift translate %s --arch gfx950 2>&1 >/dev/null | not grep error:
#include <cuda_runtime.h>

__global__ void dynamic() {}
template <int N> __global__ void mixed() { __shared__ float tile[N]; tile[0] = 0; }
constexpr int KiB = 1024;

void tooMuch() {
  cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 96 * KiB);
  // DIAG: :[[@LINE-1]]:78: error: this kernel asks for 98304 bytes of shared memory, and gfx90a has 65536
  cudaFuncSetAttribute(mixed<4096>, cudaFuncAttributeMaxDynamicSharedMemorySize, 56 * KiB);
  // DIAG: :[[@LINE-1]]:82: error: this kernel asks for 73728 bytes
}

#define gpuSetAttribute cudaFuncSetAttribute
#define gpuMaxDynamicShared cudaFuncAttributeMaxDynamicSharedMemorySize
constexpr auto Limit = gpuMaxDynamicShared;

template <int Stages> void renamed() {
  gpuSetAttribute(dynamic, gpuMaxDynamicShared, Stages * 20 * KiB);
  // DIAG: :[[@LINE-1]]:49: error: this kernel asks for 81920 bytes
  gpuSetAttribute(dynamic, Limit, 16 * Stages * KiB);
  cudaFuncSetAttribute(dynamic, Limit, 65 * KiB);
  // DIAG: :[[@LINE-1]]:40: error: this kernel asks for 66560 bytes
}
void stages() { renamed<2>(), renamed<4>(); }

void unknown(int bytes) {
  cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  // DIAG: :[[@LINE-1]]:78: warning: this may ask for more
}

void fits(const cudaDeviceProp &prop) {
  cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * KiB);
  cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, prop.sharedMemPerBlockOptin);
}
