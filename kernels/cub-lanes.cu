// CUB's warp-wide loads, stores, sorts and lane helpers, at their default
// width.
#include <cub/util_ptx.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_store.cuh>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "table.cuh"

struct Ascending {
  __device__ bool operator()(unsigned a, unsigned b) const { return a < b; }
};

__global__ void collectives(Table out) {
  using Load = cub::WarpLoad<unsigned, 2>;
  using Store = cub::WarpStore<unsigned, 2, cub::WARP_STORE_STRIPED>;
  using Sort = cub::WarpMergeSort<unsigned, 2>;
  __shared__ Load::TempStorage load_space[4];
  __shared__ Store::TempStorage store_space[4];
  __shared__ Sort::TempStorage sort_space[4];
  __shared__ unsigned sorted[4][64];

  const int warp = threadIdx.x / CUB_PTX_WARP_THREADS;
  unsigned keys[2];
  Load(load_space[warp]).Load(out.cells + warp * 64, keys);
  Sort(sort_space[warp]).Sort(keys, Ascending());
  Store(store_space[warp]).Store(sorted[warp], keys);
  __syncthreads();
  out[0] = sorted[warp][threadIdx.x % 64];
}

__global__ void lanes(Table out) {
  const unsigned v = out.input();
  out[0] = cub::LaneId() + 3 * cub::LaneMaskLt() + 5 * cub::LaneMaskGe() +
           7 * cub::WarpMask<8>(cub::LaneId() / 8);
  out[1] = cub::ShuffleUp<32>(v, 2, 5, 0xffffffffu) +
           3 * cub::ShuffleDown<16>(v, 3, 11, 0xffffffffu) +
           5 * cub::ShuffleIndex<32>(v, 30, 0xffffffffu);
  out[2] = cub::WARP_BALLOT(v & 1, 0xffffffffu) +
           cub::WARP_ANY(v % 40 == 0, 0xffffffffu);
}

__global__ void bits(Table out) {
  const unsigned v = out.input(), count = threadIdx.x % 40;
  out[0] = cub::BFE(v, threadIdx.x / 40, count) +
           3 * cub::BFE(v * 0x100000001ull, 20, count);
  cub::BFI(out[1], v, v * v, threadIdx.x / 40, count);
  out[2] = cub::PRMT(v, v * v, v >> 8);
  out[3] = cub::SHL_ADD(v, count, 7) + 3 * cub::SHR_ADD(v, count, 9);
}

int main() {
  run(collectives, dim3(128), {"sorted"});
  run(lanes, dim3(128), {"lane masks", "shuffles", "votes"});
  run(bits, dim3(128), {"extract", "insert", "permute", "shift and add"});
}
