// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Chooses stream-ordered allocation by toolkit version and reports failure on older toolkits.
#include <cuda_runtime.h>

cudaError_t scratch(void **p, size_t bytes, cudaStream_t queue) {
#if CUDART_VERSION >= 11020
  return cudaMallocAsync(p, bytes, queue);
#else
  *p = nullptr;
  return cudaErrorNotSupported;
#endif
}

// CHECK-NOT: HIP_VERSION
// CHECK: #if HIPSHIFT_CUDART_VERSION >= 11020
// RUN: %amdcc --offload-arch=gfx942 --cuda-host-only -S -emit-llvm %t/out/toolkit-version-guard.cu -o - | grep "call.*@hipMallocAsync"
