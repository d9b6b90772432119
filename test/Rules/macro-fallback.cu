// RUN: check-rule %s %t
// RUN: %amdcc --offload-arch=gfx942 --cuda-device-only -c -DWITHOUT_STUBS %t/out/macro-fallback.cu -o /dev/null
#include <cuda_runtime.h>

__device__ unsigned transpose(unsigned v) {
#if __CUDA_ARCH__ >= 900
  // CHECK: #if !defined(__HIP_PLATFORM_AMD__) && HIPSHIFT_CUDA_ARCH >= 900
  // DIAG: :[[@LINE-2]]:1: warning: AMD takes the branch on line [[@LINE+5]], since line [[@LINE+1]] cannot be ported
  asm("mapa.shared::cluster.u32 %0, %0, 0;" : "+r"(v));
#elif __CUDA_ARCH__ >= 750 || defined(FORCE)
  // CHECK: #elif !defined(__HIP_PLATFORM_AMD__) && (HIPSHIFT_CUDA_ARCH >= 750 || defined(FORCE))
  asm("mapa.shared::cluster.u32 %0, %0, 0;" : "+r"(v));
#else
  v = __brev(v);
#endif
  return v;
}

__global__ void reversed(unsigned *p) {
#if __CUDA_ARCH__ < 750
  // CHECK: #if defined(__HIP_PLATFORM_AMD__) || HIPSHIFT_CUDA_ARCH < 750
  // DIAG: :[[@LINE-2]]:1: warning: AMD takes the branch on line [[@LINE-2]]
  *p = transpose(*p);
#else
  asm("mapa.shared::cluster.u32 %0, %0, 0;" : "+r"(*p));
#endif
}

// Both branches can be ported, so the newest stays.
__global__ void portable(int *p) {
#if __CUDA_ARCH__ >= 800
  // CHECK: #if HIPSHIFT_CUDA_ARCH >= 800
  *p = 1;
#else
  *p = 2;
#endif
}

#ifndef WITHOUT_STUBS
// A branch that gives up is no alternative.
#define UNSUPPORTED __trap()
__global__ void stub(unsigned *p) {
#if __CUDA_ARCH__ >= 750
  // CHECK: #if HIPSHIFT_CUDA_ARCH >= 750
  asm("mapa.shared::cluster.u32 %0, %0, 0;" : "+r"(*p));
  // DIAG: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}}mapa
#else
  UNSUPPORTED;
#endif
}
#endif
