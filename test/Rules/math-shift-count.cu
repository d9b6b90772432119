// RUN: check-rule %s %t
__device__ unsigned masks(unsigned x, int n, int lane, unsigned long long wide) {
  unsigned below = ~0u >> (32 - lane);
  // CHECK: below = hipshift::shift_right(~0u, 32 - lane);
  below ^= ~0u >> (warpSize - lane);
  // CHECK: below ^= hipshift::shift_right(~0u, hipshift::warp_size - lane);
  below ^= x << (warpSize - 1 - lane);
  // CHECK: below ^= x << (hipshift::warp_size - 1 - lane);
  unsigned through = (1u << (lane + 1)) - 1;
  // CHECK: through = (hipshift::shift_left(1u, lane + 1)) - 1;
  unsigned normal = x << __clz(x);
  // CHECK: normal = hipshift::shift_left(x, __clz(x));
  unsigned sum = x + n >> (32 - n);
  // DIAG: :[[@LINE-1]]:24: warning: this count can be 32, {{.*}} [math-shift-count]

  unsigned rotated = (x << n) | (x >> (32 - n));
  // CHECK: rotated = (x << n) | (x >> (32 - n));
  unsigned same = (x >> (32 - 8)) ^ (wide >> (32 - n)) ^ (x << n);
  // CHECK: same = (x >> (32 - 8)) ^ (wide >> (32 - n)) ^ (x << n);
  return below + through + normal + sum + rotated + same;
}

unsigned on_host(unsigned x, int n) { return x >> (32 - n); }
// CHECK: { return x >> (32 - n); }
