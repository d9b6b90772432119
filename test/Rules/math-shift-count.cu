// RUN: check-rule %s %t
#define MASK(n) ((1u << (n)) - 1)
// CHECK: #define MASK(n) ((hipshift::shift_left(1u, (n))) - 1)
#define SMALL(n) ((1u << (n)) - 1)
// CHECK: #define SMALL(n) ((1u << (n)) - 1)

__device__ unsigned bounded(unsigned x, int n, int lane, unsigned long long wide, unsigned *p) {
  unsigned r = ~0u >> (32 - lane);
  // CHECK: r = hipshift::shift_right(~0u, 32 - lane);
  r ^= ~0u >> (warpSize - lane);
  // CHECK: r ^= hipshift::shift_right(~0u, hipshift::warp_size - lane);
  r ^= (1u << (lane + 1)) - 1;
  // CHECK: r ^= (hipshift::shift_left(1u, lane + 1)) - 1;
  r ^= x << __clz(x);
  // CHECK: r ^= hipshift::shift_left(x, __clz(x));
  r ^= x + n >> (32 - n);
  // CHECK: r ^= hipshift::shift_right(x + n, 32 - n);
  const int rest = 64 - n;
  wide <<= rest;
  // CHECK: wide = hipshift::shift_left(wide, rest);
  for (int i = 0; i <= 32; ++i)
    r += x>>i;
  // CHECK: r += hipshift::shift_right(x, i);
  *p++ >>= 32 - n;
  // DIAG: :[[@LINE-1]]:8: warning: this count can reach the operand's width, {{.*}} [math-shift-count]
  return r + wide;
}

__device__ unsigned masks(unsigned x, int n, int k, int other) {
  unsigned bit = 1u << k;
  // CHECK: bit = hipshift::shift_left(1u, k);
  return MASK(n) ^ (x >> n) ^ (x >> other) ^ (bit - 1);
  // CHECK: return MASK(n) ^ (hipshift::shift_right(x, n)) ^ (x >> other) ^ (bit - 1);
}

__device__ unsigned caller(unsigned x, int n, int m) { return masks(x, n, 0, m) + (x << n) + (x << m); }
// CHECK: + (hipshift::shift_left(x, n)) + (x << m); }

template <class T> __device__ T unused(int n) { return (T(1) << n) - 1; }
// CHECK: { return (hipshift::shift_left(T(1), n)) - 1; }
template <class T> __device__ T unknown(T x, T n) { return x >> (32 - n); }
// CHECK: { return hipshift::shift_right(x, 32 - n); }
template <int N> __device__ unsigned full() { return (1u << N) - 1; }
// CHECK: { return (hipshift::shift_left(1u, N)) - 1; }
template <int N> __device__ unsigned guarded() { return N == 32 ? ~0u : (1u << N) - 1; }
// CHECK: ~0u : (1u << N) - 1; }

__device__ unsigned threadBit() { return 1u << threadIdx.x; }
// CHECK: { return hipshift::shift_left(1u, threadIdx.x); }
__global__ void twoWarps(unsigned *p) {
  const int thread = threadIdx.x;
  p[thread] = threadBit() + (*p >> thread) + (1ull << thread);
  // CHECK: + (hipshift::shift_right(*p, thread)) + (1ull << thread);
  if (thread < 32)
    p[thread] = 2u << thread;
  // CHECK: p[thread] = 2u << thread;
}
__global__ void oneWarp(unsigned *p) { *p = 1u << threadIdx.x; }
// CHECK: { *p = 1u << threadIdx.x; }
void launch(unsigned *p) {
  twoWarps<<<1, 64>>>(p);
  oneWarp<<<1, 32>>>(p);
}

__device__ int atMost(int most, int n) {
  if (n > most)
    return most;
  return n;
}
__device__ unsigned throughCalls(unsigned x, int n) {
  return (x << atMost(32, n)) ^ (x << atMost(31, n));
  // CHECK: return (hipshift::shift_left(x, atMost(32, n))) ^ (x << atMost(31, n));
}

// CHECK: inRange
// CHECK-NOT: shift_
__device__ unsigned inRange(unsigned x, int n, int lane, unsigned long long wide) {
  unsigned r = full<32>() ^ guarded<32>() ^ SMALL(lane) ^ SMALL(threadIdx.x % 32) ^ SMALL(n & 31);
  r ^= (x << n) | (x >> (32 - n));
  r ^= (x >> (32 - 8)) ^ (wide >> (32 - n)) ^ (x << n) ^ (x << (warpSize - 1 - lane));
  r ^= n < 32 ? (1u << n) - 1 : ~0u;
  r ^= n ? x >> (32 - n) : 0;
  for (int i = 1; i < 32; ++i)
    r ^= ((1u << i) - 1) ^ (x >> (32 - i));
  if (n >= 32)
    return r;
  return r ^ (~0u << n);
}

unsigned onHost(unsigned x, int n) { return x >> (32 - n); }
