// RUN: check-rule %s %t
// RUN: hipshift translate %s -o %t/portable --style portable
// RUN: %nvcc -w -ptx %t/portable/type-half-raw.cu -o /dev/null
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define RAW(bits) __half_raw{bits}
// CHECK: #define RAW(bits) __half_raw{hipshift::half_bits(bits)}

__constant__ __half_raw table[] = {0x3c00, {0x4000}, {0}};
// CHECK: table[] = {hipshift::half_bits(0x3c00), {hipshift::half_bits(0x4000)}, {0}};

__global__ void k(__half *out, __half2 *pairs, int bits) {
  out[0] = RAW(0x4200);
  __half2_raw pair = {bits, 0x3c00};
  // CHECK: pair = {hipshift::half_bits(bits), hipshift::half_bits(0x3c00)};
  pair.y = __half2_raw(pairs[1]).x;
  // CHECK: hipshift::as_ushort(pair.y) = hipshift::as_ushort(__half2_raw(pairs[1]).x);
  pairs[0] = pair;

  __half_raw named = {.x = 0x3c00}, copy{named};
  // CHECK: __half_raw named = {.x = 0x3c00}, copy{named};
  copy.x = bits;
  // CHECK: copy.x = bits;
  __nv_bfloat162_raw other{0x3f80, 0x4000};
  // CHECK: other{0x3f80, 0x4000};
}
