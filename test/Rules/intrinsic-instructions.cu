// Helpers use AMD's instruction where there is one, and _rn operations do not fuse.
// RUN: hipshift translate %s -o %t
// RUN: %amdcc -O2 -S --cuda-device-only --offload-arch=gfx942 %t/intrinsic-instructions.cu -o - | FileCheck %s
// RUN: %amdcc -O2 -S --cuda-device-only --offload-arch=gfx1100 %t/intrinsic-instructions.cu -o - | FileCheck %s
#include <cuda_fp16.h>

extern "C" {
// CHECK-LABEL: dot:
// CHECK: v_dot4{{c?}}_i32_i{{u?}}8
__attribute__((used)) __device__ int dot(int a, int b, int c) { return __dp4a(a, b, c); }

// CHECK-LABEL: distance:
// CHECK: v_sad_u8
__attribute__((used)) __device__ unsigned distance(unsigned a, unsigned b) { return __vsadu4(a, b); }

// CHECK-LABEL: saturating:
// CHECK: v_pk_add_i16 {{.*}} clamp
__attribute__((used)) __device__ unsigned saturating(unsigned a, unsigned b) { return __vaddss2(a, b); }

// CHECK-LABEL: largest:
// CHECK: v_max3_i32
__attribute__((used)) __device__ int largest(int a, int b, int c) { return __vimax3_s32(a, b, c); }

// CHECK-LABEL: larger_halves:
// CHECK: v_pk_max_f16
__attribute__((used)) __device__ __half2 larger_halves(__half2 a, __half2 b) { return __hmax2(a, b); }

// CHECK-LABEL: streaming:
// CHECK: _load_{{dwordx4|b128}} {{.*}} {{nt|slc}}
__attribute__((used)) __device__ float4 streaming(const float4 *p) { return __ldcs(p); }

// CHECK-LABEL: unfused:
// CHECK-NOT: v_fma
// CHECK: v_mul_f32
// CHECK-NOT: v_fma
// CHECK: v_add_f32
// CHECK-NEXT: s_setpc
__attribute__((used)) __device__ float unfused(float a, float b, float c) { return __fmul_rn(a, b) + c; }
}
