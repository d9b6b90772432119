// Seeded inputs, and a hash of the results.
#ifndef KERNELS_NUMBERS_CUH
#define KERNELS_NUMBERS_CUH

#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) do { if ((call) != cudaSuccess) std::exit(1); } while (0)

// Small whole numbers, so that every sum is exact in any order.
template <class T> std::vector<T> numbers(size_t n, unsigned seed, int low, int high) {
  std::vector<T> values;
  for (size_t i = 0; i < n; ++i) {
    seed = seed * 1664525u + 1013904223u;
    values.push_back(T(float(low + int(seed >> 16) % (high - low + 1))));
  }
  return values;
}

template <class T> T* upload(const std::vector<T>& host) {
  T* device = nullptr;
  CHECK(cudaMalloc(&device, host.size() * sizeof(T)));
  CHECK(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

template <class T> void report(const char* name, const T* device, size_t n) {
  std::vector<T> host(n);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost));
  unsigned long long hash = 14695981039346656037ull;
  for (const T& v : host) hash = (hash ^ (unsigned long long)(long long)(double(v) * 4096)) * 1099511628211ull;
  std::printf("%-14s %016llx %g %g\n", name, hash, double(host[1]) + 0, double(host[n - 1]) + 0);
}

#endif
