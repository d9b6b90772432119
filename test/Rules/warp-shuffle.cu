// RUN: env AMD_FLAGS=-I%S check-rule %s %t -I %S
// RUN: %hipnvcc -w -I%S -ptx %t/out/warp-shuffle.cu -o /dev/null

#include "Inputs/warp-masks.h"
#include <cuda_fp16.h>

#define FULL 0xFFFFFFFFu
#ifdef HALF_WARP
#define CONFIGURED 0xffff
#else
#define CONFIGURED 0xffffffff
#endif
#define LANE_AND_WIDTH 1, 8

#define SUM(v) v += __shfl_xor_sync(FULL, v, 1)
// CHECK: #define SUM(v) v += __shfl_xor(v, 1, 32)
#define MASKED(FULL, v) __shfl_sync(FULL, v, 0)
// CHECK: #define MASKED(FULL, v) hipshift::shfl_sync(FULL, v, 0)
#define VARIADIC(...) __shfl_up_sync(FULL, __VA_ARGS__)
// CHECK: #define VARIADIC(...) hipshift::shfl_up_sync(FULL, __VA_ARGS__)
#define PASTED(kind, v) __shfl_##kind##_sync(FULL, v, 1)
// CHECK: #define PASTED(kind, v) hipshift::shfl_##kind##_sync(FULL, v, 1)
#define NAMED __shfl_down_sync
// CHECK: #define NAMED hipshift::shfl_down_sync

template <class T> __device__ T full_masks(T v, int d) {
  v += __shfl_down_sync(0xffffffff, v, 4);
  // CHECK: v += __shfl_down(v, 4, 32);
  v += __shfl_up_sync(~0u, v, d) + __shfl_sync(-1, v, 40);
  // CHECK: v += hipshift::shfl_up_sync(~0u, v, d) + __shfl(v, 40, 32);
  v += ::__shfl_xor_sync(FULL, v, 1, 8);
  // CHECK: v += ::__shfl_xor(v, 1, 8);
  v += __shfl_sync(masks::everyone, /* value */ v, 0);
  // CHECK: v += __shfl(/* value */ v, 0, 32);
  return v + __shfl_down_sync(static_cast<unsigned>(-1),
                              __shfl_up_sync(FULL, v, 1), 2);
  // CHECK: return v + __shfl_down(__shfl_up(v, 1, 32), 2, 32);
}

__device__ unsigned counted(int &calls) { return ++calls, FULL; }

__global__ void helpers(int *p, __half *h, unsigned mask) {
  int v = full_masks(*p, p[1]);
  *h = __shfl_sync(FULL, *h, 0);
  // CHECK: *h = __shfl(*h, 0, 32);
  v += __shfl_sync(mask, v, 0) + __shfl_sync(masks::lower, v, 0);
  // CHECK: v += hipshift::shfl_sync(mask, v, 0) + hipshift::shfl_sync(masks::lower, v, 0);
  v += __shfl_sync(CONFIGURED, v, 0);
  // CHECK: v += hipshift::shfl_sync(CONFIGURED, v, 0);
  v += __shfl_sync(counted(*p), v, 0) + __shfl_sync((++*p, FULL), v, 0);
  // CHECK: v += hipshift::shfl_sync(counted(*p), v, 0) + hipshift::shfl_sync((++*p, FULL), v, 0);
  v += __shfl_sync(FULL, v, LANE_AND_WIDTH);
  // CHECK: v += hipshift::shfl_sync(FULL, v, LANE_AND_WIDTH);
  v += __shfl_down_sync(FULL, v, 32) + __shfl_xor_sync(FULL, v, ~v);
  // CHECK: v += hipshift::shfl_down_sync(FULL, v, 32) + hipshift::shfl_xor_sync(FULL, v, ~v);
  SUM(v);
  *p = MASKED(3, v) + VARIADIC(v, 1) + PASTED(xor, v) + NAMED(FULL, v, 1);
#ifdef BEFORE_CUDA_9
  *p = __shfl_down(v, 1) + __shfl(v, 0, 16);
  // CHECK: *p = __shfl_down(v, 1, 32) + __shfl(v, 0, 16);
#endif
}

template <int Width> __device__ int loops(int v, int n) {
  for (int d = warpSize / 2; d > 0; d >>= 1)
    v += __shfl_down_sync(FULL, v, d);
  // CHECK: v += __shfl_down(v, d, 32);
  for (int d = 1; d < Width; d *= 2)
    v += __shfl_up_sync(FULL, v, d, Width);
  // CHECK: v += __shfl_up(v, d, Width);
  for (int i = 0; i < 5; ++i)
    v += __shfl_xor_sync(FULL, v, 1 << i);
  // CHECK: v += __shfl_xor(v, 1 << i, 32);
  for (int d = 1; d <= 32; d *= 2)
    v += __shfl_up_sync(FULL, v, d);
  // CHECK: v += hipshift::shfl_up_sync(FULL, v, d);
  for (int d = n; d > 0; d /= 2)
    v += __shfl_down_sync(FULL, v, d);
  // CHECK: v += hipshift::shfl_down_sync(FULL, v, d);
  for (int d = 16; d > 0; d /= 2) {
    d += n;
    v += __shfl_xor_sync(FULL, v, d);
    // CHECK: v += hipshift::shfl_xor_sync(FULL, v, d);
  }
  return v;
}

struct Own {
  __device__ int __shfl_sync(int, int, int) { return 0; }
  __device__ int use(Own o) { return o.__shfl_sync(-1, 0, 0); }
  // CHECK: return o.__shfl_sync(-1, 0, 0);
};
