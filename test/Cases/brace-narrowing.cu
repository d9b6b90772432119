// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Narrows non-constant integers inside braced initialisers in host and device code.
#include <cuda_runtime.h>

struct Cell { int column, row; };

__global__ void locate(Cell *out) {
  Cell here{threadIdx.x, blockIdx.x};
  out[blockIdx.x * blockDim.x + threadIdx.x] = here;
}

void run(Cell *out, int rows, size_t columns) {
  dim3 blocks{rows, 1, 1}, threads{columns, 1, 1};
  locate<<<blocks, threads>>>(out);
}

// CHECK: Cell here{static_cast<int>(threadIdx.x), static_cast<int>(blockIdx.x)};
// CHECK: dim3 blocks(rows, 1, 1), threads(columns, 1, 1);
