// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Holds API names in a comment, a file name and a lookup key, none of which is code.
#include <cstdio>
#include <cstring>
#include <cuda_runtime.h>

// Timings were taken on an NVIDIA card, where cudaMemcpy was the slowest step.
static const char kLogFile[] = "cudaMemcpy.csv";
static const char kKey[] = "cudaMalloc";
static_assert(sizeof(kKey) == 11, "the key is part of a stored format");

bool record(const char *key, void **p) {
  if (std::strcmp(key, kKey) != 0) return false;
  if (std::FILE *f = std::fopen(kLogFile, "a")) { std::fputs(key, f); std::fclose(f); }
  return cudaMalloc(p, 64) == cudaSuccess;
}

// CHECK: where cudaMemcpy was the slowest step
// CHECK-NEXT: "cudaMemcpy.csv"
// CHECK-NEXT: "cudaMalloc"
// CHECK: return hipMalloc(p, 64) == hipSuccess;
