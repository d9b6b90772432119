// The lanes of a wave make each access together, with no fence.
//
// RUN: sim-build gfx942 %t %s && %t
// RUN: sim-build gfx1100 %t.O0 %s -- -O0 && %t.O0

#include "Inputs/expect.h"

constexpr int lanes = 32;

struct Triple {
  long first, second, third;
};

int main() {
  expect_threads(
      "a read after a write", lanes,
      [] __device__(int t) {
        __shared__ int slots[lanes];
        slots[t] = t;
        return slots[opaque(lanes - 1 - t)];
      },
      [](int t) { return lanes - 1 - t; });

  expect_threads(
      "a write after a write", lanes,
      [] __device__(int t) {
        __shared__ int slots[lanes];
        slots[t] = 0;
        if (t == 0)
          slots[opaque(5)] = 1;
        __syncthreads();
        return slots[t];
      },
      [](int t) { return t == 5; });

  expect_threads(
      "a scan in place", lanes,
      [] __device__(int t) {
        __shared__ int sums[lanes];
        sums[t] = 1;
        for (int step = 1; step < opaque(lanes); step *= 2)
          if (t >= step)
            sums[t] += sums[t - step];
        return sums[t];
      },
      [](int t) { return t + 1; });

  expect_threads(
      "a loop that only reads", lanes,
      [] __device__(int t) {
        __shared__ int slots[lanes];
        slots[t] = 1;
        int sum = 0;
        for (int i = t; i < lanes; ++i)
          sum += slots[i];
        slots[opaque(lanes - 1 - t)] = 0;
        return sum;
      },
      [](int t) { return lanes - t; });

  int *count = managed<int>(1);
  expect_threads(
      "lost increments", lanes, [=] __device__(int) { return ++*count; }, [](int) { return 1; });

  Triple *triples = managed<Triple>(lanes + 1);
  for (int t = 0; t < lanes; ++t)
    triples[t].third = t;
  expect_threads(
      "structures that move up", lanes,
      [=] __device__(int t) {
        triples[t + 1] = triples[t];
        __syncthreads();
        return triples[t + 1].third;
      },
      [](int t) { return t; });
}
