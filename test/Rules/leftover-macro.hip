// RUN: check-lint %s %t
#include <hip/hip_runtime.h>

__host__ __device__ void add(int *total) {
#ifdef __CUDA_ARCH__
  // DIAG: :[[@LINE-1]]:8: warning: AMD never defines '__CUDA_ARCH__', {{.*}} [leftover-macro]
  atomicAdd(total, 1);
#else
  ++*total;
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  __threadfence();
#endif
}
