// RUN: check-rule %s %t
// RUN: not %amdcc --offload-arch=gfx942 --cuda-device-only -fsyntax-only -DHIPSHIFT_ARCH_LEVEL=600 %t/out/macro-arch.cu 2>&1 | grep 'too old'
// CHECK: #include "hipshift/arch.h"
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
// CHECK: #if defined(HIPSHIFT_CUDA_ARCH) && HIPSHIFT_CUDA_ARCH < 700
#error "too old"
#endif
#include <cuda_runtime.h>

#ifdef __CUDA_ARCH__
// CHECK: #ifdef HIPSHIFT_CUDA_ARCH
static_assert(__CUDA_ARCH__ == 900);
// CHECK: static_assert(HIPSHIFT_CUDA_ARCH == 900);
#endif

__global__ void k(int *p) {
#if __CUDA_ARCH__ >= 1000
  // DIAG: :[[@LINE-1]]:5: warning: {{.*}} skips this code{{.*}} [macro-arch]
  *p = 1;
#endif
#if __CUDA_ARCH__ >= 1000
  *p = 1;
#else
  *p = 2;
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  // CHECK: #if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  *p = 3;
#endif
}

#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
// CHECK: #ifdef HIPSHIFT_READS_KERNELS
inline BOTH int twice(int x) { return 2 * x; }
__global__ void doubles(int *p) { *p = twice(*p); }

#ifdef __CUDA_ARCH__
#define SIDE __device__
#define IS_DEVICE 1
#endif
// CHECK: #ifdef HIPSHIFT_CUDA_ARCH

__global__ void reports(int *p) { *p = __CUDA_ARCH__; }
// CHECK: *p = HIPSHIFT_CUDA_ARCH;
