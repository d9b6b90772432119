// Which lanes are active together, in each shape of control flow.
//
// RUN: sim-build gfx942 %t.64 %s && %t.64
// RUN: sim-build gfx1100 %t.32 %s && %t.32

#include "Inputs/expect.h"

// A ballot that the optimiser can neither move nor merge with another.
__device__ int active() { return __popcll(__ballot(opaque(1))); }

__device__ __noinline__ int active_in_callee() { return active(); }

__device__ __noinline__ int recurse(int depth) {
  int below = depth > 0 ? recurse(depth - 1) : 0;
  return below * 100 + active();
}

__device__ int plus_one() { return active() + 1; }
__device__ int negated() { return -active(); }
__device__ int (*table[])() = {plus_one, negated};

int main() {
  const int n = wave_size();

  expect_threads(
      "branches, then their join", 128,
      [] __device__(int t) {
        int inside = 0;
        if (t % 4 == 0)
          inside = active();
        return inside * 100 + active();
      },
      [=](int t) { return (t % 4 == 0 ? n / 4 : 0) * 100 + n; });

  expect_threads(
      "a loop that lanes leave one by one", 128,
      [] __device__(int t) {
        long long seen = 0;
        for (int i = 0, last = opaque(t % 4); i <= last; ++i)
          seen = seen * 100 + active();
        return seen * 100 + active();
      },
      [=](int t) {
        long long seen = 0;
        for (int i = 0; i <= t % 4; ++i)
          seen = seen * 100 + n / 4 * (4 - i);
        return seen * 100 + n;
      });

  // Lanes that skip the ballot must not reach it early in the next iteration.
  expect_threads(
      "a loop in which lanes take turns", 128,
      [] __device__(int t) {
        long long seen = 0;
        for (int i = 0, count = opaque(8); i < count; ++i)
          if ((t + i) % 4 == 0)
            seen = seen * 100 + active();
        return seen;
      },
      [=](int) { return n / 4 * 101; });

  expect_threads(
      "nested loops with a break", 128,
      [] __device__(int t) {
        long long seen = 0;
        for (int i = 0, count = opaque(2); i < count; ++i) {
          for (int j = 0;; ++j) {
            seen = seen * 70 + active();
            if (j == opaque(t % 2))
              break;
          }
          seen = seen * 70 + active();
        }
        return seen;
      },
      [=](int t) {
        long long seen = 0;
        for (int i = 0; i < 2; ++i) {
          seen = seen * 70 + n;
          if (t % 2)
            seen = seen * 70 + n / 2;
          seen = seen * 70 + n;
        }
        return seen;
      });

  expect_threads(
      "one function, called from two places", 128,
      [] __device__(int t) {
        int first = t % 4 == 0 ? active_in_callee() : 0;
        return first * 100 + active_in_callee();
      },
      [=](int t) { return (t % 4 == 0 ? n / 4 : 0) * 100 + n; });

  expect_threads(
      "recursion", 128, [] __device__(int t) { return recurse(t % 2); },
      [=](int t) { return t % 2 ? n / 2 * 100 + n : n; });

  expect_threads(
      "indirect calls", 128, [] __device__(int t) { return table[t % 4 == 0]() * 100 + active(); },
      [=](int t) { return (t % 4 == 0 ? -n / 4 : n / 4 * 3 + 1) * 100 + n; });

  expect_threads(
      "a barrier after some waves have ended", 256,
      [] __device__(int t) {
        __shared__ int slots[128];
        if (t >= 128)
          return 0;
        slots[t] = t;
        __syncthreads();
        return slots[127 - t];
      },
      [](int t) { return t < 128 ? 127 - t : 0; });

  expect_threads(
      "counting barrier", 200, [] __device__(int t) { return __syncthreads_count(t % 5 == 0); },
      [](int) { return 40; });

  expect_threads(
      "volatile accesses keep lanes in step", 32,
      [] __device__(int t) {
        __shared__ volatile int sums[64];
        sums[t] = t;
        sums[t + 32] = 0;
        for (int step = 16; step; step /= 2)
          sums[t] = sums[t] + sums[t + step];
        return sums[0];
      },
      [](int) { return 31 * 32 / 2; });

  expect_threads(
      "so do fences", 32,
      [] __device__(int t) {
        __shared__ int slots[32];
        slots[t] = t;
        __threadfence_block();
        return slots[31 - t];
      },
      [](int t) { return 31 - t; });
}
