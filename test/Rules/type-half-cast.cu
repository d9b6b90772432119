// RUN: check-rule %s %t
// RUN: %nvcc -w -ptx %s -o /dev/null
#include <cuda_bf16.h>
#include <cuda_fp16.h>

typedef __nv_bfloat16 bf16;

struct Layer {
  half scale;
  __device__ bf16 bias() const { return 2.5f; }
};

template <class To, class From> __device__ To convert(From x) {
  return static_cast<To>(x);
  // CHECK: return hipshift::cast<To>(x);
}

__global__ void mended(bf16 *out, Layer layer, size_t big, int n, double d) {
  layer.scale = (half)layer.bias();
  // CHECK: layer.scale = hipshift::cast<half>(layer.bias());
  out[0] = __nv_bfloat16(layer.scale);
  // CHECK: out[0] = hipshift::cast<__hip_bfloat16>(layer.scale);
  out[1] = convert<bf16>(layer.scale);
  out[2] = bf16(big % 7);
  // CHECK: out[2] = hipshift::cast<bf16>(big % 7);
  out[3] = __hmul(out[0], n);
  // CHECK: __hmul(out[0], hipshift::cast<__hip_bfloat16>(n));
  bf16 built(d), tie = 0x1.0100000001p0;
  // CHECK: bf16 built(hipshift::cast<bf16>(d)), tie = hipshift::cast<bf16>(0x1.0100000001p0);
  out[4] = bf16(short(layer.scale) + n);
  // CHECK: out[4] = hipshift::cast<bf16>(hipshift::cast<short>(layer.scale) + n);
  out[5] = (bf16)long(layer.scale);
  // CHECK: out[5] = hipshift::cast<bf16>(hipshift::cast<long>(layer.scale));
}

template <class T> __device__ void add(T *to, int n) { atomicAdd(to, n); }
// CHECK: atomicAdd(to, hipshift::converted(n));
__global__ void sums(bf16 *b, float *f, int n) { add(b, n), add(f, n); }

short on_host(half h) { return h; }
// CHECK: short on_host(half h) { return hipshift::cast<short>(h); }

__host__ __device__ void clear(half &h) { h = 0; }
// CHECK: void clear(half &h) { h = hipshift::cast<__half>(0); }
void clear_on_host(half &h) { clear(h), h = 1; }
// CHECK: { clear(h), h = 1; }

__global__ void kept(bf16 *out, half *h, short s, int n, double d) {
  out[0] = bf16(s) + bf16(n % 100) + bf16(threadIdx.x) + bf16(0.1) + bf16{1};
  // CHECK: bf16(s) + bf16(n % 100) + bf16(threadIdx.x) + bf16(0.1) + bf16{1};
  h[0] = half(d) + half{n} + half((bool)h[1]) + half(float(out[1]));
  // CHECK: half(d) + half{n} + half((bool)h[1]) + half(float(out[1]));
}
