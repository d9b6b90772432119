// RUN: check-lint %s %t
// RUN: hipshift check %s --rocm 7
#include <hip/hip_runtime.h>

__global__ void k(int *out) {
  __syncwarp();
  // DIAG: :[[@LINE-1]]:3: error: ROCm 6.4 has no '__syncwarp'; {{.*}} [leftover-intrinsic]
  // CHECK: hipshift::syncwarp();
#if HIP_VERSION_MAJOR >= 7
  __syncwarp();
#endif
#ifndef __HIP_PLATFORM_AMD__
  *out = __reduce_add_sync(0xffffffff, 1);
#endif
}
