// libcu++ in device code: scoped atomics of every width, and the small types
// and functions of cuda::std.
#include <cuda/atomic>
#include <cuda/cmath>
#include <cuda/std/array>
#include <cuda/std/atomic>
#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "table.cuh"

namespace stdx = cuda::std;

struct alignas(8) Best {
  unsigned score, owner;
};

__device__ cuda::atomic<unsigned long long, cuda::thread_scope_device> wide[2];
__device__ stdx::atomic<Best> best[2];

__global__ void atomics(Table out) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
  __shared__ int low;
  __shared__ float total;
  __shared__ cuda::atomic<unsigned short, cuda::thread_scope_block> narrow[2];
  __shared__ unsigned *cursor;
  const unsigned v = out.input();
  if (Table::rank() == 0) {
    count = 5;
    low = 0;
    total = 0;
    narrow[0] = narrow[1] = 0;
    cursor = out.cells;
  }
  __syncthreads();

  ++count;
  count -= v % 5;
  cuda::atomic_ref<int, cuda::thread_scope_block>(low).fetch_min(
      v, cuda::memory_order_relaxed);
  cuda::atomic_ref<float, cuda::thread_scope_block>(total).fetch_sub(
      v % 16, stdx::memory_order_acq_rel);
  narrow[v & 1].fetch_add(v);
  cuda::atomic_ref<unsigned *, cuda::thread_scope_block>(cursor)++;
  wide[blockIdx.x] ^= 1ULL * v * v;

  Best seen = best[blockIdx.x].load(cuda::memory_order_acquire);
  while (seen.score < v && !best[blockIdx.x].compare_exchange_weak(
                               seen, Best{v, Table::rank()})) {
  }
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst,
                            cuda::thread_scope_device);
  __syncthreads();

  out[0] = count + 3u * low;
  out[1] = __float_as_uint(total) + narrow[0] + 3 * narrow[1];
  out[2] = (cursor - out.cells) + (wide[blockIdx.x].load() >> 20);
  out[3] = best[blockIdx.x].load().owner;
}

__device__ stdx::pair<unsigned, int> split(unsigned v) {
  return {v / 10, v % 10};
}

__device__ unsigned weigh(stdx::span<const unsigned> values) {
  unsigned sum = 0;
  for (unsigned value : values.subspan(1))
    sum = sum * 3 + value;
  return sum + values.size();
}

__global__ void library(Table out) {
  static_assert(
      cuda::std::is_same_v<stdx::remove_cvref_t<const int &>, stdx::int32_t>);
  const unsigned v = out.input();

  auto [tens, units] = split(v);
  stdx::pair<unsigned, int> kept;
  kept = stdx::make_pair(tens, units);
  stdx::tuple<unsigned, int, float> row;
  row = stdx::make_tuple(v, 2, 0.5f);
  stdx::tie(tens, units) = split(tens);
  out[0] = kept.first + 3 * tens + 5 * units +
           stdx::get<0>(row) * stdx::get<int>(row) + (kept < split(v + 1));

  stdx::array<unsigned, 4> a = {v, v >> 3, 7, 9}, b;
  b.fill(v % 11);
  stdx::swap(a[1], b[2]);
  out[1] = weigh(a) + 3 * weigh({b.data(), 3}) + (a == b) + 2 * (a == a);

  out[2] = stdx::popcount(v) +
           3 * stdx::countl_zero(static_cast<stdx::uint16_t>(v)) +
           5 * stdx::countr_one(v) + stdx::rotl(v, 7) + stdx::rotr(v, 9) +
           stdx::bit_ceil(v % 1000) + stdx::bit_cast<unsigned>(1.0f * v);

  const stdx::complex<float> z =
      stdx::complex<float>(v % 9, 2) * stdx::complex<float>(3, v % 7);
  const stdx::optional<unsigned> odd =
      v & 1 ? stdx::optional<unsigned>(v) : stdx::nullopt;
  out[3] = static_cast<int>(stdx::norm(z) + z.imag()) +
           odd.value_or(stdx::numeric_limits<unsigned char>::max()) +
           stdx::plus<unsigned>()(v, cuda::ceil_div(v, 7u));
}

int main() {
  run(atomics, dim3(96),
      {"integers", "float and short", "pointer and wide", "struct"});
  run(library, dim3(64),
      {"pair and tuple", "array and span", "bits", "others"});

  cuda::atomic<int> host(3);
  host.fetch_max(8);
  std::printf("host %d\n", host.exchange(1));
}
