// A tiled GEMM and an attention kernel, each with WMMA and with mma.sync.
#include <mma.h>

#include "matrix.h"

using namespace nvcuda::wmma;

__device__ __forceinline__ void load(unsigned (&r)[4], const half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(unsigned(__cvta_generic_to_shared(row))));
}

// Two products side by side.
__device__ __forceinline__ void multiply(float (&d)[8], const unsigned (&a)[4], const unsigned (&b)[4]) {
#pragma unroll
  for (int i = 0; i < 2; ++i)
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                 : "+f"(d[4 * i]), "+f"(d[4 * i + 1]), "+f"(d[4 * i + 2]), "+f"(d[4 * i + 3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[i]), "r"(b[i + 2]));
}

extern "C" __global__ void __launch_bounds__(256) gemm_wmma(const half* a, const half* b, float* d, int depth) {
  __shared__ __align__(32) half left[TileM][GemmStride], right[TileN][GemmStride];
  const int row = threadIdx.x / 128 * 64, column = threadIdx.x / 32 % 4 * 32;
  fragment<accumulator, 16, 16, 16, float> sum[4][2];
#pragma unroll
  for (int i = 0; i < 8; ++i) fill_fragment(sum[i / 2][i % 2], 0.0f);
  for (int first = 0; first < depth; first += TileK) {
    copyTile<256, TileM, TileK>(left, a + first, depth);
    copyTile<256, TileN, TileK>(right, b + first, depth);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < TileK; k += 16) {
      fragment<matrix_a, 16, 16, 16, half, row_major> x[4];
      fragment<matrix_b, 16, 16, 16, half, col_major> y[2];
#pragma unroll
      for (int i = 0; i < 4; ++i) load_matrix_sync(x[i], &left[row + 16 * i][k], GemmStride);
#pragma unroll
      for (int j = 0; j < 2; ++j) load_matrix_sync(y[j], &right[column + 16 * j][k], GemmStride);
#pragma unroll
      for (int i = 0; i < 8; ++i) mma_sync(sum[i / 2][i % 2], x[i / 2], y[i % 2], sum[i / 2][i % 2]);
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 8; ++i) store_matrix_sync(d + (row + i / 2 * 16) * TileN + column + i % 2 * 16, sum[i / 2][i % 2], TileN, mem_row_major);
}

extern "C" __global__ void __launch_bounds__(256) gemm_mma(const half* a, const half* b, float* d, int depth) {
  __shared__ __align__(32) half left[TileM][GemmStride], right[TileN][GemmStride];
  const int row = threadIdx.x / 128 * 64, column = threadIdx.x / 32 % 4 * 32, lane = threadIdx.x % 32;
  float sum[8][8] = {};
  for (int first = 0; first < depth; first += TileK) {
    copyTile<256, TileM, TileK>(left, a + first, depth);
    copyTile<256, TileN, TileK>(right, b + first, depth);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < TileK; k += 16) {
      unsigned x[4][4], y[2][4];
#pragma unroll
      for (int i = 0; i < 4; ++i) load(x[i], &left[row + 16 * i + lane % 16][k + lane / 16 * 8]);
#pragma unroll
      for (int j = 0; j < 2; ++j) load(y[j], &right[column + 16 * j + lane % 16][k + lane / 16 * 8]);
#pragma unroll
      for (int i = 0; i < 8; ++i) multiply(sum[i], x[i / 2], y[i % 2]);
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 64; ++i)
    d[(row + i / 16 * 16 + (i & 2) * 4 + lane / 4) * TileN + column + (i & 12) * 2 + lane % 4 * 2 + i % 2] = sum[i / 8][i % 8];
}

