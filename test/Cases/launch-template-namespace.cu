// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Launches a namespaced kernel template with commas in both its template arguments and its configuration.
#include <algorithm>
#include <cuda_runtime.h>

namespace grid::ops {
template <class A, class B> struct Duo { A a; B b; };
template <int Step, class T> __global__ void advance(T *items, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    items[i].a += Step;
}
}

void run(grid::ops::Duo<int, float> *items, int n, cudaStream_t queue) {
  grid::ops::advance<3, grid::ops::Duo<int, float>>
      <<<std::min(n / 64 + 1, 512), dim3(64, 1, 1), 0, queue>>>(items, n);
}

// CHECK: grid::ops::advance<3, grid::ops::Duo<int, float>>
// CHECK-NEXT: <<<std::min(n / 64 + 1, 512), dim3(64, 1, 1), 0, queue>>>(items, n);
