#include "histogram.h"

constexpr unsigned kFullMask = 0xffffffff;
constexpr int kBlocks = 8;
constexpr int kThreads = 128;

__device__ bool isVowel(char c) {
  return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
}

// Lane 0 gets the sum of its warp.
__device__ unsigned warpSum(unsigned value) {
  for (int offset = 16; offset > 0; offset /= 2)
    value += __shfl_down_sync(kFullMask, value, offset);
  return value;
}

__global__ void count(const char *text, int length, Counts *counts) {
  __shared__ unsigned letters[kLetters];
  if (threadIdx.x < kLetters)
    letters[threadIdx.x] = 0;
  __syncthreads();

  unsigned vowels = 0, checksum = 0;
  // Whole warps go round this loop, so every lane takes part in the vote.
  for (int base = blockIdx.x * kThreads; base < length; base += kBlocks * kThreads) {
    int i = base + threadIdx.x;
    char c = i < length ? text[i] : ' ';
    if (c != ' ') {
      atomicAdd(&letters[c - 'a'], 1);
      checksum += c * i;
    }
    vowels += __popc(__ballot_sync(kFullMask, isVowel(c)));
  }

  checksum = warpSum(checksum);
  if (threadIdx.x % 32 == 0) {
    atomicAdd(&counts->vowels, vowels);
    atomicAdd(&counts->checksum, checksum);
  }
  __syncthreads();
  if (threadIdx.x < kLetters)
    atomicAdd(&counts->letters[threadIdx.x], letters[threadIdx.x]);
}

cudaError_t countLetters(const char *text, int length, Counts *counts) {
  count<<<kBlocks, kThreads>>>(text, length, counts);
  return cudaGetLastError();
}
