// Register-tiled SGEMM with vector loads. Entries are multiples of 1/4, so the result is exact.
#include <cassert>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <cuda_runtime_api.h>

namespace blas {

inline void throw_on_error(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <int BM_, int BN_, int BK_, int TM_, int TN_>
struct TileShape {
  static constexpr int BM = BM_, BN = BN_, BK = BK_, TM = TM_, TN = TN_;
  static constexpr int kThreads = (BM / TM) * (BN / TN);
};

struct Params {
  int m, n, k;
  float alpha, beta;
  const float *a, *b;
  float* c;
};

template <typename Shape>
__global__ void __launch_bounds__(Shape::kThreads, 2) sgemm(const __grid_constant__ Params p) {
  constexpr int BM = Shape::BM, BN = Shape::BN, BK = Shape::BK, TM = Shape::TM, TN = Shape::TN;
  __shared__ __align__(16) float as[BK][BM];
  __shared__ __align__(16) float bs[BK][BN];
  assert(blockDim.x == Shape::kThreads);

  const int row0 = blockIdx.y * BM, col0 = blockIdx.x * BN;
  const int ty = threadIdx.x / (BN / TN), tx = threadIdx.x % (BN / TN);
  float acc[TM][TN] = {};

  for (int k0 = 0; k0 < p.k; k0 += BK) {
    for (int i = threadIdx.x * 4; i < BM * BK; i += Shape::kThreads * 4) {
      const auto [x, y, z, w] = __ldg(reinterpret_cast<const float4*>(p.a + (row0 + i / BK) * p.k + k0 + i % BK));
      as[i % BK + 0][i / BK] = x;
      as[i % BK + 1][i / BK] = y;
      as[i % BK + 2][i / BK] = z;
      as[i % BK + 3][i / BK] = w;
    }
    for (int i = threadIdx.x * 4; i < BK * BN; i += Shape::kThreads * 4)
      reinterpret_cast<float4&>(bs[i / BN][i % BN]) =
          *reinterpret_cast<const float4*>(p.b + (k0 + i / BN) * p.n + col0 + i % BN);
    __syncthreads();
#pragma unroll 2
    for (int k = 0; k < BK; ++k)
      for (int i = 0; i < TM; ++i)
        for (int j = 0; j < TN; ++j) acc[i][j] = __fmaf_rn(as[k][ty * TM + i], bs[k][tx * TN + j], acc[i][j]);
    __syncthreads();
  }
  for (int i = 0; i < TM; ++i)
    for (int j = 0; j < TN; ++j) {
      float& c = p.c[(row0 + ty * TM + i) * p.n + col0 + tx * TN + j];
      c = p.alpha * acc[i][j] + p.beta * c;
    }
}

template <typename Shape>
void gemm(const Params& p, cudaStream_t stream = nullptr) {
  auto kernel = &sgemm<Shape>;
  throw_on_error(cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferShared));
  kernel<<<dim3(p.n / Shape::BN, p.m / Shape::BM), Shape::kThreads, 0, stream>>>(p);
  throw_on_error(cudaPeekAtLastError());
}

}  // namespace blas

static float* upload(int count, int salt) {
  std::vector<float> host(count);
  for (int i = 0; i < count; ++i) host[i] = ((i * salt + i / 7) % 17 - 8) * 0.25f;
  void* device;
  blas::throw_on_error(cudaMalloc(&device, count * sizeof(float)));
  blas::throw_on_error(cudaMemcpy(device, host.data(), count * sizeof(float), cudaMemcpyDefault));
  return static_cast<float*>(device);
}

int main() {
  const int m = 64, n = 128, k = 48;
  blas::Params p{m, n, k, 2.0f, 0.5f, upload(m * k, 5), upload(k * n, 11), upload(m * n, 3)};
  blas::gemm<blas::TileShape<32, 64, 8, 4, 4>>(p);
  blas::gemm<blas::TileShape<16, 32, 16, 2, 4>>(p);

  std::vector<float> c(m * n);
  blas::throw_on_error(cudaMemcpy(c.data(), p.c, c.size() * sizeof(float), cudaMemcpyDefault));
  std::cout.precision(15);
  for (int band = 0; band < m; band += 16) {
    double weighted = 0;
    for (int i = 0; i < 16 * n; ++i) weighted += double(c[band * n + i]) * (i % 251 + 1);
    std::cout << "rows " << band << '-' << band + 15 << ": " << weighted << '\n';
  }
}
