// Passes a kernel by name to the runtime calls that query and configure it.
// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// CHECK: hipFuncSetAttribute((const void *)stage<4>,
// CHECK: hipFuncSetCacheConfig((const void *)stage<4>,
// CHECK: hipFuncGetAttributes(&info, (const void *)stage<4>)

#include <cuda_runtime.h>

template <int Rows> __global__ void stage(float *v) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = tile[(threadIdx.x + Rows) % blockDim.x];
}

int configure() {
  cudaFuncAttributes info;
  if (cudaFuncSetAttribute(stage<4>, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000) != cudaSuccess) return -1;
  if (cudaFuncSetCacheConfig(stage<4>, cudaFuncCachePreferShared) != cudaSuccess) return -1;
  if (cudaFuncGetAttributes(&info, stage<4>) != cudaSuccess) return -1;
  return info.numRegs;
}
