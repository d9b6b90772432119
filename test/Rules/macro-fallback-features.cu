// RUN: check-rule %s %t
#include <cuda_runtime.h>

#define CC_HOPPER 900
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= CC_HOPPER
#define HAS_TMA
#endif
#if __CUDA_ARCH__ >= 1000
#define BLACKWELL 1
#else
#define BLACKWELL 0
#endif
#if BLACKWELL
#define HAS_TCGEN
#endif

__global__ void kernel(int *p) {
#ifdef HAS_TMA
  // CHECK: #if !defined(__HIP_PLATFORM_AMD__) && defined(HAS_TMA)
  // DIAG: :[[@LINE-2]]:1: warning: AMD takes the branch on line [[@LINE+2]]
  asm volatile("cp.async.bulk.commit_group;");
#else
  p[0] = 1;
#endif
#if BLACKWELL
  // CHECK: #if BLACKWELL
  asm volatile("tcgen05.fence::before_thread_sync;");
#else
  p[1] = 1;
#endif
#ifdef HAS_TCGEN
  // CHECK: #ifdef HAS_TCGEN
  asm volatile("tcgen05.fence::after_thread_sync;");
#endif
}
