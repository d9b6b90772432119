// RUN: check-rule %s %t
#include <cstdint>

__device__ int take(int);
#define RANK(m) (__popc(m) - 1)
// CHECK: #define RANK(m) (static_cast<int>(__popc(m)) - 1)

__device__ long long shows(unsigned a, unsigned b, int n, const float *f) {
  bool fewer = __popc(a) - __popc(b) < 0;
  // CHECK: static_cast<int>(__popc(a)) - static_cast<int>(__popc(b)) < 0;
  auto count = __popcll(a);
  // CHECK: count = static_cast<int>(__popcll(a));
  n /= __popc(a);
  // CHECK: n /= static_cast<int>(__popc(a));
  float before = f[__popc(a) - 1];
  // CHECK: f[static_cast<int>(__popc(a)) - 1];
  uint64_t product = __umul24(a, b);
  // CHECK: product = static_cast<unsigned>(__umul24(a, b));
  n += min(__popc(a), n) + (__popc(b) > n);
  // CHECK: min(static_cast<int>(__popc(a)), n) + (static_cast<int>(__popc(b)) > n);
  return fewer + count + before + product + n;
}

__device__ int hidden(unsigned a, int n, const float *f, int *total) {
  int count = __popc(a) - n;
  // CHECK: int count = __popc(a) - n;
  int index = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
  // CHECK: int index = __umul24(
  float share = f[__popc(a) + 1] / __popc(a);
  // CHECK: f[__popc(a) + 1] / __popc(a);
  if (__popc(a) > 16 || __popc(a) == n || __popc(a) % 2)
    // CHECK: if (__popc(a) > 16 || __popc(a) == n || __popc(a) % 2)
    atomicAdd(total, __popc(a) + take(__popc(a) - 1));
  // CHECK: atomicAdd(total, __popc(a) + take(__popc(a) - 1));
  return __popc(a) - count + index + int(share);
  // CHECK: return __popc(a) - count
}

__device__ int first(uint64_t a, unsigned long long b, unsigned c) {
  return __ffsll(a) + __ffsll(b) + __ffs(c) + __ffs(a);
  // CHECK: __ffsll(static_cast<long long>(a)) + __ffsll(b) + __ffs(c) + __ffs(static_cast<int>(a));
}

#define FIRST __ffsll
// CHECK: #define FIRST hipshift::ffsll
template <class... A> __device__ int wide(A... a) { return __ffsll(a...); }
// CHECK: return hipshift::ffsll(a...);
template <class... A> __device__ int narrow(A... a) { return __ffs(a...); }
// CHECK: return __ffs(a...);
__device__ int hidden(uint64_t a) { return FIRST(a) + wide(a) + narrow(1); }
