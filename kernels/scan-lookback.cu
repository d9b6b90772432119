// Single-pass prefix sum: each tile looks back over its predecessors, a warp's worth at a time.
#include <cstdint>
#include <cstdio>
#include <vector>

namespace scan {

enum Status : uint32_t { kEmpty, kAggregate, kPrefix };
constexpr uint32_t kAllLanes = ~0u;
constexpr int kThreads = 128, kWarps = kThreads / 32;

__device__ unsigned int next_tile;

__device__ inline uint32_t LaneId() {
  uint32_t lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

__device__ inline uint32_t WarpInclusiveSum(uint32_t x) {
  for (int d = 1; d < 32; d <<= 1) {
    const uint32_t below = __shfl_up_sync(kAllLanes, x, d);
    if (LaneId() >= d) x += below;
  }
  return x;
}

__device__ inline void Publish(unsigned long long* descriptor, Status status, uint32_t value) {
  atomicExch(descriptor, static_cast<unsigned long long>(status) << 32 | value);
}

__device__ uint32_t LookBack(const volatile unsigned long long* descriptors, int tile) {
  uint32_t exclusive = 0;
  for (int window = tile - 1;; window -= 32) {
    const int predecessor = window - static_cast<int>(LaneId());
    uint64_t word;
    do {
      word = predecessor < 0 ? uint64_t{kPrefix} << 32 : descriptors[predecessor];
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
      __nanosleep(20);
#endif
    } while (__any_sync(kAllLanes, word >> 32 == kEmpty));

    const uint32_t complete = __ballot_sync(kAllLanes, word >> 32 == kPrefix);
    const uint32_t last = complete ? __ffs(complete) - 1 : 31;
    exclusive += __shfl_sync(kAllLanes, WarpInclusiveSum(static_cast<uint32_t>(word)), last);
    if (complete) return exclusive;
  }
}

__global__ void InclusiveSum(uint32_t* data, int n, unsigned long long* descriptors) {
  __shared__ uint32_t tile, tile_prefix, warp_totals[kWarps];
  if (threadIdx.x == 0) tile = atomicAdd(&next_tile, 1);
  __syncthreads();

  const int i = tile * kThreads + threadIdx.x, warp = threadIdx.x / 32;
  uint32_t x = WarpInclusiveSum(i < n ? data[i] : 0);
  if (LaneId() == 31) warp_totals[warp] = x;
  __syncthreads();
  for (int w = 0; w < warp; ++w) x += warp_totals[w];

  if (warp == kWarps - 1) {
    if (LaneId() == 31) Publish(descriptors + tile, kAggregate, x);
    __syncwarp();
    const uint32_t exclusive = LookBack(descriptors, tile);
    if (LaneId() == 31) {
      Publish(descriptors + tile, kPrefix, exclusive + x);
      tile_prefix = exclusive;
    }
  }
  __syncthreads();
  if (i < n) data[i] = tile_prefix + x;
}

}  // namespace scan

int main() {
  for (const int n : {100, 9001}) {
    std::vector<uint32_t> values(n);
    for (int i = 0; i < n; ++i) values[i] = (i * 2654435761u) >> 22;

    const int tiles = (n + scan::kThreads - 1) / scan::kThreads;
    const unsigned zero = 0;
    uint32_t* data;
    unsigned long long* descriptors;
    cudaMalloc(&data, n * sizeof *data);
    cudaMalloc(&descriptors, tiles * sizeof *descriptors);
    cudaMemset(descriptors, 0, tiles * sizeof *descriptors);
    cudaMemcpyToSymbol(scan::next_tile, &zero, sizeof zero);
    cudaMemcpy(data, values.data(), n * sizeof *data, cudaMemcpyHostToDevice);
    scan::InclusiveSum<<<tiles, scan::kThreads>>>(data, n, descriptors);
    if (cudaMemcpy(values.data(), data, n * sizeof *data, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;

    uint32_t digest = 0;
    for (uint32_t v : values) digest = digest * 31 + v;
    std::printf("n=%d total=%u digest=%08x\n", n, values.back(), digest);
    cudaFree(data);
    cudaFree(descriptors);
  }
}
