// Corners of the warp intrinsics: operand types, lane operands out of range,
// scattered masks, a last warp that is not full, and the host's warp size.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "table.cuh"

#define EVERY_LANE 0xffffffff
#define SHUFFLE(...) __shfl_down_sync(__VA_ARGS__)
#define SHUFFLE_BY(kind, v, n) __shfl_##kind##_sync(EVERY_LANE, v, n)

template <class T> __device__ unsigned bits(T value) {
  unsigned words[2] = {};
  memcpy(words, &value, sizeof(T));
  return words[0] * 31 + words[1] + sizeof(T);
}

template <class T> __device__ T from(unsigned word) {
  T value;
  memcpy(static_cast<void *>(&value), &word, sizeof(T));
  return value;
}

template <class T> __device__ unsigned rotate(T value) {
  return bits(__shfl_xor_sync(EVERY_LANE, value, 21));
}

__global__ void types(Table out) {
  const unsigned v = out.input();
  out[0] = bits(__shfl_up_sync(EVERY_LANE, from<__half>(v), 3)) +
           rotate(from<__half2>(v));
  out[1] = bits(__shfl_down_sync(EVERY_LANE, from<__nv_bfloat16>(v), 3)) +
           rotate(from<__nv_bfloat162>(v));
  out[2] = rotate(static_cast<signed char>(v)) ^
           rotate(static_cast<unsigned short>(v)) * 3 ^
           rotate((v & 1) != 0) * 5;
  out[3] = rotate(-1L * v * v) + rotate(1ULL * v * v) * 3 + rotate(v / 7.0) * 5;

  int only_first;
  if (Table::rank() % 32 == 0)
    only_first = v;
  out[4] = __shfl_sync(EVERY_LANE, only_first, 0);
}

__global__ void operands(Table out) {
  const unsigned v = out.input();
  out[0] = __shfl_sync(~0u, v, -1) + 3 * __shfl_sync(~0u, v, 37) +
           5 * __shfl_sync(-1, v, v);
  out[1] = __shfl_down_sync(~0u, v, 33) + 3 * __shfl_down_sync(~0u, v, 32);
  out[2] = __shfl_up_sync(~0u, v, 34) + 3 * __shfl_up_sync(~0u, v, -1);
  out[3] = __shfl_xor_sync(~0u, v, 32) + 3 * __shfl_xor_sync(~0u, v, -1) +
           5 * __shfl_xor_sync(~0u, v, 41, 8);

  const unsigned mask = __activemask();
  const int width = 1 << __shfl_sync(mask, v, 0) % 6;
  out[4] = __shfl_down_sync(mask, v, v % 70) +
           3 * __shfl_down_sync(mask, v, v % 40, width);
  out[5] = __shfl_up_sync(mask, v, v % 70) +
           3 * __shfl_up_sync(mask, v, v % 40, width);
  out[6] = __shfl_xor_sync(mask, v, v % 70) +
           3 * __shfl_xor_sync(mask, v, v % 40, width);
  out[7] = SHUFFLE(EVERY_LANE, v, 9) + 3 * SHUFFLE(EVERY_LANE, v, 1, 4) +
           5 * SHUFFLE_BY(up, v, 17);

  int calls = 0;
  const unsigned moved = __shfl_down_sync((++calls, EVERY_LANE), v, 20);
  out[8] = moved + calls;
}

__global__ void scattered(Table out) {
  const unsigned v = out.input();
  const unsigned present = __ballot_sync(EVERY_LANE, 1);
  const unsigned peers = __match_any_sync(present, v % 3);
  out[0] = present ^ peers * 3;
  out[1] = __reduce_add_sync(peers, v) +
           3 * __reduce_min_sync(peers, static_cast<int>(v)) +
           5 * __reduce_max_sync(present, v);
  out[2] = __ballot_sync(peers, v & 8) + __uni_sync(peers, v % 29) +
           2 * __all_sync(peers, v % 11) + 4 * __any_sync(peers, v % 13 == 0);

  int same = 0;
  const unsigned matched =
      __match_all_sync(peers, v % 3 == 0 ? 0.5 : 1.0 * (v >> 8 & 1), &same);
  out[3] = matched + same;
  out[4] = __match_any_sync(present,
                            __uint_as_float(0x7fc00000u | (v & 0x80000001u)));
  out[5] = __reduce_xor_sync(1u << Table::rank() % warpSize, v);
}

struct Shape {
  int warpSize = 7;
};

int main() {
  run(types, dim3(8, 4, 3), {"half", "bfloat16", "narrow", "wide", "unset"});
  run(operands, dim3(24, 4),
      {"index", "down", "up", "xor", "varying down", "varying up",
       "varying xor", "macros", "side effect"});
  run(scattered, dim3(7, 5, 3),
      {"present", "reduce", "votes", "match all", "match nan", "alone"});

  cudaDeviceProp properties[1];
  CHECK(cudaGetDeviceProperties(properties, 0));
  std::printf("warp size %d %d %d", properties->warpSize,
              properties[0].warpSize, Shape().warpSize);
  for (cudaDeviceAttr attribute :
       {cudaDevAttrWarpSize, cudaDevAttrMaxThreadsPerBlock}) {
    int value = 0;
    CHECK(cudaDeviceGetAttribute(&value, attribute, 0));
    std::printf(" %d", value);
  }
  std::printf("\n");
}
