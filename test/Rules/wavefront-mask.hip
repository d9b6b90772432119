// RUN: check-lint %s %t
#define HIP_ENABLE_WARP_SYNC_BUILTINS
#include <hip/hip_runtime.h>

#define FULL_MASK 0xffffffff
constexpr unsigned long long Everyone = ~0ull;

__global__ void wrong(int *out, unsigned peers, int v) {
  v = __shfl_sync(FULL_MASK, v, 0);
  // DIAG: :[[@LINE-1]]:19: error: HIP's '__shfl_sync' rejects a 32-bit mask; {{.*}} [wavefront-mask]
  // CHECK: v = hipshift::shfl_sync(FULL_MASK, v, 0);
  v = __any_sync(peers, v);
  // DIAG: :[[@LINE-1]]:18: error: HIP's '__any_sync' rejects
  v = __all_sync(0xffffffffull, v);
  // DIAG: :[[@LINE-1]]:18: error: this mask leaves out lanes 32 to 63
  // CHECK: __all_sync(~0ull, v)
  if (__ballot(v) == FULL_MASK)
    // DIAG: :[[@LINE-1]]:22: error: this mask covers 32 lanes, but '__ballot' covers 64
    out[0] = __popcll(__ballot(v) & peers);
  // DIAG: :[[@LINE-1]]:37: error: this mask covers 32 lanes
  out[1] = __popcll(__ballot(v) & ((1u << threadIdx.x) - 1));
  // DIAG: :[[@LINE-1]]:37: error: a 32-bit 1 has no bit for lanes 32 to 63
  // CHECK: ((1ull << threadIdx.x) - 1)
  int lane = threadIdx.x % warpSize;
  out[2] = (1 << lane) != 0;
  // DIAG: :[[@LINE-1]]:13: error: a 32-bit 1
}

__global__ void right(int *out, unsigned long long peers, int v) {
  int lane = __lane_id();
  v = __shfl_sync(Everyone, v, 0) + __any_sync(peers, v) + __all_sync(__activemask(), v);
  out[0] = __popcll(__ballot(v) & ((1ull << lane) - 1)) + (__ballot(v) == Everyone);
  out[1] = (uint64_t)1 << lane;
  out[2] = (1u << (lane % 32)) + (1 << v) + (v & 0xffffffff);
#ifdef __CUDACC__
  v = __shfl_sync(0xffffffff, v, 0);
#endif
}

__global__ void lowLanes(int *out, int flags, int count) {
  int lane = threadIdx.x % warpSize;
  if (lane < 8)
    out[0] = flags & (1 << lane);
  out[1] = lane < count && (flags & (1 << lane));
  out[2] = 32 > lane ? 1u << lane : 0;
  if (lane >= 8)
    out[3] = 1u << lane;
  // DIAG: :[[@LINE-1]]:14: error: a 32-bit 1
  if (lane < warpSize)
    out[4] = 1u << lane;
  // DIAG: :[[@LINE-1]]:14: error: a 32-bit 1
  if (lane >= 16)
    return;
  out[5] = 1u << lane;
}
