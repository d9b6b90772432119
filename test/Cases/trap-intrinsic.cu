// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: %hipnvcc -ptx %t/out/trap-intrinsic.cu -o - | FileCheck %s --check-prefix=PTX
// PTX: trap;
// Stops a kernel with the trap intrinsic when an index is out of range.
#include <cuda_runtime.h>

__global__ void gather(const float *table, int size, const int *index, float *out) {
  int k = index[threadIdx.x];
  if (k < 0 || k >= size) {
    __trap();
    // CHECK: {{^}}    __builtin_trap();
  }
  out[threadIdx.x] = table[k];
}
