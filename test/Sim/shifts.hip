// RUN: sim-build gfx942 %t.0 %s -- -O0 && sim-build gfx1100 %t.3 %s -- -O3
// RUN: %t.0 | FileCheck %s && %t.3 | FileCheck %s
// RUN: %exits 86 %t.0 stored 2>&1 | FileCheck %s --check-prefix=STOP
// RUN: %exits 86 %t.3 stored 2>&1 | FileCheck %s --check-prefix=STOP
// RUN: %exits 86 %t.0 tested 2>&1 | FileCheck %s --check-prefix=STOP
// RUN: %exits 86 %t.3 tested 2>&1 | FileCheck %s --check-prefix=STOP
// STOP: error: a shift's count is out of range and its result is used{{.*}} thread (32,0,0)
#include <cstdio>
#include <hip/hip_runtime.h>

__device__ unsigned left(unsigned x, int n) { return x << n; }

__global__ void harmless(unsigned x, unsigned zero, unsigned *out) {
  const int n = threadIdx.x;
  const unsigned early = left(x, n);
  const float scaled = 0.5f * (x >> n);
  const unsigned rotated = n <= 32 ? (x << n) | (x >> (32 - n)) : 0;
  unsigned first;
  if (n % 32 == 0)
    first = x << zero;
  out[n] = (n < 32 ? early + unsigned(scaled) : 0) + rotated + (zero << n) + (x << (n & 31)) + __shfl(first, 0, 32) +
           __funnelshift_lc(0, zero, n) + unsigned(zero * sinf(1e30f * n) + zero * fmod(1e300, n + 1.0));
}

__global__ void stored(unsigned x, unsigned *out) { out[threadIdx.x] = left(x, threadIdx.x) + 1; }
__global__ void tested(unsigned long long x, unsigned *out) {
  if (x >> 2 * threadIdx.x & 1)
    atomicAdd(out, 1);
}

int main(int count, char **words) {
  unsigned *out;
  (void)hipMallocManaged(&out, 64 * sizeof *out);
  if (count == 1)
    harmless<<<1, 64>>>(4, 0, out);
  else if (words[1][0] == 's')
    stored<<<1, 33>>>(5, out);
  else
    tested<<<1, 33>>>(5, out);
  (void)hipDeviceSynchronize();
  printf("%u %u %u\n", out[0], out[32], out[33]);
  // CHECK: 18 12 12
}
