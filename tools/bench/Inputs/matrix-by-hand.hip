// The kernels of matrix.cu with AMD's builtins: the same tiles and threads, in whole wavefronts.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "matrix.h"

template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));

#if defined(__GFX11__)
constexpr int Lanes = 32, Run = 16;
#define MULTIPLY(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c)
#elif defined(__GFX12__)
constexpr int Lanes = 32, Run = 8;
#define MULTIPLY(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c)
#else
constexpr int Lanes = 64, Run = 4;
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif

constexpr int Sums = 256 / Lanes, Warps = Lanes / 32;
using Operand = Vector<_Float16, Run>;
using Sum = Vector<float, Sums>;

__device__ __forceinline__ int line() { return threadIdx.x % 16; }
__device__ __forceinline__ int group() { return threadIdx.x % Lanes / 16; }
__device__ __forceinline__ int rowOf(int r) { return Run == 16 ? 2 * r + group() : Sums * group() + r; }

__device__ __forceinline__ Operand load(const half* tile, int stride) {
  Operand result;
  __builtin_memcpy(&result, __builtin_assume_aligned(tile + line() * stride + group() * Run % 16, Run == 4 ? 8 : 16), sizeof result);
  return result;
}
__device__ __forceinline__ Sum load(const float* tile, int stride) {
  Sum result;
#pragma unroll
  for (int r = 0; r < Sums; ++r) result[r] = tile[rowOf(r) * stride + line()];
  return result;
}
__device__ __forceinline__ void store(float* tile, int stride, Sum sum) {
#pragma unroll
  for (int r = 0; r < Sums; ++r) tile[rowOf(r) * stride + line()] = sum[r];
}

extern "C" __global__ void __launch_bounds__(256) gemm(const half* a, const half* b, float* d, int depth) {
  __shared__ __align__(32) half left[TileM][GemmStride], right[TileN][GemmStride];
  constexpr int Across = 2 * Warps;
  const int row = threadIdx.x / 128 * 64, column = threadIdx.x % 128 / Lanes * Lanes;
  Sum sum[4 * Across] = {};
  for (int first = 0; first < depth; first += TileK) {
    copyTile<256, TileM, TileK>(left, a + first, depth);
    copyTile<256, TileN, TileK>(right, b + first, depth);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < TileK; k += 16)
#pragma unroll
      for (int i = 0; i < 4 * Across; ++i)
        sum[i] = MULTIPLY(load(&left[row + i / Across * 16][k], GemmStride), load(&right[column + i % Across * 16][k], GemmStride), sum[i]);
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 4 * Across; ++i) store(d + (row + i / Across * 16) * TileN + column + i % Across * 16, TileN, sum[i]);
}

extern "C" __global__ void __launch_bounds__(128) attention_in_memory(const half* q, const half* k, const half* v, float* out, int count) {
  __shared__ __align__(32) half keys[Keys][Stride], values[Width][Stride], weights[Queries][Stride];
  __shared__ __align__(32) float scores[Queries][Keys], result[Queries][Width];
  const int row = threadIdx.x / Lanes * Warps * 16;
  Operand query[Warps][4], x[Warps][4];
#pragma unroll
  for (int i = 0; i < 4 * Warps; ++i) query[i / 4][i % 4] = load(q + (row + i / 4 * 16) * Width + i % 4 * 16, Width);
  Softmax softmax(result);
  for (int first = 0; first < count; first += Keys) {
    copyTile<128, Keys, Width>(keys, k + first * Width, Width);
    copyTile<128, Width, Keys>(values, v + first, count);
    __syncthreads();
#pragma unroll
    for (int j = 0; j < Keys; j += 16) {
      Sum sum[Warps] = {};
#pragma unroll
      for (int i = 0; i < 4 * Warps; ++i) sum[i / 4] = MULTIPLY(query[i / 4][i % 4], load(&keys[j][i % 4 * 16], Stride), sum[i / 4]);
#pragma unroll
      for (int w = 0; w < Warps; ++w) store(&scores[row + 16 * w][j], Keys, sum[w]);
    }
    softmax.step(scores, weights, result);
#pragma unroll
    for (int i = 0; i < 4 * Warps; ++i) x[i / 4][i % 4] = load(&weights[row + i / 4 * 16][i % 4 * 16], Stride);
#pragma unroll
    for (int j = 0; j < Width; j += 16) {
      Sum sum[Warps];
#pragma unroll
      for (int w = 0; w < Warps; ++w) sum[w] = load(&result[row + 16 * w][j], Width);
#pragma unroll
      for (int i = 0; i < 4 * Warps; ++i) sum[i / 4] = MULTIPLY(x[i / 4][i % 4], load(&values[j][i % 4 * 16], Stride), sum[i / 4]);
#pragma unroll
      for (int w = 0; w < Warps; ++w) store(&result[row + 16 * w][j], Width, sum[w]);
    }
    __syncthreads();
  }
  softmax.finish(result, out);
}