// WMMA's layout is opaque, so the scores and the result pass through shared memory.
extern "C" __global__ void __launch_bounds__(128) attention_wmma(const half* q, const half* k, const half* v, float* out, int count) {
  __shared__ __align__(32) half keys[Keys][Stride], values[Width][Stride], weights[Queries][Stride];
  __shared__ __align__(32) float scores[Queries][Keys], result[Queries][Width];
  const int row = threadIdx.x / 32 * 16;
  fragment<matrix_a, 16, 16, 16, half, row_major> query[4], x[4];
  fragment<matrix_b, 16, 16, 16, half, col_major> y;
  fragment<accumulator, 16, 16, 16, float> sum;
#pragma unroll
  for (int i = 0; i < 4; ++i) load_matrix_sync(query[i], q + row * Width + 16 * i, Width);
  Softmax softmax(result);
  for (int first = 0; first < count; first += Keys) {
    copyTile<128, Keys, Width>(keys, k + first * Width, Width);
    copyTile<128, Width, Keys>(values, v + first, count);
    __syncthreads();
#pragma unroll
    for (int j = 0; j < Keys; j += 16) {
      fill_fragment(sum, 0.0f);
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        load_matrix_sync(y, &keys[j][16 * i], Stride);
        mma_sync(sum, query[i], y, sum);
      }
      store_matrix_sync(&scores[row][j], sum, Keys, mem_row_major);
    }
    softmax.step(scores, weights, result);
#pragma unroll
    for (int i = 0; i < 4; ++i) load_matrix_sync(x[i], &weights[row][16 * i], Stride);
#pragma unroll
    for (int j = 0; j < Width; j += 16) {
      load_matrix_sync(sum, &result[row][j], Width, mem_row_major);
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        load_matrix_sync(y, &values[j][16 * i], Stride);
        mma_sync(sum, x[i], y, sum);
      }
      store_matrix_sync(&result[row][j], sum, Width, mem_row_major);
    }
    __syncthreads();
  }
  softmax.finish(result, out);
}

// The scores stay in registers, and become the next product's operand.
extern "C" __global__ void __launch_bounds__(128) attention_mma(const half* q, const half* k, const half* v, float* out, int count) {
  __shared__ __align__(32) half keys[Keys][Stride], values[Width][Stride];
  const int lane = threadIdx.x % 32, row = threadIdx.x / 32 * 16 + lane / 4;
  unsigned query[4][4], y[4];
#pragma unroll
  for (int i = 0; i < 16; ++i) query[i / 4][i % 4] = reinterpret_cast<const unsigned*>(q + (row + i % 2 * 8) * Width)[i / 2 * 4 + lane % 4];
  float result[4][8] = {}, highest[2] = {-1e30f, -1e30f}, total[2] = {};
  for (int first = 0; first < count; first += Keys) {
    copyTile<128, Keys, Width>(keys, k + first * Width, Width);
    copyTile<128, Width, Keys>(values, v + first, count);
    __syncthreads();
    float scores[4][8] = {};
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      load(y, &keys[i / 4 * 16 + lane % 16][i % 4 * 16 + lane / 16 * 8]);
      multiply(scores[i / 4], query[i % 4], y);
    }
    unsigned weights[4][4];
#pragma unroll
    for (int r = 0; r < 2; ++r) {
      float top = highest[r];
#pragma unroll
      for (int i = 0; i < 16; ++i) top = fmaxf(top, scores[i / 4][(i & 2) * 2 + 2 * r + i % 2]);
      top = fmaxf(top, __shfl_xor_sync(0xffffffff, top, 1));
      top = fmaxf(top, __shfl_xor_sync(0xffffffff, top, 2));
      const float scale = exp2f(highest[r] - top);
      highest[r] = top;
      total[r] *= scale;
#pragma unroll
      for (int i = 0; i < 8; ++i) {
        const int j = i % 2 * 4 + 2 * r;
        const float low = exp2f(scores[i / 2][j] - top), high = exp2f(scores[i / 2][j + 1] - top);
        const half2 pair = __floats2half2_rn(low, high);
        weights[i / 2][j / 2] = reinterpret_cast<const unsigned&>(pair);
        total[r] += low + high;
        result[i / 2][j] *= scale;
        result[i / 2][j + 1] *= scale;
      }
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      load(y, &values[i / 4 * 16 + lane % 16][i % 4 * 16 + lane / 16 * 8]);
      multiply(result[i / 4], weights[i % 4], y);
    }
    __syncthreads();
  }
#pragma unroll
  for (int r = 0; r < 2; ++r) {
    total[r] += __shfl_xor_sync(0xffffffff, total[r], 1);
    total[r] += __shfl_xor_sync(0xffffffff, total[r], 2);
  }
#pragma unroll
  for (int i = 0; i < 32; ++i) out[(row + (i & 2) * 4) * Width + i / 4 * 8 + lane % 4 * 2 + i % 2] = result[i / 8][i % 8] / total[i / 2 % 2];
}

int main() {
  half* in;
  float* out;
  if (cudaMallocManaged(&in, 16384 * sizeof *in) != cudaSuccess || cudaMallocManaged(&out, 16384 * sizeof *out) != cudaSuccess) return 2;
  return !areRight({gemm_wmma, gemm_mma}, {attention_wmma, attention_mma}, in, out, [] { (void)cudaDeviceSynchronize(); });
}
