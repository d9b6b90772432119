// An open-addressing multiset counter, probed a bucket at a time by tiles of eight threads.
#include <cooperative_groups.h>

#include <cinttypes>
#include <cstdio>
#include <memory>

namespace cg = cooperative_groups;

namespace hashing {

using key_type = unsigned long long;
inline constexpr key_type empty_key = ~key_type{0};

__host__ __device__ constexpr key_type mix(key_type k) noexcept
{
  k = (k ^ (k >> 33)) * 0xff51afd7ed558ccdULL;
  return k ^ (k >> 29);
}

template <int TileSize, int Buckets>
struct counter_table {
  key_type keys[Buckets][TileSize];
  unsigned counts[Buckets][TileSize];

  template <typename Tile>
  __device__ void insert(Tile const& tile, key_type key) noexcept
  {
    auto const rank = tile.thread_rank();
    for (auto bucket = __umul64hi(mix(key), Buckets);;) {
      auto const seen = *static_cast<key_type volatile*>(&keys[bucket][rank]);
      auto const usable = tile.ballot(seen == key or seen == empty_key);
      if (usable == 0) {
        bucket = (bucket + 1) % Buckets;
        continue;
      }
      bool done = false;
      if (rank == __ffs(usable) - 1) {
        auto const old = atomicCAS(&keys[bucket][rank], empty_key, key);
        done           = old == empty_key or old == key;
        if (done) { atomicInc(&counts[bucket][rank], ~0u); }
      }
      if (tile.any(done)) { return; }
    }
  }

  template <typename Tile>
  [[nodiscard]] __device__ unsigned count(Tile const& tile, key_type key) const noexcept
  {
    auto const rank = tile.thread_rank();
    for (auto bucket = __umul64hi(mix(key), Buckets);; bucket = (bucket + 1) % Buckets) {
      if (auto const hits = tile.ballot(keys[bucket][rank] == key)) {
        return tile.shfl(counts[bucket][rank], __ffs(hits) - 1);
      }
      if (not tile.all(keys[bucket][rank] != empty_key)) { return 0; }
    }
  }
};

using table_type = counter_table<8, 48>;

__global__ void insert_squares(table_type* table, int n)
{
  auto const tile = cg::tiled_partition<8>(cg::this_thread_block());
  for (key_type i = cg::this_grid().thread_rank() / 8; i < n; i += cg::this_grid().num_threads() / 8) {
    table->insert(tile, i * i % 661);
  }
}

__global__ void weigh(table_type const* table, key_type* totals)
{
  auto const block = cg::this_thread_block();
  auto const tile  = cg::tiled_partition<8>(block);
  key_type const key = block.group_index().x * tile.meta_group_size() + tile.meta_group_rank();
  auto const count   = table->count(tile, key);
  auto const present = __syncthreads_count(count != 0 and tile.thread_rank() == 0);
  if (tile.thread_rank() == 7) { atomicAdd(totals, count * (mix(key) >> 40)); }
  if (block.thread_rank() == 0) { atomicAdd(totals + 1, present); }
}

struct device_deleter {
  void operator()(void* p) const { cudaFree(p); }
};

template <typename T>
auto make_zeroed(std::size_t n = 1)
{
  T* p{};
  cudaMalloc(&p, n * sizeof(T));
  cudaMemset(p, 0, n * sizeof(T));
  return std::unique_ptr<T, device_deleter>{p};
}

}  // namespace hashing

int main()
{
  using namespace hashing;
  auto const table  = make_zeroed<table_type>();
  auto const totals = make_zeroed<key_type>(2);
  cudaMemset(table.get(), 0xff, sizeof(table_type::keys));

  insert_squares<<<4, 128>>>(table.get(), 1500);
  weigh<<<42, 128>>>(table.get(), totals.get());

  key_type result[2];
  if (cudaMemcpy(result, totals.get(), sizeof(result), cudaMemcpyDeviceToHost) != cudaSuccess) { return 1; }
  std::printf("%llu distinct keys, weight %llu\n", result[1], result[0]);
}
