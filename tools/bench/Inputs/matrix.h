// The sizes, the copies and the host's side that matrix.cu and
// matrix-by-hand.hip share.
#pragma once
#include <cmath>
#include <cstdio>
#include <vector>

// D = A B for a block of 256 threads. B is stored by columns.
constexpr int TileM = 128, TileN = 128, TileK = 32, GemmStride = TileK + 8;
// softmax(Q K) V for a block of 128 threads. K and V are stored by columns.
constexpr int Queries = 64, Keys = 64, Width = 64, Stride = Width + 8;

template <int Threads, int Rows, int Columns>
__device__ __forceinline__ void copyTile(half (*to)[Columns + 8],
                                         const half *from, int stride) {
#pragma unroll
  for (int step = 0; step < Rows * Columns / 8 / Threads; ++step) {
    const int i = step * Threads + threadIdx.x, row = i / (Columns / 8),
              column = i % (Columns / 8) * 8;
    *reinterpret_cast<uint4 *>(&to[row][column]) =
        *reinterpret_cast<const uint4 *>(from + row * stride + column);
  }
}

// An online softmax in shared memory, with two threads to a row.
struct Softmax {
  const int row = threadIdx.x / 2, first = threadIdx.x % 2 * 32;
  float highest = -1e30f, total = 0;

  __device__ explicit Softmax(float (*result)[Width]) {
    for (int i = 0; i < 32; ++i)
      result[row][first + i] = 0;
  }
  __device__ __forceinline__ void
  step(float (*scores)[Keys], half (*weights)[Stride], float (*result)[Width]) {
    __syncthreads();
    float top = highest;
#pragma unroll
    for (int i = 0; i < Keys; ++i)
      top = fmaxf(top, scores[row][i]);
    const float scale = exp2f(highest - top);
    highest = top;
    total *= scale;
#pragma unroll
    for (int i = first; i < first + 32; ++i) {
      const float weight = exp2f(scores[row][i] - top);
      weights[row][i] = weight;
      total += weight;
      result[row][i] *= scale;
    }
    __syncthreads();
  }
  __device__ void finish(float (*result)[Width], float *out) {
    __shared__ float totals[Queries][2];
    totals[row][first / 32] = total;
    __syncthreads();
    for (int i = first; i < first + 32; ++i)
      out[row * Width + i] = result[row][i] / (totals[row][0] + totals[row][1]);
  }
};

using Gemm = void (*)(const half *a, const half *b, float *d, int depth);
using Attention = void (*)(const half *q, const half *k, const half *v,
                           float *out, int keys);

// Whether the kernels give what the host computes. `in` and `out` hold 16,384
// values each that both sides reach.
inline bool areRight(std::vector<Gemm> gemms, std::vector<Attention> attentions,
                     half *in, float *out, void (*wait)()) {
  unsigned seed = 1;
  for (int i = 0; i < 16384; ++i)
    in[i] = (int((seed = seed * 1664525 + 1013904223) >> 28) - 8) / 16.0f;
  const auto at = [&](int i) { return double(float(in[i])); };
  bool right = true;
  for (Gemm gemm : gemms) {
    gemm<<<1, 256>>>(in, in + 8192, out, 64);
    wait();
    for (int i = 0; i < TileM * TileN; ++i) {
      double sum = 0;
      for (int k = 0; k < 64; ++k)
        sum += at(i / TileN * 64 + k) * at(8192 + i % TileN * 64 + k);
      right &= out[i] == sum;
      out[i] = NAN;
    }
  }
  for (Attention attention : attentions) {
    attention<<<1, 128>>>(in, in + 4096, in + 8192, out, 128);
    wait();
    for (int i = 0; i < Queries * Width; ++i) {
      double sum = 0, total = 0;
      for (int key = 0; key < 128; ++key) {
        double score = 0;
        for (int k = 0; k < Width; ++k)
          score += at(i / Width * Width + k) * at(4096 + key * Width + k);
        total += std::exp2(score);
        sum += std::exp2(score) * at(8192 + i % Width * 128 + key);
      }
      right &= std::fabs(out[i] - sum / total) < 1e-3;
      out[i] = NAN;
    }
  }
  return right;
}
