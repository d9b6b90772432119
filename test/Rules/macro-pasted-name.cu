// RUN: check-rule %s %t
// RUN: hipshift translate %s -o %t/portable --style portable 2>/dev/null
// RUN: cp -a %t/portable %t/twice
// RUN: hipshift translate %t/twice -i --style portable 2>/dev/null
// RUN: same-trees %t/portable %t/twice

#include <cuda_fp16.h>

// CHECK: #define TO_INT(mode, h) hipshift::half2int_##mode(h)
// CHECK-NEXT: #define TO_HALF(mode, i) CAT(hipshift::int2half_, mode)(i)
// CHECK-NEXT: #define ROUND(mode, x) __float2half_##mode(x)
// CHECK-NEXT: #define CALL(name, ...) hipshift::name(__VA_ARGS__)
// CHECK-NEXT: #define SIZE_OF(thing) thing##Size
// CHECK-NEXT: #define LANES hipshift::warp_size
// CHECK-NEXT: #define OWN(name) __own_##name
#define CAT_(a, b) a##b
#define CAT(a, b) CAT_(a, b)
#define TO_INT(mode, h) __half2int_##mode(h)
#define TO_HALF(mode, i) CAT(__int2half_, mode)(i)
#define ROUND(mode, x) __float2half_##mode(x)
#define CALL(name, ...) __##name(__VA_ARGS__)
#define SIZE_OF(thing) thing##Size
#define LANES CAT(warp, Size)
#define OWN(name) __own_##name
#define N 3
#define SYNC(op) op##_sync
#define EACH(F) F(rd, h) + F(ru, h)

__device__ int OWN(one)() { return 1; }

__global__ void k(int *p, __half h, int blockSize) {
  // CHECK: p[0] = TO_INT(rn, h) + EACH(TO_INT) + __half2float(TO_HALF(ru, *p));
  p[0] = TO_INT(rn, h) + EACH(TO_INT) + __half2float(TO_HALF(ru, *p));
  // CHECK: p[1] = SIZE_OF(block) + hipshift::warp_size + LANES + OWN(one)();
  p[1] = SIZE_OF(block) + SIZE_OF(warp) + LANES + OWN(one)();
  // CHECK: p[2] = CALL(dp4a, *p, 1, 0) + CAT(hipshift::vadd, 4)(*p, 1);
  p[2] = CALL(dp4a, *p, 1, 0) + CAT(__vadd, 4)(*p, 1);
  // CHECK: p[3] = hipshift::ballot_sync(~0u, /* kept */ *p);
  p[3] = SYNC(__ballot)(~0u, /* kept */ *p);
}

// HIP's __float2half_rn is right, and has no helper.
// CHECK: return __half2float(ROUND(rn, x)) + __half2float(hipshift::float2half_rd(x * N));
float host(float x) {
  return __half2float(ROUND(rn, x)) + __half2float(ROUND(rd, x * N));
}

// CHECK: void release(void *p) { hipFree(p); }
void release(void *p) { CAT(cuda, Free)(p); }

#ifdef BY_BLOCK
#define UNIT block
#else
#define UNIT warp
#endif
// DIAG: :[[@LINE+1]]:{{.*}} warning: this macro makes 'warpSize'
__device__ int unit(int blockSize) { return CAT(UNIT, Size); }

#define COUNT CAT(__po, pc)
// CHECK: #define COUNT hipshift::popc
__device__ double others(unsigned mask, float f) {
  uint3 index = CAT(thread, Idx);
  // CHECK: uint3 index = hipshift::to_uint3(threadIdx);
  return COUNT(mask) / -2 + CAT(po, w)(f, 2) + CAT(pow, f)(f, 2) + CAT(thread, Idx).x + index.y;
  // CHECK: + hipshift::pow(f, 2) + CAT(pow, f)(f, 2) + CAT(thread, Idx).x
}
