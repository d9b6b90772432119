// Row softmax with one logical warp a row, its width chosen from the row's length.
#include <cuda_runtime.h>
#include <limits>
#include <stdio.h>

namespace {

constexpr int kWarpSize = 32;
constexpr float kLowest = std::numeric_limits<float>::lowest();

template <typename T>
__device__ __forceinline__ T WARP_SHFL_XOR(T value, int laneMask, int width = warpSize,
                                           unsigned int mask = 0xffffffff) {
#if CUDART_VERSION >= 9000
  return __shfl_xor_sync(mask, value, laneMask, width);
#else
  return __shfl_xor(value, laneMask, width);
#endif
}

template <typename T> struct Add {
  __device__ T operator()(T a, T b) const { return a + b; }
};
template <typename T> struct Max {
  __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};

template <int WIDTH, template <typename> class ReduceOp, typename acc_t>
__device__ __forceinline__ acc_t warp_reduce(acc_t value) {
#pragma unroll
  for (int offset = WIDTH / 2; offset > 0; offset /= 2)
    value = ReduceOp<acc_t>()(value, WARP_SHFL_XOR(value, offset, WIDTH));
  return value;
}

template <int log2_elements, bool is_log>
__global__ void softmax_warp_forward(float *dst, const float *src, int rows, int columns) {
  constexpr int padded = 1 << log2_elements;
  constexpr int WIDTH = padded < kWarpSize ? padded : kWarpSize;
  constexpr int ITERATIONS = padded / WIDTH;
  const int row = blockDim.y * blockIdx.x + threadIdx.y;

  float elements[ITERATIONS], largest = kLowest, sum = 0;
  for (int it = 0; it < ITERATIONS; ++it) {
    const int column = threadIdx.x + it * WIDTH;
    elements[it] = row < rows && column < columns ? src[row * columns + column] : -INFINITY;
    largest = fmaxf(largest, elements[it]);
  }
  largest = warp_reduce<WIDTH, Max>(largest);
  for (float element : elements) sum += __expf(element - largest);
  sum = warp_reduce<WIDTH, Add>(sum);

  for (int it = 0; it < ITERATIONS; ++it) {
    const int column = threadIdx.x + it * WIDTH;
    if (row < rows && column < columns)
      dst[row * columns + column] =
          is_log ? elements[it] - largest - logf(sum) : __fdividef(expf(elements[it] - largest), sum);
  }
}

template <bool is_log> void dispatch_softmax(float *dst, const float *src, int rows, int columns) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  int log2_elements = 0;
  while ((1 << log2_elements) < columns) ++log2_elements;
  const int width = (1 << log2_elements) < properties.warpSize ? 1 << log2_elements : properties.warpSize;
  const dim3 threads(width, 128 / width);
  const int blocks = (rows + threads.y - 1) / threads.y;
  switch (log2_elements) {
#define LAUNCH_SOFTMAX(L2E)                                                                                  \
  case L2E:                                                                                                  \
    softmax_warp_forward<L2E, is_log><<<blocks, threads>>>(dst, src, rows, columns);                         \
    break;
    LAUNCH_SOFTMAX(3)
    LAUNCH_SOFTMAX(7)
  }
}

} // namespace

int main() {
  const int rows = 7;
  float *src, *dst;
  cudaMallocManaged(&src, rows * 128 * sizeof(float));
  cudaMallocManaged(&dst, rows * 128 * sizeof(float));
  for (int i = 0; i < rows * 128; ++i) src[i] = (i * i % 37) / 8.0f - (i / 50);

  for (int columns : {6, 100})
    for (bool is_log : {false, true}) {
      (is_log ? dispatch_softmax<true> : dispatch_softmax<false>)(dst, src, rows, columns);
      if (cudaDeviceSynchronize() != cudaSuccess) return 1;
      printf("%s of %d:", is_log ? "log_softmax" : "softmax", columns);
      for (int row = 0; row < rows; ++row) printf(" %.7g", dst[row * columns + (row * 15 + 2) % columns]);
      printf("\n");
    }
}
