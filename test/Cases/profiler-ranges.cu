// Marks a named profiler range around a runtime call.
// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// CHECK: #include <roctracer/roctx.h>
// CHECK: roctxRangePushA("drain");
// CHECK: roctxRangePop();

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

cudaError_t drain(cudaStream_t queue) {
  nvtxRangePushA("drain");
  cudaError_t rc = cudaStreamSynchronize(queue);
  nvtxRangePop();
  return rc;
}
