// CUB's collectives for warps and blocks whose sizes are no powers of two, with
// an operation whose order matters, and with storage that is used again at once.
#include <cub/cub.cuh>

#include <cstdio>
#include <vector>

namespace lanes {
using namespace cub;
}

constexpr int kThreads = 160, kRows = 16;

// Composes maps x -> a x + b of 16-bit numbers. It does not commute.
struct Compose {
  __device__ unsigned operator()(unsigned f, unsigned g) const {
    return (f >> 16) * (g >> 16) << 16 | ((g >> 16) * f + g) % 65536;
  }
};

__device__ unsigned input() { return (threadIdx.x + 1) * 2654435761u | 65536; }

struct Column {
  unsigned *cells;

  __device__ unsigned &operator[](int row) const {
    return cells[row * kThreads + threadIdx.x];
  }
};

template <int Width> __global__ void warps(Column out) {
  using Reduce = cub::WarpReduce<unsigned, Width>;
  using Scan = lanes::WarpScan<unsigned, Width>;
  __shared__ typename Reduce::TempStorage reduce_space[kThreads / 32];
  __shared__ typename Scan::TempStorage scan_space[kThreads / 32];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const unsigned v = input();
  out[0] = lanes::ShuffleUp<32>(v, 1, 0, ~0u) +
           3 * lanes::ShuffleDown<32>(v, 2, 19, ~0u) +
           5 * lanes::ShuffleIndex<32>(v, 3, ~0u);
  if (lane >= Width)
    return;

  Reduce reduce(reduce_space[warp]);
  const auto keep = [&](int row, bool is_valid, unsigned value) {
    out[row] = is_valid ? value : 0;
    __syncwarp((1u << Width) - 1);
  };
  keep(1, lane == 0, reduce.Sum(v));
  keep(2, lane == 0, reduce.Sum(v, Width - 1));
  keep(3, lane == 0, reduce.Reduce(v, Compose()));
  keep(4, lane == 0, reduce.Reduce(v, Compose(), 2 + warp % 2));
  keep(5, lane % 5 == 0, reduce.HeadSegmentedSum(v, lane % 5 == 0));
  keep(6, lane % 4 == 0,
       reduce.TailSegmentedReduce(v, lane % 4 == 3, Compose()));

  Scan scan(scan_space[warp]);
  unsigned a, b;
  scan.InclusiveSum(v, a, b);
  keep(7, true, a + 3 * b);
  scan.ExclusiveSum(v, a);
  keep(8, true, a);
  scan.InclusiveScan(v, a, Compose());
  keep(9, true, a);
  scan.ExclusiveScan(v, a, Compose(), b);
  keep(10, lane > 0, a + 3 * b);
  scan.ExclusiveScan(v, a, 0x30005u, Compose(), b);
  keep(11, true, a + 3 * b);
  scan.Scan(v, a, b, 0x30005u, Compose());
  keep(12, true, a + 3 * b);
  keep(13, true, scan.Broadcast(v, Width - 2));
}

template <int Threads> __device__ unsigned rank_of(unsigned count) {
  using Scan = cub::BlockScan<unsigned, Threads>;
  __shared__ typename Scan::TempStorage space;
  unsigned before, total;
  Scan(space).ExclusiveSum(count, before, total);
  return before + 3 * total;
}

template <int Threads> __global__ void blocks(Column out) {
  using Reduce = cub::BlockReduce<unsigned, Threads>;
  using Scan = cub::BlockScan<unsigned, Threads>;
  __shared__ typename Reduce::TempStorage whole, part;
  __shared__ typename Scan::TempStorage space;
  const unsigned v = input();
  const unsigned all = Reduce(whole).Reduce(v, Compose());
  const unsigned some = Reduce(part).Sum(v, Threads - 7);
  out[0] = threadIdx.x == 0 ? all + 3 * some : 0;

  // In CUB's raking scan each thread reads only the place that it writes.
  Scan scan(space);
  unsigned carried = v, total;
  for (int round = 1; round < 4; ++round) {
    scan.ExclusiveScan(carried, carried, 0x30005u, Compose(), total);
    out[round] = carried + 3 * total;
  }
  out[4] = rank_of<Threads>(v);
  out[5] = rank_of<Threads>(v >> 3);
}

static bool run(const char *name, void (*kernel)(Column), int threads,
                int rows) {
  std::vector<unsigned> cells(kRows * kThreads);
  const size_t bytes = cells.size() * sizeof(unsigned);
  Column out;
  if (cudaMalloc(&out.cells, bytes) || cudaMemset(out.cells, 0, bytes))
    return false;
  kernel<<<1, threads>>>(out);
  if (cudaMemcpy(cells.data(), out.cells, bytes, cudaMemcpyDeviceToHost))
    return false;
  std::printf("%-10s", name);
  for (int row = 0; row < rows; ++row) {
    unsigned hash = 2166136261u;
    for (int i = 0; i < threads; ++i)
      hash = (hash ^ cells[row * kThreads + i]) * 16777619u + (hash >> 15);
    std::printf(" %08x", hash);
  }
  std::printf("\n");
  return cudaFree(out.cells) == cudaSuccess;
}

int main() {
  return !(run("warp 3", warps<3>, kThreads, 14) &&
           run("warp 12", warps<12>, kThreads, 14) &&
           run("warp 31", warps<31>, kThreads, 14) &&
           run("block 48", blocks<48>, 48, 6) &&
           run("block 150", blocks<150>, 150, 6));
}
