// RUN: %nvcc -ptx %s -o /dev/null
// RUN: check-rule %s %t
#include <cuda_runtime.h>
#include <vector>
// CHECK: #include "hipshift/narrowing.h"

struct Cell { int column; float weight; };
template <class T> struct Pair { T first, second; };

#define CELL(name, x) Cell name{x + 1, 0}
// CHECK: #define CELL(name, x) Cell name{x + 1, 0}

template <class T> __device__ Pair<T> both(unsigned n) { return {n, n}; }
// CHECK: return {n, n};

__global__ void k(Cell *out, double d) {
  Cell first = {threadIdx.x, d};
  // CHECK: Cell first = {static_cast<int>(threadIdx.x), static_cast<float>(d)};
  CELL(second, threadIdx.x);
  out[2].column = both<int>(1).first + both<short>(2).second;
  int2 vector{threadIdx.x, threadIdx.y};
  // CHECK: int2 vector{threadIdx.x, threadIdx.y};
}

void host(const std::vector<float> &v, int n) {
  int sizes[] = {v.size(), n, 0x80000000};
  // CHECK: {static_cast<int>(v.size()), n, static_cast<int>(0x80000000)};
  size_t shape[]{n, 2};
  // CHECK: shape[]{static_cast<{{.*}}>(n), 2};
  Cell fine{n, 0.5};
  // CHECK: Cell fine{n, 0.5};
}

template <class T, class... A> T build(A... a) { return T{a...}; }
// CHECK: return T{hipshift::braced<T>(a...)};
int shapes(int n) { return build<dim3>(n, n).x + build<dim3>(n).x + build<int2>(n).y; }
