/**
 * @file
 * @brief Random walks to an absorbing barrier, on two streams. The last block to finish adds up the tallies.
 */
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#define GPU_ASSERT(...)                                                     \
  do {                                                                      \
    const cudaError_t code_ = (__VA_ARGS__);                                \
    if (code_ != cudaSuccess) {                                             \
      std::fprintf(stderr, #__VA_ARGS__ ": %s\n", cudaGetErrorString(code_)); \
      std::abort();                                                         \
    }                                                                       \
  } while (false)

constexpr unsigned NumBlocks = 5, BlockSize = 80; // Two and a half warps.

struct Tally {
  unsigned partial[NumBlocks];
  unsigned finishedBlocks, totalSteps, longestWalk, warpRounds;
};

/// Counter-based generator in the manner of Philox 2x32.
__device__ static uint2 randomPair(uint2 counter, unsigned key) {
  for (int round = 0; round < 7; ++round, key += 0x9E3779B9u)
    counter = uint2{__umulhi(0xD256D193u, counter.x) ^ key ^ counter.y, 0xD256D193u * counter.x};
  return counter;
}

__global__ void walk(Tally *tally, int barrier, unsigned seed) {
  __shared__ unsigned blockSteps;
  __shared__ bool isLastBlock;
  if (threadIdx.x == 0)
    blockSteps = 0;
  __syncthreads();

  const unsigned lanesHere = min(BlockSize - (threadIdx.x & ~31u), 32u);
  const unsigned members = lanesHere == 32 ? ~0u : (1u << lanesHere) - 1;
  const uint3 thread = threadIdx;
  int position = 0;
  unsigned steps = 0, rounds = 0;
  for (; !__all_sync(members, abs(position) >= barrier); ++rounds) {
    if (abs(position) < barrier) {
      const uint2 bits = randomPair({blockIdx.x * BlockSize + thread.x, steps++}, seed);
      position += __popc(bits.x) - __popc(bits.y) < 0 ? -1 : 1;
    }
  }
  atomicAdd(&blockSteps, steps);
  atomicMax(&tally->longestWalk, steps);
  if (thread.x % warpSize == 0)
    atomicAdd(&tally->warpRounds, rounds);
  __syncthreads();

  if (thread.x == 0) {
    tally->partial[blockIdx.x] = blockSteps;
    __threadfence();
    isLastBlock = atomicInc(&tally->finishedBlocks, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLastBlock && thread.x < gridDim.x)
    atomicAdd(&tally->totalSteps, __ldcg(&tally->partial[thread.x]));
}

static void CUDART_CB print(void *data) {
  const Tally &tally = *static_cast<Tally *>(data);
  std::printf("steps %u, longest %u, warp rounds %u\n", tally.totalSteps, tally.longestWalk, tally.warpRounds);
}

int main() {
  cudaStream_t streams[2];
  cudaEvent_t printed;
  Tally *device, *host;
  GPU_ASSERT(cudaEventCreate(&printed, cudaEventDisableTiming));
  GPU_ASSERT(cudaMalloc(&device, 2 * sizeof(Tally)));
  GPU_ASSERT(cudaMallocHost(&host, 2 * sizeof(Tally)));

  for (int i = 0; i < 2; ++i) {
    GPU_ASSERT(cudaStreamCreate(&streams[i]));
    GPU_ASSERT(cudaMemsetAsync(device + i, 0, sizeof(Tally), streams[i]));
    walk<<<NumBlocks, BlockSize, 0, streams[i]>>>(device + i, 4 + 3 * i, 2024);
    GPU_ASSERT(cudaMemcpyAsync(host + i, device + i, sizeof(Tally), cudaMemcpyDeviceToHost, streams[i]));
    if (i > 0)
      GPU_ASSERT(cudaStreamWaitEvent(streams[i], printed));
    GPU_ASSERT(cudaLaunchHostFunc(streams[i], print, host + i));
    GPU_ASSERT(cudaEventRecord(printed, streams[i]));
  }
  GPU_ASSERT(cudaEventSynchronize(printed));
}
