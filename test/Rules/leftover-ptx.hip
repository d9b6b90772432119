// RUN: check-lint %s %t
#include <hip/hip_runtime.h>

__global__ void k(unsigned *out, unsigned v) {
  asm("brev.b32 %0, %1;" : "=r"(v) : "r"(v));
  // DIAG: :[[@LINE-1]]:3: error: only NVIDIA can assemble PTX; {{.*}} [leftover-ptx]
  // CHECK: #ifdef __HIP_PLATFORM_AMD__
  // CHECK-NEXT: v = hipshift::ptx::
  *out = v;
  asm volatile("s_waitcnt lgkmcnt(0)");
#ifdef __CUDA_ARCH__
  asm volatile("membar.gl;");
#endif
}

#ifdef PRIORITY
__device__ void amdAssembly(int v) {
  asm volatile("s_setprio " PRIORITY);
  asm volatile(INSTRUCTION " %0, %0" : "+v"(v));
}
#endif

__device__ float fastSine(float) __asm("llvm.amdgcn.sin.f32");
