#include <cuda_runtime.h>

__global__ void sum(int *out, int value) {
  /* größe 😀 */ unsigned votes = __ballot_sync(0xffffffff, value > 0);
  *out = __shfl_down_sync(0xffffffff, value, 4) + __popc(votes) + warpSize;
}

int main() {
  int *out;
  /* é😀 */ cudaMalloc(&out, 4); /* 😀 */ cudaMemset(out, 0, 4);
  sum<<<1, 32>>>(out, 1);
  return cudaFree(out);
}