// The next product's operand. On gfx11 a lane needs the rows of its partner too.
__device__ __forceinline__ Operand asOperand(Sum sum) {
  const auto own = __builtin_convertvector(sum, Vector<_Float16, Sums>);
#if defined(__GFX11__)
  Vector<unsigned, 8> result;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const unsigned mine = __builtin_bit_cast(Vector<unsigned, 4>, own)[i];
    const unsigned other = __builtin_amdgcn_permlanex16(mine, mine, 0x76543210, 0xfedcba98, false, false);
    result[2 * i] = __builtin_amdgcn_perm(other, mine, group() ? 0x01000504 : 0x05040100);
    result[2 * i + 1] = __builtin_amdgcn_perm(other, mine, group() ? 0x03020706 : 0x07060302);
  }
  return __builtin_bit_cast(Operand, result);
#else
  return own;
#endif
}

// Both products are transposed, so that a lane's sums are of one query and need no shuffle between them.
extern "C" __global__ void __launch_bounds__(128) attention(const half* q, const half* k, const half* v, float* out, int count) {
  __shared__ __align__(32) half keys[Keys][Stride], values[Width][Stride];
  const int row = threadIdx.x / Lanes * Warps * 16;
  Operand query[Warps][4];
  Sum result[Warps][4] = {};
  float highest[Warps], total[Warps] = {};
#pragma unroll
  for (int i = 0; i < 4 * Warps; ++i) query[i / 4][i % 4] = load(q + (row + i / 4 * 16) * Width + i % 4 * 16, Width), highest[i / 4] = -1e30f;
  for (int first = 0; first < count; first += Keys) {
    copyTile<128, Keys, Width>(keys, k + first * Width, Width);
    copyTile<128, Width, Keys>(values, v + first, count);
    __syncthreads();
#pragma unroll
    for (int w = 0; w < Warps; ++w) {
      Sum scores[4] = {};
#pragma unroll
      for (int i = 0; i < 16; ++i) scores[i / 4] = MULTIPLY(load(&keys[i / 4 * 16][i % 4 * 16], Stride), query[w][i % 4], scores[i / 4]);
      float top = highest[w];
#pragma unroll
      for (int i = 0; i < 4 * Sums; ++i) top = fmaxf(top, scores[i / Sums][i % Sums]);
#pragma unroll
      for (int flip = 16; flip < Lanes; flip *= 2) top = fmaxf(top, __shfl_xor(top, flip));
      const float scale = exp2f(highest[w] - top);
      highest[w] = top;
      total[w] *= scale;
#pragma unroll
      for (int i = 0; i < 4 * Sums; ++i) {
        total[w] += scores[i / Sums][i % Sums] = exp2f(scores[i / Sums][i % Sums] - top);
        result[w][i / Sums][i % Sums] *= scale;
      }
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const Operand weights = asOperand(scores[i]);
#pragma unroll
        for (int j = 0; j < 4; ++j) result[w][j] = MULTIPLY(load(&values[16 * j][16 * i], Stride), weights, result[w][j]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int w = 0; w < Warps; ++w) {
    for (int flip = 16; flip < Lanes; flip *= 2) total[w] += __shfl_xor(total[w], flip);
#pragma unroll
    for (int i = 0; i < 4 * Sums; ++i) out[(row + 16 * w + line()) * Width + i / Sums * 16 + rowOf(i % Sums)] = result[w][i / Sums][i % Sums] / total[w];
  }
}

int main() {
  half* in;
  float* out;
  if (hipMallocManaged(&in, 16384 * sizeof *in) != hipSuccess || hipMallocManaged(&out, 16384 * sizeof *out) != hipSuccess) return 2;
  return !areRight({gemm}, {attention_in_memory, attention}, in, out, [] { (void)hipDeviceSynchronize(); });
}
