// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/intrinsic-half-comparison.cu && %t/main
// CHECK:      #include "hipshift/bfloat16_compare.h"
// CHECK-NEXT: #include <hip/hip_bf16.h>
// CHECK-NEXT: #include "hipshift/half_compare.h"
// CHECK-NEXT: #include <hip/hip_fp16.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class T> __device__ bool at_most(T a, T b) { return a <= b; }
// CHECK: { return a <= b; }

__global__ void compare(float nan, int *wrong) {
  const half a = nan, b = 1.f;
  const half2 p = __floats2half2_rn(1, 2), q = __floats2half2_rn(1, 3);
  const __nv_bfloat162 low = __floats2bfloat162_rn(1, 5), high = __floats2bfloat162_rn(2, 6);
  *wrong = a * b >= b || at_most(a, b) || !at_most(b, b) || p != q || !(p != -p) || !(low < high) || low > high;
  // CHECK: *wrong = a * b >= b || at_most(a, b) || !at_most(b, b) || p != q ||
}

__device__ float low(half2 p) { return ::__low2float(p); }
// CHECK: { return __low2float(p); }

int __hash(int);
struct Key { int __hash(int x) { return ::__hash(x); } };
// CHECK: { return ::__hash(x); }

int main() {
  int *wrong;
  cudaMallocManaged(&wrong, sizeof *wrong);
  *wrong = 1;
  compare<<<1, 1>>>(__builtin_nanf(""), wrong);
  cudaDeviceSynchronize();
  return *wrong;
}
