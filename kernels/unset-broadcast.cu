// One lane claims slots for its warp, and the others pass on a variable that they never set.
#include <cstdio>

__device__ int broadcast(int value, int lane) { return __shfl_sync(0xffffffff, value, lane); }

__device__ int claimed;

__global__ void claim(int *slots) {
  int first;
  if (threadIdx.x % 32 == 0)
    first = atomicAdd(&claimed, 32);
  slots[broadcast(first, 0) + threadIdx.x % 32] = 1;
}

int main() {
  int *slots, total = 0, filled = 0;
  cudaMallocManaged(&slots, 8192 * sizeof *slots);
  cudaMemset(slots, 0, 8192 * sizeof *slots);
  cudaMemcpyToSymbol(claimed, &total, sizeof total);
  claim<<<1, 128>>>(slots);
  cudaMemcpyFromSymbol(&total, claimed, sizeof total);
  for (int i = 0; i < 128; ++i)
    filled += slots[i];
  std::printf("%d claimed, %d filled\n", total, filled);
}
