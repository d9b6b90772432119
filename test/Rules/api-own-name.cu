// RUN: check-rule %s %t
// CHECK: #include "hipshift/undefine.h"
#ifndef MASK1
#define MASK1 0x55
#endif
static_assert(MASK1 == 0x55, "HIP's macro has another value");
constexpr unsigned MASK2 = 0x33;

__device__ unsigned __lanemask_lt() { return (1u << threadIdx.x % 32) - 1; }
// CHECK: __device__ unsigned __lanemask_lt_own() {
#define BELOW(votes) ((votes) & __lanemask_lt())
// CHECK: #define BELOW(votes) ((votes) & __lanemask_lt_own())

unsigned texture;
// CHECK: unsigned texture_own;

namespace own {
__device__ double powi(double x, int n) { return n ? x * powi(x, n - 1) : 1; }
// CHECK: double powi(double x, int n) { return n ? x * powi(x, n - 1) : 1; }
} // namespace own

__global__ void k(double *out) { *out = own::powi(2, BELOW(MASK2) + ::__lanemask_lt()); }
// CHECK: own::powi(2, BELOW(MASK2) + ::__lanemask_lt_own());

#ifdef TIMED
struct Timer {
  long wall_clock64;
};
__device__ long wall_clock64();
// DIAG: :[[@LINE-1]]:17: warning: HIP has its own 'wall_clock64'; give this one another name
#endif
