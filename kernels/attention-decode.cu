// Single-query attention over a half-precision cache: groups of four threads share each key.
#include <cuda_fp16.h>
#include <float.h>
#include <stdint.h>

#include <cstdio>
#include <vector>

#define WARP_SIZE 32
#define ENGINE_SHFL_XOR_SYNC(var, lane_mask) __shfl_xor_sync(uint32_t(-1), var, lane_mask)
#define ENGINE_SHFL_SYNC(var, src_lane) __shfl_sync(uint32_t(-1), var, src_lane)

namespace engine {

inline __device__ float half_to_float(uint16_t h) {
  float f;
  asm volatile("cvt.f32.f16 %0, %1;\n" : "=f"(f) : "h"(h));
  return f;
}

template <int NUM_WARPS, typename Op>
inline __device__ float block_reduce(float* red_smem, float value, float identity, Op op) {
  const int warp = threadIdx.x / WARP_SIZE, lane = threadIdx.x % WARP_SIZE;
#pragma unroll
  for (int mask = WARP_SIZE / 2; mask >= 1; mask /= 2) value = op(value, ENGINE_SHFL_XOR_SYNC(value, mask));
  if (lane == 0) red_smem[warp] = value;
  __syncthreads();
  value = lane < NUM_WARPS ? red_smem[lane] : identity;
#pragma unroll
  for (int mask = NUM_WARPS / 2; mask >= 1; mask /= 2) value = op(value, ENGINE_SHFL_XOR_SYNC(value, mask));
  return ENGINE_SHFL_SYNC(value, 0);
}

// Grid: (num_heads).
template <int HEAD_SIZE, int NUM_THREADS>
__global__ void attention_kernel(float* __restrict__ out,             // [num_heads, HEAD_SIZE]
                                 const __half2* __restrict__ q,       // [num_heads, HEAD_SIZE / 2]
                                 const __half2* __restrict__ k_cache, // [seq_len, HEAD_SIZE / 2]
                                 const uint16_t* __restrict__ v_cache, // [seq_len, HEAD_SIZE]
                                 const int seq_len, const float scale) {
  constexpr int GROUP_SIZE = 4, NUM_WARPS = NUM_THREADS / WARP_SIZE;
  extern __shared__ char shared_mem[];
  float* logits = reinterpret_cast<float*>(shared_mem);
  __shared__ float red_smem[2 * NUM_WARPS];

  float qk_max = -FLT_MAX;
  for (int first = 0; first < seq_len; first += NUM_THREADS / GROUP_SIZE) {
    const int token = first + threadIdx.x / GROUP_SIZE;
    __half2 products = __float2half2_rn(0.f);
    for (int i = threadIdx.x % GROUP_SIZE; token < seq_len && i < HEAD_SIZE / 2; i += GROUP_SIZE)
      products = __hfma2(q[blockIdx.x * HEAD_SIZE / 2 + i], k_cache[token * HEAD_SIZE / 2 + i], products);
    for (int mask = GROUP_SIZE / 2; mask >= 1; mask /= 2)
      products = __hadd2(products, ENGINE_SHFL_XOR_SYNC(products, mask));
    const float2 halves = __half22float2(products);
    if (token < seq_len && threadIdx.x % GROUP_SIZE == 0) {
      logits[token] = scale * (halves.x + halves.y);
      qk_max = fmaxf(qk_max, logits[token]);
    }
  }
  qk_max = block_reduce<NUM_WARPS>(red_smem, qk_max, -FLT_MAX, [](float a, float b) { return fmaxf(a, b); });

  float exp_sum = 0.f;
  for (int i = threadIdx.x; i < seq_len; i += NUM_THREADS) exp_sum += logits[i] = exp2f(logits[i] - qk_max);
  exp_sum = block_reduce<NUM_WARPS>(red_smem + NUM_WARPS, exp_sum, 0.f, [](float a, float b) { return a + b; });

  if (threadIdx.x < HEAD_SIZE) {
    float acc = 0.f;
    for (int token = 0; token < seq_len; token++)
      acc += logits[token] * half_to_float(v_cache[token * HEAD_SIZE + threadIdx.x]);
    out[blockIdx.x * HEAD_SIZE + threadIdx.x] = acc * __frcp_rn(exp_sum);
  }
}

}  // namespace engine

template <typename T>
static const T* make_tensor(int size, uint32_t seed) {
  std::vector<__half> host(size);
  for (auto& h : host) h = __float2half_rn(int((seed = seed * 747796405u + 2891336453u) >> 28) * 0.25f - 2.f);
  T* device;
  cudaMalloc(&device, size * sizeof(__half));
  cudaMemcpy(device, host.data(), size * sizeof(__half), cudaMemcpyHostToDevice);
  return device;
}

int main() {
  constexpr int kHeads = 3, kHeadSize = 48, kSeqLen = 150, kSharedBytes = kSeqLen * sizeof(float);
  float *out, host[kHeads][kHeadSize];
  cudaMalloc(&out, sizeof host);
  cudaFuncSetAttribute(engine::attention_kernel<kHeadSize, 128>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       kSharedBytes);
  engine::attention_kernel<kHeadSize, 128><<<kHeads, 128, kSharedBytes>>>(
      out, make_tensor<__half2>(kHeads * kHeadSize, 1), make_tensor<__half2>(kSeqLen * kHeadSize, 2),
      make_tensor<uint16_t>(kSeqLen * kHeadSize, 3), kSeqLen, 0.125f);
  if (cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (auto& head : host)
    for (int i = 0; i < kHeadSize; i += 8) std::printf("%+.6f%c", head[i], i + 8 < kHeadSize ? ' ' : '\n');
}
