// Where each element of each kind of fragment lies, and products in NVIDIA's layout and in AMD's.
#include <mma.h>

#include "../harness.cuh"

#include <type_traits>

using namespace nvcuda::wmma;
constexpr int Threads = 96, Stride = 32, Size = 32 * 32;

// Shows the order of x[], and changes it by lane and index before the product.
template <int M, int N, int K, class T, class S, class C, class D, class LayoutA, class LayoutB>
__global__ void ordered(const S* a, const S* b, const C* c, D* d, float* seen) {
  const int offset = threadIdx.x / 32 * Size, lane = threadIdx.x % 32;
  fragment<matrix_a, M, N, K, T, LayoutA> left;
  fragment<matrix_b, M, N, K, T, LayoutB> right;
  fragment<accumulator, M, N, K, C> before;
  fragment<accumulator, M, N, K, D> after;
  load_matrix_sync(left, a + offset, Stride);
  load_matrix_sync(right, b + offset, Stride);
  load_matrix_sync(before, c + offset, Stride, mem_col_major);
  for (int i = 0; i < left.num_elements; ++i) seen[threadIdx.x * 48 + i] = left.x[i];
  for (int i = 0; i < right.num_elements; ++i) seen[threadIdx.x * 48 + 16 + i] = right.x[i];
  if (lane % 3 == 0) left.x[left.num_elements - 1] = S(0.0f);
  if (lane % 5 == 0) right.x[0] = S(0.0f);
  before.x[1] = C(float(lane));
  mma_sync(after, left, right, before);
  for (int i = 0; i < after.num_elements; ++i) seen[threadIdx.x * 48 + 32 + i] = after.x[i];
  store_matrix_sync(d + offset, after, Stride, mem_row_major);
}

// Treats all elements alike. The second warp multiplies once more than the first.
template <int M, int N, int K, class T, class S, class C, class D, class LayoutA, class LayoutB>
__global__ void opaque(const S* a, const S* b, const C* c, D* d, float*) {
  const int warp = threadIdx.x / 32;
  fragment<matrix_a, M, N, K, T, LayoutA> left;
  fragment<matrix_b, M, N, K, T, LayoutB> right;
  fragment<accumulator, M, N, K, C> before;
  fragment<accumulator, M, N, K, D> after;
  load_matrix_sync(left, a + warp * Size, Stride);
  load_matrix_sync(right, b + warp * Size, Stride);
  load_matrix_sync(before, c + warp * Size, Stride, mem_row_major);
  for (int step = 0; step < warp; ++step) mma_sync(before, left, right, before);
  mma_sync(after, left, right, before);
  for (int i = 0; i < after.num_elements; i++) after.x[i] = float(after.x[i]) + float(before.x[i]);
  store_matrix_sync(d + warp * Size, after, Stride, mem_col_major);
}

template <int M, int N, int K, class T, class C, class D = C, class LayoutA = row_major, class LayoutB = col_major>
void run(const char* name, float scale = 1) {
  using S = typename fragment<matrix_a, M, N, K, T, LayoutA>::storage_element_type;
  const int high = sizeof(S) == 1 ? (std::is_signed<S>::value ? 127 : 255) : 3, low = high == 255 ? 0 : -high;
  std::vector<S> a = numbers<S>(3 * Size, 1, low, high), b = numbers<S>(3 * Size, 2, low, high);
  for (S& each : a) each = S(float(each) * scale);
  for (S& each : b) each = S(float(each) * (scale < 1 ? 4096 : 1));
  for (auto kernel : {ordered<M, N, K, T, S, C, D, LayoutA, LayoutB>, opaque<M, N, K, T, S, C, D, LayoutA, LayoutB>}) {
    D* d = upload(numbers<D>(3 * Size, 0, 0, 0));
    float* seen = upload(std::vector<float>(Threads * 48));
    kernel<<<1, Threads>>>(upload(a), upload(b), upload(numbers<C>(3 * Size, 3, -9, 9)), d, seen);
    report(name, d, 3 * Size);
    report("  x[]", seen, Threads * 48);
  }
}

template <class T, int K> __global__ void packed(const int* a, int* d) {
  fragment<matrix_a, 8, 8, K, T, row_major> left;
  fragment<matrix_b, 8, 8, K, T, col_major> right;
  fragment<accumulator, 8, 8, K, int> sum;
  fill_fragment(sum, left.num_elements);
  load_matrix_sync(left, a + threadIdx.x / 32 * 64, 2 * K);
  load_matrix_sync(right, a + 256, K);
  for (int round = 0; round < 2; ++round) {
    if constexpr (K == 128)
      bmma_sync(sum, left, right, sum, round ? experimental::bmmaBitOpAND : experimental::bmmaBitOpXOR);
    else
      mma_sync(sum, left, right, sum, round);
    fill_fragment(left, 0x2b);
  }
  store_matrix_sync(d + threadIdx.x / 32 * 64, sum, 8, mem_row_major);
}

__global__ void saturated(const int* a, int* d) {
  fragment<matrix_a, 16, 16, 16, signed char, row_major> left;
  fragment<matrix_b, 16, 16, 16, signed char, col_major> right;
  fragment<accumulator, 16, 16, 16, int> sum;
  fill_fragment(sum, 0x7fffff00);
  load_matrix_sync(left, reinterpret_cast<const signed char*>(a), 16);
  load_matrix_sync(right, reinterpret_cast<const signed char*>(a + 64), 16);
  mma_sync(sum, left, right, sum, true);
  store_matrix_sync(d + threadIdx.x / 32 * 256, sum, 16, mem_row_major);
}

__global__ void to_tf32(const int* a, int* d) {
  const int edges[] = {0x7f7fffff, 0x7f800000, 0x3f801000, int(0xbf803000), 0x00000fff, 0x00001000};
  const int bits = threadIdx.x < 6 ? edges[threadIdx.x] : a[threadIdx.x] & ~(1 << 23);
  d[threadIdx.x] = __float_as_int(__float_to_tf32(__int_as_float(bits)));
}

int main() {
  run<16, 16, 16, half, float>("half");
  run<16, 16, 16, half, float, float, col_major, row_major>("subnormal", 0x1p-24f);
  run<16, 16, 16, half, half, float, row_major, row_major>("half to float");
  run<16, 16, 16, half, float, half, col_major, col_major>("float to half");
  run<32, 8, 16, half, half, half, col_major, row_major>("32x8 half");
  run<8, 32, 16, half, float>("8x32 half");
  run<16, 16, 16, __nv_bfloat16, float, float, col_major, row_major>("bfloat16");
  run<8, 32, 16, __nv_bfloat16, float>("8x32 bfloat16");
  run<16, 16, 16, signed char, int, int, col_major, row_major>("int8");
  run<16, 16, 16, unsigned char, int>("uint8");
  run<32, 8, 16, signed char, int>("32x8 int8");
  run<8, 32, 16, unsigned char, int, int, col_major, row_major>("8x32 uint8");
  run<16, 16, 8, precision::tf32, float, float, col_major, row_major>("tf32");
  run<8, 8, 4, double, double, double, col_major, row_major>("double");

  const int* bits = reinterpret_cast<int*>(upload(numbers<unsigned char>(2048, 4, 0, 255)));
  using namespace experimental::precision;
  for (auto kernel : {packed<s4, 32>, packed<u4, 32>, packed<b1, 128>, saturated, to_tf32}) {
    int* d = upload(std::vector<int>(768));
    kernel<<<1, Threads>>>(bits, d);
    report("integers", d, 768);
  }
}
