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

#if defined(__CUDA_ARCH__)
#define TRAP __trap()
#else
#define TRAP __builtin_trap()
#endif
#ifndef __CUDA_ARCH__
#define QUIET _Pragma("clang diagnostic ignored \"-Wunused\"")
#endif

__device__ int load(const int *p) {
#if __CUDA_ARCH__ >= 350
  return __ldg(p);
#else
  return *p;
#endif
}

__device__ void store(int *p) {
#if __CUDA_ARCH__ >= 530
  // DIAG: :[[@LINE-1]]:5: warning: AMD never defines
  *p = 1;
#endif
}

#if __CUDA_ARCH__ >= 800 || !defined(__CUDA_ARCH__)
__device__ int recent();
#endif
