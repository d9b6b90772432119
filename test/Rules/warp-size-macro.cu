// The project's macros have names that HIP's headers and ours use.
// RUN: check-rule %s %t
#define warp_size 32
#define block_size 256
#define lane_id (threadIdx.x % warp_size)
#include <cuda_runtime.h>
// CHECK: #include <hip/hip_runtime.h>
// CHECK: #define warp_size 32

__global__ void k(unsigned *out) { out[block_size / warpSize] = __ballot_sync(~0u, lane_id < 4); }
// CHECK: out[block_size / 32] = hipshift::ballot_sync(~0u, lane_id < 4);
