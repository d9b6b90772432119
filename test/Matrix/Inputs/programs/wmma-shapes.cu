// Every common shape and element type of nvcuda::wmma, from shared memory, on three warps.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "../harness.cuh"

namespace wmma = nvcuda::wmma;

template <int M, int N, int K, class Element, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void product(const Stored* a, const Stored* b, Sum* d) {
  __shared__ __align__(128) Stored left[3][32 * 32], right[3][32 * 32];
  const int warp = threadIdx.x / 32;
  for (int i = threadIdx.x % 32; i < 32 * 32; i += 32) {
    left[warp][i] = a[warp * 1024 + i];
    right[warp][i] = b[warp * 1024 + i];
  }
  __syncwarp();
  wmma::fragment<wmma::matrix_a, M, N, K, Element, LayoutA> fa;
  wmma::fragment<wmma::matrix_b, M, N, K, Element, LayoutB> fb;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> fd;
  wmma::fill_fragment(fd, Sum(3));
  wmma::load_matrix_sync(fa, left[warp], 32);
  wmma::load_matrix_sync(fb, right[warp], 32);
  if constexpr (sizeof(Stored) == 4) {
    for (auto& v : fa.x) v = wmma::__float_to_tf32(v);
    for (auto& v : fb.x) v = wmma::__float_to_tf32(v);
  }
  wmma::mma_sync(fd, fa, fb, fd);
  wmma::store_matrix_sync(d + warp * M * N, fd, N, wmma::mem_row_major);
}

template <int M, int N, int K, class Element, class Stored, class Sum, class LayoutA, class LayoutB>
void run(const char* name, int low) {
  Stored *a = upload(numbers<Stored>(3072, M, low, 5)), *b = upload(numbers<Stored>(3072, N + 1, low, 5));
  Sum* d = upload(numbers<Sum>(3 * M * N, 0, 0, 0));
  product<M, N, K, Element, Stored, Sum, LayoutA, LayoutB><<<1, 96>>>(a, b, d);
  report(name, d, 3 * M * N);
}

int main() {
  using Row = wmma::row_major;
  using Column = wmma::col_major;
  run<16, 16, 16, half, half, half, Column, Row>("half sum", -5);
  run<32, 8, 16, half, half, float, Row, Row>("32x8x16", -5);
  run<8, 32, 16, half, half, float, Column, Column>("8x32x16", -5);
  run<16, 16, 16, __nv_bfloat16, __nv_bfloat16, float, Row, Column>("bfloat16", -5);
  run<16, 16, 16, signed char, signed char, int, Row, Column>("int8", -5);
  run<32, 8, 16, unsigned char, unsigned char, int, Row, Row>("uint8", 0);
  run<16, 16, 8, wmma::precision::tf32, float, float, Row, Column>("tf32", -5);
  run<8, 8, 4, double, double, double, Row, Column>("double", -5);
}
