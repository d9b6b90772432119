// Checks kernels that add up one value for each thread.
#pragma once
#include <cstdio>

constexpr int Values = 256;
__device__ int total;

__device__ inline int valueOf(int thread) { return thread * 7 % 101; }

/// Prints "name right" if `total` is the sum of all values, and resets it.
inline void report(const char *name) {
  int sum = 0, expected = 0;
  const int zero = 0;
  for (int i = 0; i < Values; ++i)
    expected += i * 7 % 101;
  cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  cudaMemcpyToSymbol(total, &zero, sizeof zero);
  std::printf("%s %s\n", name, sum == expected ? "right" : "WRONG");
}
