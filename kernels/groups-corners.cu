// Corners of cooperative groups: struct shuffles, tiles above 32, dynamic
// tiles, partitions, the order of floating-point sums, and group copies.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "table.cuh"

namespace cg = cooperative_groups;

struct Sample {
  double weight;
  short id;
  char tag[3];
};

// Sums of these round differently in each order.
__device__ float ragged(unsigned v) {
  return __uint_as_float(0x3c000000u + (v & 0x87ffffffu));
}

template <class Group> __device__ unsigned place(const Group &g) {
  return ((g.meta_group_rank() * 64 + g.meta_group_size()) * 1024 +
          g.num_threads()) *
             1024 +
         g.thread_rank();
}

template <class Group> __device__ unsigned sums(const Group &g, unsigned v) {
  return __float_as_uint(cg::reduce(g, ragged(v), cg::plus<float>())) +
         3 * __float_as_uint(cg::inclusive_scan(g, ragged(v))) +
         5 * __float_as_uint(cg::exclusive_scan(g, ragged(v))) +
         7 * cg::exclusive_scan(g, v, cg::less<unsigned>()) +
         11 * cg::reduce(g, v, [](unsigned a, unsigned b) { return a ^ b; });
}

template <class Group> __device__ unsigned votes(const Group &g, unsigned v) {
  int same = 0;
  const unsigned matched = g.match_all(v % 23 == 0, same);
  return g.ballot(v & 16) + 3 * g.match_any(v % 3) + 5 * matched + 7 * same +
         11 * g.any(v % 19 == 0) + 13 * g.all(v % 17);
}

__device__ unsigned tree_sum(cg::thread_group g, unsigned *space, unsigned v) {
  const int rank = g.thread_rank(), size = g.size();
  space += Table::rank() - rank;
  space[rank] = v;
  g.sync();
  for (int i = 0; i < size; ++i)
    v = v * 3 + space[i];
  cg::sync(g);
  return v;
}

__device__ int kind(cg::thread_group) { return 1; }
__device__ int kind(cg::thread_block_tile<16>) { return 2; }

__global__ void small_tiles(Table out) {
  __shared__ unsigned space[128];
  const unsigned v = out.input();
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto half = cg::tiled_partition<16>(block);
  const auto quad = cg::tiled_partition<4>(half);

  out[0] = place(warp) + 3 * place(half) + 5 * place(quad) +
           7 * cg::this_thread().size() + kind(half);
  const Sample mine = {
      v * 0.5, static_cast<short>(v), {1, static_cast<char>(v >> 8), 3}};
  const Sample other = half.shfl_xor(warp.shfl_up(quad.shfl(mine, 6), 7), 5);
  out[1] = static_cast<unsigned>(other.weight) + other.id + other.tag[1] +
           sizeof(quad.shfl_down(mine.id, 1));
  out[2] = votes(warp, v) + 3 * votes(quad, v);
  out[3] = sums(warp, v) + 3 * sums(quad, v);
  out[4] = tree_sum(block, space, v);
  out[5] = tree_sum(half, space, v);
  out[6] = tree_sum(cg::tiled_partition(cg::tiled_partition(block, 32), 8),
                    space, v);

  const cg::grid_group grid = cg::this_grid();
  out[7] = grid.thread_rank() * 7 + grid.block_rank() * 5 +
           grid.num_blocks() * 3 + grid.size() + grid.group_dim().x * 1000 +
           grid.thread_index().x * 10000 + block.dim_threads().y * 100000 +
           block.thread_index().z;
}

__global__ void large_tiles(Table out) {
  __shared__ cg::block_tile_memory<256> scratch;
  __shared__ unsigned space[256];
  const unsigned v = out.input();
  const cg::thread_block block = cg::this_thread_block(scratch);
  const auto big = cg::tiled_partition<128>(block);
  const auto pair = cg::tiled_partition<64>(big);

  out[0] =
      place(big) + 3 * place(pair) + 5 * place(cg::tiled_partition<32>(big));
  out[1] = big.shfl(v, 77) + 3 * pair.shfl(v, 33) + big.any(v % 150 == 0) +
           2 * pair.all(v % 70);
  out[2] = sums(big, v) + 3 * sums(pair, v);

  // Each tile goes round a different number of times.
  unsigned passed = v;
  for (unsigned round = 0; round <= Table::rank() / 64; ++round) {
    space[Table::rank()] = passed;
    pair.sync();
    passed += space[Table::rank() ^ 45];
    pair.sync();
  }
  out[3] = passed;
}

__global__ void partitions(Table out) {
  const unsigned v = out.input();
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const cg::coalesced_group labelled = cg::labeled_partition(warp, v % 3);
  const cg::coalesced_group side = cg::binary_partition(labelled, v & 32);
  const cg::coalesced_group piece = cg::tiled_partition(labelled, 4);

  out[0] = place(labelled) + 3 * place(side) + 5 * place(piece) +
           7 * place(cg::labeled_partition(warp, out.cells + v % 2));
  out[1] = labelled.shfl(v, labelled.size() - 1) + 3 * labelled.shfl_up(v, 2) +
           5 * side.shfl_down(v, 3);
  out[2] = votes(labelled, v) + 3 * votes(piece, v);
  out[3] = sums(labelled, v) + 3 * sums(side, v) +
           5 * sums(cg::binary_partition(warp, true), v);
  out[4] = cg::invoke_one_broadcast(
      side, [](unsigned n) { return n + 1; }, side.size());
}

__global__ void updates(Table out) {
  __shared__ unsigned totals[4][3];
  __shared__ unsigned copy[128];
  const unsigned v = out.input();
  const auto block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  unsigned *mine = totals[warp.meta_group_rank()];
  cg::invoke_one(warp, [mine] { mine[0] = mine[1] = 1000; });
  block.sync();

  using Counter = cuda::atomic_ref<unsigned, cuda::thread_scope_block>;
  out[0] = cg::exclusive_scan_update(warp, Counter(mine[0]), v % 9);
  cg::reduce_update_async(warp, Counter(mine[1]), v, cg::greater<unsigned>());
  cg::reduce_store_async(warp, mine + 2, v, cg::plus<unsigned>());
  block.sync();
  out[1] = mine[0] + 3 * mine[1] + 5 * mine[2];

  cg::memcpy_async(block, copy, out.cells, sizeof(copy));
  cg::wait(block);
  out[2] = copy[127 - block.thread_rank()];
  block.sync();
  cg::memcpy_async(block, copy + 1, 127, out.cells + 2, 50);
  cg::wait_prior<0>(block);
  out[3] = copy[block.thread_rank()];
}

int main() {
  run(small_tiles, dim3(8, 6, 2),
      {"places", "struct", "votes", "sums", "as block", "as tile", "dynamic",
       "grid"});
  run(large_tiles, dim3(64, 4),
      {"large places", "large votes", "large sums", "large sync"});
  run(partitions, dim3(96),
      {"part places", "part shuffles", "part votes", "part sums",
       "invoke one"});
  run(updates, dim3(128),
      {"scan update", "reduce update", "copy bytes", "copy elements"});
}
