// A million threads sum their numbers: shuffles within each wave, shared memory
// between waves, an atomic between blocks. Prints as versus.hip does.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>

constexpr int threads = 1 << 20, block = 256;

__device__ int wave_sum(int value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down(value, offset);
  return value;
}

__global__ void reduce(const int *values, unsigned long long *total) {
  __shared__ int partial[block / 32];
  int sum = wave_sum(values[blockIdx.x * block + threadIdx.x]);
  if (threadIdx.x % warpSize == 0)
    partial[threadIdx.x / warpSize] = sum;
  __syncthreads();
  if (threadIdx.x < warpSize) {
    sum = wave_sum(threadIdx.x < block / warpSize ? partial[threadIdx.x] : 0);
    if (threadIdx.x == 0)
      atomicAdd(total, (unsigned long long)sum);
  }
}

int main() {
  int *values;
  unsigned long long *total;
  if (hipMallocManaged(&values, threads * sizeof(int)) != hipSuccess ||
      hipMallocManaged(&total, sizeof *total) != hipSuccess)
    return 1;
  for (int i = 0; i < threads; ++i)
    values[i] = i;

  double fastest = 1e9;
  for (int round = 0; round < 8; ++round) {
    *total = 0;
    auto start = std::chrono::steady_clock::now();
    reduce<<<threads / block, block>>>(values, total);
    if (hipDeviceSynchronize() != hipSuccess)
      return 1;
    fastest = std::min(fastest, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::printf("shuffle %.6f %llu\n", fastest, *total);
}
