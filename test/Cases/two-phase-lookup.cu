// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/two-phase-lookup.cu && %t/main
// A class template calls static functions of its policy base without naming the base. nvcc finds them
// when it instantiates the template; Clang does not look into a dependent base.
#include <cstdio>
#include <cuda_runtime.h>

struct Squares {
  template <typename T> static __device__ T term(T x) { return x * x; }
  template <typename T> static __device__ T join(T a, T b) { return a + b; }
};

template <typename T, typename Policy> struct Fold : Policy {
  static __device__ T over(const T *values, int count) {
    T result = term(values[0]);
    for (int i = 1; i < count; ++i) result = join(result, term(values[i]));
    return result;
  }
};

__global__ void norms(float *out) {
  const int whole[3] = {1, 2, 3};
  const float halves[2] = {0.5f, 1.5f};
  out[0] = Fold<int, Squares>::over(whole, 3);
  out[1] = Fold<float, Squares>::over(halves, 2);
}

int main() {
  float result[2], *out;
  cudaMalloc(&out, sizeof result);
  norms<<<1, 1>>>(out);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%g %g\n", result[0], result[1]);
  return result[0] == 14.0f && result[1] == 2.5f ? 0 : 1;
}

// CHECK: T result = Fold::term(values[0]);
// CHECK: result = Fold::join(result, Fold::term(values[i]));
