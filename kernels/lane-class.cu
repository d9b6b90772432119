// Warp code behind classes, macros, lambdas and function pointers, in a 3-D block of 105 threads.
#include <cstdint>
#include <cstdio>
#include <vector>

#define WARP_OP(op, ...) __##op##_sync(live, __VA_ARGS__)
#define SHUFFLE __shfl_sync
#define LANES warpSize

namespace simt {
enum : unsigned { Everyone = ~0u };

class Warp {
public:
  __device__ Warp() : rank_((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) {
    const unsigned left = blockDim.x * blockDim.y * blockDim.z - (rank_ & ~(LANES - 1));
    live = left >= 32 ? unsigned(Everyone) : (1u << left) - 1;
  }
  __device__ unsigned rank() const { return rank_; }
  __device__ int lane() const { return rank_ & (LANES - 1); }
  __device__ int size() const { return __popc(live); }
  __device__ auto votes(bool p) const { return WARP_OP(ballot, p); }
  template <typename T> __device__ T from(T v, int source) const { return SHUFFLE(live, v, source); }
  template <typename T, typename Op> __device__ T scan(T v, Op op) const {
    for (int d = 1; d < LANES; d <<= 1) {
      const T other = WARP_OP(shfl_up, v, d);
      v = lane() >= d ? op(other, v) : v;
    }
    return v;
  }
  template <typename T> __device__ T moveWords(T v, int source) const {
    uint32_t words[sizeof(T) / 4];
    memcpy(words, &v, sizeof v);
    for (auto &word : words)
      word = from(word, source);
    memcpy(&v, words, sizeof v);
    return v;
  }
  unsigned live;

private:
  unsigned rank_;
};
} // namespace simt

struct Particle {
  double mass;
  int id, cell;
};

__device__ unsigned lowest(unsigned peers) { return __ffs(peers) - 1; }
__device__ unsigned highest(unsigned peers) { return 31 - __clz(peers); }

__global__ void exercise(uint64_t *out) {
  const simt::Warp warp;
  const unsigned r = warp.rank(), key = (r * 2654435761u) >> 29;
  uint64_t *mine = out + r * 12;

  *mine++ = warp.votes(key & 1);
  *mine++ = ~warp.votes(key > 2);
  *mine++ = sizeof(warp.votes(true)) + warp.size() * 16;
  *mine++ = warp.scan<long long>(r * 1000000007LL, [](auto a, auto b) { return a + b; });
  *mine++ = warp.scan<short>(key, [](short a, short b) { return a > b ? a : b; });
  *mine++ = warp.moveWords(Particle{r * 0.5, int(r), int(key)}, (warp.lane() + 3) % warp.size()).id;

  const unsigned peers = __match_any_sync(warp.live, key);
  unsigned (*const pick)(unsigned) = key & 1 ? lowest : highest;
  *mine++ = __shfl_sync(peers, r, pick(peers));
  *mine++ = __reduce_add_sync(peers, r) + (uint64_t(__reduce_xor_sync(peers, r)) << 32);

  int same;
  *mine++ = __match_all_sync(peers, float(key), &same) + (uint64_t(same != 0) << 40);
  *mine++ = __popc(peers) - __popc(warp.live ^ peers) < 0;

  // Peel off one key at a time; lanes leave the loop at different turns.
  unsigned waiting = warp.live, turns = 0;
  while (true) {
    const bool chosen = key == __shfl_sync(waiting, key, __ffs(waiting) - 1);
    waiting = __ballot_sync(waiting, !chosen);
    if (chosen)
      break;
    ++turns;
  }
  *mine++ = turns;
  __syncwarp(warp.live);
  *mine++ = __all_sync(warp.live, r < 50) * 2 + __any_sync(warp.live, r == 70) + __brev(peers) * 4ull;
}

int main() {
  const dim3 block{7, 5, 3};
  std::vector<uint64_t> got(105 * 12);
  uint64_t *out;
  cudaMalloc(&out, got.size() * 8);
  exercise<<<1, block>>>(out);
  cudaMemcpy(got.data(), out, got.size() * 8, cudaMemcpyDefault);
  for (int column = 0; column < 12; ++column) {
    uint64_t hash = 0;
    for (int r = 0; r < 105; ++r)
      hash = hash * 1099511628211ull + got[r * 12 + column];
    printf("column %d: %016llx\n", column, (unsigned long long)hash);
  }
}
