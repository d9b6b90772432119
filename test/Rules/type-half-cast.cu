// RUN: check-rule %s %t
// RUN: %nvcc -w -arch=sm_80 -ptx %s -o /dev/null
// RUN: sim-build gfx942 %t/main %t/out/type-half-cast.cu && %t/main
#include <cuda_bf16.h>
#include <cuda_fp16.h>

typedef __nv_bfloat16 bf16;

__global__ void k(float *out, size_t big, long long negative, int small) {
  const half h[] = {1.5f};
  const bf16 b = 2.5f;
  out[0] = (half)b;
  // CHECK: (half)__bfloat162float(b);
  out[1] = static_cast<__nv_bfloat16>(h[0]);
  // CHECK: static_cast<__hip_bfloat16>(__half2float(h[0]));
  out[2] = (bf16)*h;
  // CHECK: (bf16)__half2float(*h);
  out[3] = bf16(big);
  // CHECK: bf16(hipshift::ull2bfloat16_rn(big));
  out[4] = (bf16)(negative);
  // CHECK: (bf16)hipshift::ll2bfloat16_rn((negative));
  out[5] = float((bf16)small) + float((half)h[0]) + sizeof(half) * big * 0;
  // CHECK: float((bf16)small) + float((half)h[0]) + sizeof(half) * big * 0;
}

int main() {
  float *out;
  cudaMallocManaged(&out, 6 * sizeof *out);
  // Just over a tie: by way of a float, it would round down.
  k<<<1, 1>>>(out, (257ull << 32) + 1, -3, 1);
  cudaDeviceSynchronize();
  const float expected[] = {2.5f, 1.5f, 1.5f, 258ull << 32, -3, 2.5f};
  return memcmp(out, expected, sizeof expected) != 0;
}
