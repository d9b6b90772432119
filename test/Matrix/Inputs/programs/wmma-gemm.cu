// D = 2 * A * B + C with nvcuda::wmma, a 16x16 tile for each warp, in blocks of one, three and four warps.
#include <cuda_fp16.h>
#include <mma.h>

#include "../harness.cuh"

using namespace nvcuda;
constexpr int M = 48, N = 80, K = 64;

__global__ void gemm(const half* a, const half* b, const float* c, float* d) {
  const int tile = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize;
  if (tile >= (M / 16) * (N / 16)) return;
  const int row = tile / (N / 16) * 16, column = tile % (N / 16) * 16;

  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum, bias;
  wmma::fill_fragment(sum, 0.0f);
  for (int k = 0; k < K; k += 16) {
    wmma::load_matrix_sync(left, a + row * K + k, K);
    wmma::load_matrix_sync(right, b + column * K + k, K);
    wmma::mma_sync(sum, left, right, sum);
  }
  wmma::load_matrix_sync(bias, c + column * M + row, M, wmma::mem_col_major);
  for (int i = 0; i < sum.num_elements; ++i) sum.x[i] = 2 * sum.x[i] + bias.x[i];
  wmma::store_matrix_sync(d + row * N + column, sum, N, wmma::mem_row_major);
}

int main() {
  half *a = upload(numbers<half>(M * K, 1, -4, 4)), *b = upload(numbers<half>(K * N, 2, -4, 4));
  float* c = upload(numbers<float>(M * N, 3, -9, 9));
  for (int threads : {32, 96, 128}) {
    float* d = upload(std::vector<float>(M * N));
    gemm<<<(15 * 32 + threads - 1) / threads, threads>>>(a, b, c, d);
    report("gemm", d, M * N);
  }
}
