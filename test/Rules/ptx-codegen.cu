// The support headers fold away: common statements cost what a hand port would.
// RUN: rm -rf %t && hipshift translate %s -o %t
// RUN: %amdcc -O3 -S --cuda-device-only --offload-arch=gfx942 %t/ptx-codegen.cu -o - | FileCheck %s
#include <cuda_runtime.h>

// CHECK-LABEL: {{^}}field:
// CHECK-NEXT: %bb.0
// CHECK-NEXT: s_waitcnt
// CHECK-NEXT: v_bfe_u32 v0, v0, 8, 5
// CHECK-NEXT: s_setpc
extern "C" __attribute__((used)) __device__ unsigned field(unsigned a) {
  asm("bfe.u32 %0, %0, 8, 5;" : "+r"(a));
  return a;
}

// CHECK-LABEL: {{^}}dequantise:
// CHECK: v_and_b32{{.*}} 0xf000f,
// CHECK-NEXT: v_or_b32{{.*}} 0x64006400,
// CHECK-NEXT: v_pk_fma_f16
extern "C" __attribute__((used)) __device__ unsigned dequantise(unsigned a, unsigned scale, unsigned zero) {
  asm("lop3.b32 %0, %0, 0x000f000f, 0x64006400, 0xea;" : "+r"(a));
  asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(scale), "r"(zero));
  return a;
}

// A carry between statements is never read back from shared memory.
// CHECK-LABEL: {{^}}chain:
// CHECK-NOT: ds_read
// CHECK: global_load_dwordx4
// CHECK-NOT: ds_read
// CHECK: s_endpgm
extern "C" __global__ void chain(uint4 *p, uint4 b) {
  uint4 a;
  asm("ld.global.nc.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a.x), "=r"(a.y), "=r"(a.z), "=r"(a.w) : "l"(p + threadIdx.x));
  asm("add.cc.u32 %0, %0, %1;" : "+r"(a.x) : "r"(b.x));
  asm("addc.cc.u32 %0, %0, %1;" : "+r"(a.y) : "r"(b.y));
  asm("addc.cc.u32 %0, %0, %1;" : "+r"(a.z) : "r"(b.z));
  asm("addc.u32 %0, %0, %1;" : "+r"(a.w) : "r"(b.w));
  p[threadIdx.x] = a;
}
