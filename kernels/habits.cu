// Undefined behaviour that is stable under nvcc: shifts by the width, a missing return, an unset argument.
#include <cstdint>
#include <cstdio>

#define LOW_BITS(n) ((1u << (n)) - 1)

template <class T> __device__ T high_bits(int n) { return ~T(0) << n; }
__host__ __device__ unsigned top(unsigned x, int n) { return x >> (32 - n); }

constexpr int shapes = 12;

__global__ void shifts(const int* counts, unsigned word, uint64_t wide, uint64_t* all) {
  uint64_t* out = all + shapes * threadIdx.x;
  const int n = counts[threadIdx.x], twice = 2 * n;
  out[0] = LOW_BITS(n);
  out[1] = word >> n;
  out[2] = unsigned(static_cast<int>(word) >> n);
  out[3] = high_bits<unsigned>(n);
  out[4] = high_bits<uint64_t>(twice);
  out[5] = top(word, n);
  const int rest = 64 - twice;
  out[6] = wide << rest;
  unsigned mask = 1;
  mask <<= n;
  out[7] = mask - 1;
  out[8] = (word << n) | (word >> (32 - n));
  out[9] = n < 32 ? word << n : 7;
  out[10] = word << __clz(word >> n);
  out[11] = [&] { return (1ull << twice) - 1; }();
}

__device__ bool replace_first(int* at, const int* end, int from, int to) {
  for (; at != end; ++at) {
    if (*at == from) {
      *at = to;
      return true;
    }
  }
}

template <class T> __device__ T apply(int what, T* to) {
  switch (what) {
  case 1: return *to += 10;
  case 2: return *to += 20;
  }
}

__global__ void returns(int* row, int length) {
  replace_first(row, row + length, 7, -1);
  for (int i = 0; i < length; ++i) apply(row[i], row + i);
  auto clear = [](int* at) {
    if (*at == 8) return *at = 0;
  };
  clear(row + 6);
  clear(row + 7);
}

__device__ int from_first_thread(int value) {
  __shared__ int slot;
  if (threadIdx.x == 0) slot = value;
  __syncthreads();
  return slot;
}

__device__ int claim(int* next) {
  int start;
  if (threadIdx.x == 0) start = atomicAdd(next, 1);
  return start;
}

__global__ void unset(int* next, int* places) {
  int start;
  if (threadIdx.x == 0) start = atomicAdd(next, blockDim.x);
  places[threadIdx.x] = from_first_thread(start) + threadIdx.x;
  const int mine = claim(next);
  if (threadIdx.x == 0) next[1] = mine;
}

int main() {
  int* numbers;
  uint64_t* out;
  cudaMallocManaged(&numbers, 66 * sizeof(int));
  cudaMallocManaged(&out, 4 * shapes * sizeof(uint64_t));
  numbers[0] = 0, numbers[1] = 5, numbers[2] = 31, numbers[3] = 32;
  shifts<<<1, 4>>>(numbers, 0x87654321u, 0x0123456789abcdefull, out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 4; ++i) {
    std::printf("%d:", numbers[i]);
    for (int k = 0; k < shapes; ++k) std::printf(" %llx", (unsigned long long)out[shapes * i + k]);
    std::printf("\n");
  }

  const int values[8] = {1, 2, 3, 4, 5, 7, 7, 8};
  for (int i = 0; i < 8; ++i) numbers[i] = values[i];
  returns<<<1, 1>>>(numbers, 4);
  cudaDeviceSynchronize();
  for (int i = 0; i < 8; ++i) std::printf("%d ", numbers[i]);

  numbers[64] = 100;
  unset<<<1, 64>>>(numbers + 64, numbers);
  cudaDeviceSynchronize();
  std::printf("\nplaces %d, %d and %d, next %d\n", numbers[0], numbers[65], numbers[63], numbers[64]);
}
