// Runs a kernel that fills a table, and prints the rows' hashes.
#ifndef KERNELS_TABLE_CUH
#define KERNELS_TABLE_CUH

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                            \
  do {                                                                         \
    if ((call) != cudaSuccess)                                                 \
      std::exit(1);                                                            \
  } while (0)

// One column for each thread: its input, then its results.
struct Table {
  unsigned *cells;

  __device__ static unsigned rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  __device__ unsigned &operator[](int row) const {
    const unsigned block = blockDim.x * blockDim.y * blockDim.z;
    return cells[((row + 1) * gridDim.x + blockIdx.x) * block + rank()];
  }
  __device__ unsigned input() const { return (*this)[-1]; }
};

// Runs `kernel` on scrambled input and prints a hash of each row that it wrote.
static void run(void (*kernel)(Table), dim3 block,
                std::vector<const char *> rows) {
  const unsigned threads = 2 * block.x * block.y * block.z;
  std::vector<unsigned> host(threads * (1 + rows.size()));
  unsigned seed = threads;
  for (unsigned i = 0; i < threads; ++i) {
    seed = seed * 1664525u + 1013904223u;
    host[i] = seed ^ (seed >> 16);
  }
  const size_t bytes = host.size() * sizeof(unsigned);
  Table table;
  CHECK(cudaMalloc(&table.cells, bytes));
  CHECK(cudaMemcpy(table.cells, host.data(), bytes, cudaMemcpyHostToDevice));
  kernel<<<2, block>>>(table);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(host.data(), table.cells, bytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(table.cells));
  for (size_t row = 0; row < rows.size(); ++row) {
    unsigned long long hash = 14695981039346656037ull;
    for (unsigned i = 0; i < threads; ++i)
      hash = (hash ^ host[(row + 1) * threads + i]) * 1099511628211ull;
    std::printf("%-20s %016llx\n", rows[row], hash);
  }
}

#endif
