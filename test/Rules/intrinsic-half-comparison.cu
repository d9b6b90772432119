// RUN: check-rule %s %t
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ void compare(half a, half b, half2 p, __nv_bfloat16 c, __nv_bfloat162 q, bool *out) {
  out[0] = a * b >= b && a<=b;
  // CHECK: out[0] = __hge(a * b, b) && __hle(a,b);
  out[1] = p != -p;
  // CHECK: out[1] = __hbneu2(p, -p);
  out[2] = q < -q || q != -q;
  // CHECK: out[2] = __hblt2(q, -q) || hipshift::hbneu2(q, -q);
  out[3] = a < b || a != b || c <= c || p == p || float(a) <= 1;
  // CHECK: out[3] = a < b || a != b || c <= c || p == p || float(a) <= 1;
}
