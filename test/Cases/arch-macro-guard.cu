// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Selects device code with the architecture macro, including a kernel body guarded by a minimum version.
#include <cuda_runtime.h>

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 0;
#endif
}
__global__ void report_side(int *out) { *out = side(); }

__global__ void accumulate(double *total, const double *in) {
#if __CUDA_ARCH__ >= 600
  atomicAdd(total, in[threadIdx.x]);
#endif
}

// CHECK: #ifdef HIPSHIFT_CUDA_ARCH
// CHECK: #if HIPSHIFT_CUDA_ARCH >= 600
// RUN: %amdcc --offload-arch=gfx942 --cuda-device-only -O1 -S -emit-llvm %t/out/arch-macro-guard.cu -o - | FileCheck %s --check-prefix=IR
// IR-LABEL: define {{.*}}report_side
// IR: store i32 1
// IR-LABEL: define {{.*}}accumulate
// IR: {{atomicrmw|cmpxchg}}
