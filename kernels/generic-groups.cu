// Generic code over cooperative groups, CUB, half precision and libcu++, with using-directives throughout.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

using namespace cooperative_groups;
using cub::WarpScan;

constexpr int Threads = 128, Columns = 14;

struct Best {
  float score;
  int index;
};

template <class Group> __device__ Best argmax(const Group &g, Best mine) {
  return cooperative_groups::reduce(g, mine, [](Best a, Best b) {
    return a.score > b.score || (a.score == b.score && a.index < b.index) ? a : b;
  });
}

__device__ int slot(thread_group g, int *scratch, int v) {
  scratch[g.thread_rank()] = v;
  g.sync();
  const int next = scratch[(g.thread_rank() + 1) % g.size()];
  g.sync();
  return next;
}

template <typename T, int Width = 32> struct Summer {
  using Reduce = cub::WarpReduce<T, Width>;
  typename Reduce::TempStorage storage[Threads / Width];
  __device__ T operator()(T v) { return Reduce(storage[threadIdx.x / Width]).Sum(v); }
};

__global__ void run(long long (*out)[Threads], int *largest) {
  __shared__ int scratch[Threads];
  __shared__ Summer<int> summer;
  __shared__ typename WarpScan<int>::TempStorage scans[Threads / 32];
  const auto block = this_thread_block();
  const auto warp = tiled_partition<32>(block);
  const thread_block_tile<8> octet = tiled_partition<8>(warp);
  const int t = block.thread_rank(), v = (t * 37 + 11) % 53 - 20;

  out[0][t] = argmax(warp, {float(v), t}).index * 1000 + argmax(octet, {float(v), t}).index;
  out[1][t] = octet.ballot(v > 0) + 1000 * octet.meta_group_rank() + 100000 * warp.meta_group_size();
  out[2][t] = exclusive_scan(octet, v) + 1000 * inclusive_scan(warp, v, greater<int>());
  out[3][t] = slot(tiled_partition(block, 16), scratch + t / 16 * 16, v);
  const auto sign = binary_partition(warp, v < 0);
  out[4][t] = sign.size() * 10000 + sign.thread_rank() * 100 + sign.shfl(t, 0) + cooperative_groups::reduce(sign, v, plus<int>());
  const auto bucket = labeled_partition(warp, v & 3);
  out[5][t] = bucket.ballot(t & 1) * 64ll + bucket.num_threads();
  out[6][t] = warp.match_any(v / 8);

  int prefix, all;
  WarpScan<int>(scans[t / 32]).ExclusiveSum(v, prefix, all);
  out[7][t] = prefix * 1000 + all;
  const int sum = summer(v);
  out[8][t] = warp.shfl(sum, 0) + 1000 * cub::ShuffleIndex<32>(t, 5, 0xffffffff);

  const __half h = __float2half(v * 0.37f);
  const half2 pair = __shfl_xor_sync(~0u, __halves2half2(h, __hneg(h)), 17);
  out[9][t] = __half2int_rn(__low2half(pair)) * 1000 + __half2short_rd(__high2half(__hmax2(pair, pair * pair)));
  const nv_bfloat16 b = __shfl_down_sync(0xffffffff, __float2bfloat16_rz(v * 1.01f), 9);
  out[10][t] = __bfloat16_as_ushort(__hfma(b, b, b)) + 65536ll * __bfloat162int_ru(b);
  out[11][t] = std::abs(v * 0.5f) * 4 + std::isfinite(1.f / v) + std::lround(std::fmax(v * .25, -2.0));
  out[12][t] = max(v, 3u) + (long long)min(v * 0.5f, 2.0) + llmax(v, -3);
  out[13][t] = warp.any(t == 40) + 2 * octet.all(v > -15) + 4 * warp.shfl_up(v, 2);

  cuda::atomic_ref<int, cuda::thread_scope_device>(*largest).fetch_max(v, cuda::memory_order_relaxed);
}

int main() {
  long long(*out)[Threads];
  int *largest;
  cudaMallocManaged(&out, sizeof(*out) * Columns);
  cudaMallocHost(&largest, sizeof *largest);
  *largest = -100;
  std::array<void *, 2> arguments{&out, &largest};
  cudaLaunchKernel((void *)run, 1, Threads, arguments.data(), 0, cudaStreamPerThread);
  cudaDeviceSynchronize();
  for (int column = 0; column < Columns; ++column) {
    unsigned long long hash = 0;
    std::for_each(out[column], out[column] + Threads, [&](long long x) { hash = hash * 1000003 + x; });
    std::cout << "column " << column << ": " << std::hex << hash << std::dec << '\n';
  }
  std::cout << "largest " << *largest << '\n';
}
