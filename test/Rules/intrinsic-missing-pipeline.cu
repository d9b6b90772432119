// RUN: check-rule %s %t
// RUN: %hipnvcc -w -arch=sm_80 -ptx %t/out/intrinsic-missing-pipeline.cu -o /dev/null
// RUN: sim-build gfx942 %t/main %t/out/intrinsic-missing-pipeline.cu && %t/main
#include <cuda_pipeline.h>
// CHECK: #include "hipshift/pipeline.h"

__global__ void k(int *p) {
  __shared__ __align__(16) int tile[8];
  tile[7] = -1;
  __pipeline_memcpy_async(tile, p, 16);
  // CHECK: hipshift::pipeline_memcpy_async(tile, p, 16);
  __pipeline_memcpy_async(tile + 4, p, 16, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  p[0] = 100 * tile[3] + 10 * tile[6] + tile[7];
}

int main() {
  int *p;
  cudaMallocManaged(&p, 16);
  for (int i = 0; i < 4; ++i)
    p[i] = i + 1;
  k<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  return p[0] != 430;
}
