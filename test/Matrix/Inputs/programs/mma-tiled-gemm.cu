// The usual tensor-core GEMM: cp.async into two buffers, ldmatrix, mma.sync, and stmatrix on the way out.
#include <cuda_fp16.h>

#include "../harness.cuh"

constexpr int M = 128, N = 64, K = 96, TileM = 64, TileN = 32, TileK = 16;

__device__ unsigned shared_address(const void* p) { return static_cast<unsigned>(__cvta_generic_to_shared(p)); }

__device__ void copy16(void* to, const void* from) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)), "l"(from));
}

__global__ void __launch_bounds__(128) gemm(const half* a, const half* b, half* d) {
  __shared__ __align__(16) half left[2][TileM][TileK + 8], right[2][TileK][TileN + 8], out[TileM][TileN];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32, t = threadIdx.x;
  const int row = blockIdx.y * TileM, column = blockIdx.x * TileN;

  auto fetch = [&](int stage, int k) {
    copy16(&left[stage][t / 2][t % 2 * 8], a + (row + t / 2) * K + k + t % 2 * 8);
    if (t < 64) copy16(&right[stage][t / 4][t % 4 * 8], b + (k + t / 4) * N + column + t % 4 * 8);
    asm volatile("cp.async.commit_group;");
  };

  float sum[4][4] = {};
  fetch(0, 0);
  for (int k = 0, stage = 0; k < K; k += TileK, stage ^= 1) {
    asm volatile("cp.async.wait_group 0;" ::: "memory");
    __syncthreads();
    if (k + TileK < K) fetch(stage ^ 1, k + TileK);
    unsigned x[4], y[2];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
                 : "r"(shared_address(&left[stage][warp * 16 + lane % 16][lane / 16 * 8])));
#pragma unroll
    for (int j = 0; j < 4; ++j) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];"
                   : "=r"(y[0]), "=r"(y[1])
                   : "r"(shared_address(&right[stage][lane % 16][j * 8])));
      asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                   : "+f"(sum[j][0]), "+f"(sum[j][1]), "+f"(sum[j][2]), "+f"(sum[j][3])
                   : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
    }
  }
  for (int j = 0; j < 4; ++j) {
    half2 top = __floats2half2_rn(sum[j][0], sum[j][1]), bottom = __floats2half2_rn(sum[j][2], sum[j][3]);
    asm volatile("stmatrix.sync.aligned.m8n8.x2.shared.b16 [%0], {%1,%2};" ::"r"(shared_address(&out[warp * 16 + lane % 16][j * 8])),
                 "r"(*reinterpret_cast<unsigned*>(&top)), "r"(*reinterpret_cast<unsigned*>(&bottom)) : "memory");
  }
  __syncthreads();
  for (int i = t; i < TileM * TileN; i += 128) d[(row + i / TileN) * N + column + i % TileN] = out[i / TileN][i % TileN];
}

int main() {
  const auto a = numbers<half>(M * K, 1, -3, 3), b = numbers<half>(K * N, 2, -3, 3);
  half* d = upload(numbers<half>(M * N, 0, 0, 0));
  gemm<<<dim3(N / TileN, M / TileM), 128>>>(upload(a), upload(b), d);
  report("gemm", d, M * N);

  std::vector<float> plain(M * N);
  for (int i = 0; i < M * N; ++i)
    for (int k = 0; k < K; ++k) plain[i] += float(a[i / N * K + k]) * float(b[k * N + i % N]);
  report("on the host", upload(plain), M * N);
}
