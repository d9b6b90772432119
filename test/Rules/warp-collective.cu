// RUN: check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/warp-collective.cu -o /dev/null

// CHECK: #include "hipshift/warp.h"
#define REDUCE(op, v) __reduce_##op##_sync(~0u, v)
// CHECK: #define REDUCE(op, v) hipshift::reduce_##op##_sync(~0u, v)
#define VOTE(op, v) __##op##_sync(~0u, v)
// CHECK: #define VOTE(op, v) hipshift::op##_sync(~0u, v)
#ifdef __syncwarp
// CHECK: #ifdef __syncwarp
#endif

__global__ void collectives(unsigned *p) {
  unsigned v = p[threadIdx.x], mask = __activemask();
  // CHECK: mask = hipshift::activemask();
  v += __ballot_sync(mask, v) + __uni_sync(mask, v);
  // CHECK: v += hipshift::ballot_sync(mask, v) + hipshift::uni_sync(mask, v);
  int same;
  v += __match_all_sync(mask, v * 0.5, &same) + __match_any_sync(mask, v);
  // CHECK: v += hipshift::match_all_sync(mask, v * 0.5, &same) + hipshift::match_any_sync(mask, v);
  __syncwarp();
  // CHECK: hipshift::syncwarp();
  v += __ballot(v) + __any(v) + __all(v);
  // CHECK: v += hipshift::ballot(v) + hipshift::any(v) + hipshift::all(v);
  *p = REDUCE(max, v) + VOTE(any, v);
}

__global__ void ported(unsigned *p, int v) {
#ifdef __HIP_PLATFORM_AMD__
  *p = __ballot(v) >> 32;
  // CHECK: *p = __ballot(v) >> 32;
#endif
}

int own(int __any) { return __any; }
// CHECK: int own(int __any) { return __any; }
