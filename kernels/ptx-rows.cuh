// The operands and the rows of results of the PTX programs.
#ifndef KERNELS_PTX_ROWS_CUH
#define KERNELS_PTX_ROWS_CUH

#include <cuda_runtime.h>

#include <cstdint>
#include <cstdlib>

#define CHECK(call) do { if ((call) != cudaSuccess) std::exit(1); } while (0)

constexpr int kThreads = 2048, kMaxRows = 200;

struct Row {
  char name[56];
  uint64_t values[kThreads];
};

__device__ int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ __noinline__ void put(Row* row, const char* name, uint64_t value) {
  row->values[thread_index()] = value;
  if (thread_index() == 0)
    for (int k = 0; name[k]; ++k) row->name[k] = name[k];
}

static uint64_t random_bits() {
  static uint64_t state = 15;
  state = state * 6364136223846793005ull + 1442695040888963407ull;
  const uint64_t mixed = (state ^ state >> 31) * 0x9e3779b97f4a7c15ull;
  return mixed ^ mixed >> 29;
}

// The first 1024 threads see every pair of 32 edge values in operands 0 and 1.
static int edge_index(int thread, int operand) {
  return (operand == 0 ? thread : operand == 1 ? thread / 32 : thread * 7 + thread / 32 * 3) % 32;
}

static uint64_t integer(int width, int thread, int operand) {
  if (thread >= 1024) return thread % 4 ? random_bits() : random_bits() >> random_bits() % 64;
  const uint64_t top = 1ull << (width - 1);
  const uint64_t edges[32] = {0, 1, 2, 3, 7, 8, 16, 31, 32, 33, 63, 64, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff,
                              0x7fffff, 0x800000, 0x1000001, 0x7f80ff01, 0x80008000, top - 1, top, top + 1,
                              -0x8001ull, -0x81ull, -3ull, -2ull, -1ull};
  return edges[edge_index(thread, operand)];
}

#endif
