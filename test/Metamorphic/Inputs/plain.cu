// Needs nothing but renaming, and prints nothing.
#include <cuda_runtime.h>

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  int *total;
  cudaMallocManaged(&total, sizeof *total);
  *total = 0;
  count<<<1, 5>>>(total);
  cudaDeviceSynchronize();
  return *total != 5;
}
