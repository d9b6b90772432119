// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/dialect-missing-return.cu -- -w && %t/main
#include <cstdlib>

typedef float real;
struct Opaque;
#define FAIL() abort()

__device__ real firstOnly(const real *values) {
  if (threadIdx.x == 0) {
    return values[0];
  }
}
// CHECK:      return values[0];
// CHECK-NEXT: }
// CHECK-NEXT: {{^}}  return {};
// CHECK-NEXT: }

template <class T> __device__ T add(T *sum, T value) { atomicAdd(sum, value); }
// CHECK: { atomicAdd(sum, value); return T(); }
int prepare(float *values) { values[0] = 2, values[1] = 0; }
// CHECK: values[1] = 0; return {}; }

template <class V> struct Cell {
  V value;
  __device__ Cell &operator+=(V more) { value += more; }
  // CHECK: { value += more; return *this; }
  __device__ V set(V to) { value = to; }
  // CHECK: { value = to; return V(); }
};

__device__ int either(bool b) { if (b) return 1; else return 2; }
// CHECK: else return 2; }
template <int N> __device__ int chosen() { if constexpr (N) return 1; }
// CHECK: if constexpr (N) return 1; }
int unfinished() { FAIL(); }
// CHECK: { FAIL(); }
int onHost(int x) { if (x) return 1; }
// CHECK: { if (x) return 1; return {}; }
Opaque &reference() {}
// DIAG: :[[@LINE-1]]:9: warning: {{.*}} end of 'reference', {{.*}}'-fno-strict-return' [dialect-missing-return]

struct Hit { int at; };
__device__ Hit search(const int *p) { for (int i = 0; i < 4; ++i) if (p[i]) return {i}; }
// CHECK: return {i}; return {}; }
__device__ int cases(int x) { switch (x) { case 0: return 1; } }
// CHECK: case 0: return 1; } return {}; }
__device__ void lambda(int x) { [=] { if (x) return 1.f; }(); }
// CHECK: return 1.f; return static_cast<float>(0); }();
#define DEFINE(name) __device__ int name(int x) { while (x--) if (x == 3) return x; }
// CHECK: return x; return {}; }
DEFINE(defined_by_macro)

enum Side { Left, Right };
__device__ int covered(Side s) { switch (s) { case Left: return 1; case Right: return 2; } }
// CHECK: case Right: return 2; } }
__device__ int endless(int x) { for (;;) if (++x == 3) return x; }
// CHECK: return x; }

__global__ void k(float *values) {
  const float first = firstOnly(values);
  if (threadIdx.x == 0)
    add(values + 1, first);
}

int main() {
  float *values;
  cudaMallocManaged(&values, 2 * sizeof *values);
  prepare(values);
  k<<<1, 8>>>(values);
  cudaDeviceSynchronize();
  return values[1] != 2;
}
