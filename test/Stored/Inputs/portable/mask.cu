#include "hipshift/portable.h"
#include "hipshift/shift.h"
#include <cstdio>

constexpr int Block = 32;

__global__ void below(unsigned *out) { out[threadIdx.x] = hipshift::shift_right(~0u, 32 - threadIdx.x); }

int main() {
  unsigned *out;
  cudaMallocManaged(&out, Block * sizeof(unsigned));
  below<<<1, Block>>>(out);
  cudaDeviceSynchronize();
  std::printf("%u %u\n", out[0], out[5]);
  return out[0] != 0 || out[5] != 31;
}
