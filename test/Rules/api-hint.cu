// RUN: check-rule %s %t

#include <cuda_runtime.h>

void check(cudaError_t);

// CHECK: void f(
// CHECK-NEXT: check(hipSuccess /* AMD takes no such hint */);
// CHECK-NEXT: if (n) hipSuccess /* AMD takes no such hint */;
// CHECK-NEXT: hipDeviceSetLimit(hipLimitStackSize, n);
void f(cudaGraphicsResource_t resource, size_t n) {
  cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize,
                     n * sizeof(int));
  check(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, n));
  if (n) cudaGraphicsResourceSetMapFlags(resource, cudaGraphicsMapFlagsWriteDiscard);
  cudaDeviceSetLimit(cudaLimitStackSize, n);
}

#ifdef WITH_SIDE_EFFECT
// DIAG: warning: 'cudaLimitPersistingL2CacheSize' has no counterpart
// CHECK: hipDeviceSetLimit(cudaLimitPersistingL2CacheSize, n++);
void g(size_t &n) { cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, n++); }
#endif

// CHECK: void profiled() { check(hipSuccess /* AMD takes no such hint */); }
void profiled() { check(cudaProfilerStart()); }
