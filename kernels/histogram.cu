// Luminance histogram and equalisation of an RGBA image, with one sub-histogram for each warp.
#include <cuda_runtime.h>

#include <array>
#include <cstdio>
#include <vector>

#define LOG2_WARP_SIZE 5U
#define WARP_SIZE (1U << LOG2_WARP_SIZE)
#define BIN_COUNT 64
#define WARP_COUNT 6

#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ >= 600)
#define BLOCK_ADD(address, value) atomicAdd_block(address, value)
#else
#define BLOCK_ADD(address, value) atomicAdd(address, value)
#endif

using uint = unsigned int;

static inline __device__ uint binOf(uchar4 pixel) {
  const uint luma = __umul24(pixel.x, 77) + __umul24(pixel.y, 150) + __umul24(pixel.z, 29);
  return umin(luma >> 10, BIN_COUNT - 1);
}

// The lanes of `members` that hold the same bin.
static inline __device__ uint peersOf(uint members, uint bin) {
#if __CUDA_ARCH__ >= 700
  return __match_any_sync(members, bin);
#else
  uint peers = members;
  for (uint bit = 1; bit < BIN_COUNT; bit <<= 1) {
    const uint votes = __ballot_sync(members, bin & bit);
    peers &= (bin & bit) ? votes : ~votes;
  }
  return peers;
#endif
}

extern "C" __global__ void histogramKernel(uint *histogram, const uchar4 *pixels, uint count) {
  __shared__ uint warpHistograms[WARP_COUNT][BIN_COUNT];
  __shared__ uint merged[BIN_COUNT];
  const uint lane = threadIdx.x & (WARP_SIZE - 1);
  uint *mine = warpHistograms[threadIdx.x >> LOG2_WARP_SIZE];
  for (uint bin = lane; bin < BIN_COUNT; bin += WARP_SIZE) mine[bin] = 0;
  if (threadIdx.x < BIN_COUNT) merged[threadIdx.x] = 0;
  __syncthreads();

  uint i = blockIdx.x * blockDim.x + threadIdx.x;
  for (uint members; (members = __ballot_sync(0xFFFFFFFFU, i < count)) != 0; i += blockDim.x * gridDim.x) {
    if (i < count) {
      const uint bin = binOf(pixels[i]);
      const uint peers = peersOf(members, bin);
      // One lane for each bin writes, so no atomic is needed.
      if (lane == __ffs(peers) - 1) mine[bin] += __popc(peers);
    }
    __syncwarp();
  }

  for (uint bin = lane; bin < BIN_COUNT; bin += WARP_SIZE) BLOCK_ADD(&merged[bin], mine[bin]);
  __syncthreads();
  if (threadIdx.x < BIN_COUNT) atomicAdd(&histogram[threadIdx.x], merged[threadIdx.x]);
}

extern "C" __global__ void equaliseKernel(uint *levels, const uint *histogram, float scale) {
  uint below = 0;
  for (uint bin = 0; bin <= threadIdx.x; ++bin) below += histogram[bin];
  levels[threadIdx.x] = __float2uint_rn(255.0f * __saturatef(below * scale));
}

int main() {
  std::vector<uchar4> image(5003);
  for (uint i = 0; i < image.size(); ++i) image[i] = make_uchar4(i * i >> 3, i / 21, i * 7, 255);

  std::array<uint, 2 * BIN_COUNT> tables{};
  uchar4 *pixels;
  uint *histogram, count = image.size();
  cudaMalloc(&pixels, count * sizeof(uchar4));
  cudaMalloc(&histogram, sizeof tables);
  cudaMemcpy(pixels, image.data(), count * sizeof(uchar4), cudaMemcpyHostToDevice);
  cudaMemset(histogram, 0, sizeof tables);

  void *arguments[] = {&histogram, &pixels, &count};
  cudaLaunchKernel((void *)histogramKernel, dim3(3), dim3(WARP_COUNT * WARP_SIZE), arguments, 0, cudaStreamDefault);
  equaliseKernel<<<1, BIN_COUNT>>>(histogram + BIN_COUNT, histogram, 1.0f / 4096);
  if (cudaMemcpy(tables.data(), histogram, sizeof tables, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (uint i = 0; i < tables.size(); ++i) std::printf("%4u%s", tables[i], i % 16 == 15 ? "\n" : "");
}
