// RUN: check-rule %s %t
// RUN: %hipnvcc -w -c %t/out/intrinsic-meaning.cu -o /dev/null
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ void conversions(float x, __half h, int *out) {
  out[0] = __half2int_rn(h) + __float2int_rd(x);
  // CHECK: hipshift::half2int_rn(h) + hipshift::float2int_rd(x);
  out[1] = __float2uint_rn(fminf(fmaxf(x, 0.0f), 255.0f));
  // CHECK: out[1] = __float2uint_rn(fminf(
  out[2] = __float2int_rn(fminf(x, 255.0f));
  // CHECK: out[2] = hipshift::float2int_rn(fminf(
  out[3] = __float2int_rn(fminf(fmaxf(x, 0.0f), 3e9f));
  // CHECK: out[3] = hipshift::float2int_rn(fminf(
  out[4] = __half_as_short(__float2half_rz(__fmul_rn(x, __fdiv_rn(x, 3))));
  // CHECK: (__float2half_rz(hipshift::fmul_rn(x, __fdiv_rn(x, 3))));
}

__half on_host(float x) { return __float2half_rz(x); }
// CHECK: return hipshift::float2half_rz(x);

__device__ void by_type(__half2 *h, __nv_bfloat162 *b) {
  h[0] = __hfma2(h[1] * h[2], __hgt2(h[2], h[3]), __hmax2(h[1], h[2]));
  // CHECK: h[0] = __hfma2(h[1] * h[2], __hgt2(h[2], h[3]), hipshift::hmax2(h[1], h[2]));
  b[0] = __hfma2(b[1] * b[2], __hgt2(b[2], b[3]), __hmax2(b[1], b[2]));
  // CHECK: b[0] = hipshift::hfma2(b[1] * b[2], hipshift::hgt2(b[2], b[3]), hipshift::hmax2(b[1], b[2]));
  h[4] = __ldg(h + 5);
  // CHECK: h[4] = __ldg(h + 5);
  b[4] = __ldg(b + 5);
  // CHECK: b[4] = hipshift::ldg(b + 5);
}

struct Sum {
  float value;
};
__device__ void atomicAdd(Sum *total, float x) { atomicAdd(&total->value, x); }
// CHECK: void atomicAdd(Sum *total, float x) { atomicAdd(&total->value, x); }

__device__ void atomicAdd(bool *any, float x) { *any |= x != 0; }

template <class T> __device__ void add(T *total) { atomicAdd(total, 1.0f); }
// CHECK: { hipshift::atomicAdd(total, 1.0f); }

__global__ void atomics(float *f, __half *h, Sum *s, long long *l, unsigned *u, bool *b) {
  __shared__ __half row[2];
  atomicAdd(f, h[1]), atomicAdd(s, 1), atomicOr(u, 1);
  // CHECK: atomicAdd(f, h[1]), atomicAdd(s, 1), atomicOr(u, 1);
  atomicAdd(row, h[1]), atomicOr(l, 1);
  // CHECK: hipshift::atomicAdd(row, h[1]), hipshift::atomicOr(l, 1);
  add(f), add(h), add(s), add(b);
}
