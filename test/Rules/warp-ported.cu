// Branches for AMD that only spell the width are narrowed with their kernels.
// RUN: rm -rf %t && mkdir -p %t/in && cp %s %S/Inputs/block-sums.h %t/in
// RUN: hipshift translate %t/in -o %t/out  2>&1 | FileCheck %s --check-prefix=LOG
// RUN: grep -v '// *CHECK' %t/out/warp-ported.cu | FileCheck %s
// RUN: cp -a %t/out %t/again && hipshift translate %t/again -i --assume-cuda 
// RUN: same-trees %t/out %t/again
// RUN: sim-build gfx942 %t/wide %t/out/warp-ported.cu -- -w 
// RUN: %t/wide | FileCheck %s --check-prefix=RAN
// RUN: sim-build gfx1100 %t/narrow %t/out/warp-ported.cu -- -w 
// RUN: %t/narrow | FileCheck %s --check-prefix=RAN
// RUN: hipshift translate %t/in -o %t/both --style portable
// RUN: sim-build gfx942 %t/portable %t/both/warp-ported.cu -- -w
// RUN: %t/portable | FileCheck %s --check-prefix=RAN
// RUN: %nvcc -w -ptx %t/both/warp-ported.cu -o /dev/null
// LOG: Nothing needs a person.

#include "block-sums.h"

#ifdef USE_ROCM
#define WARP_SIZE 64
// CHECK: #define WARP_SIZE 32
#define FULL_MASK 0xffffffffffffffffULL
// CHECK: #define FULL_MASK 0xffffffffULL
#define EXCHANGE(v, flip) __shfl_xor(v, flip)
// CHECK: #define EXCHANGE(v, flip) __shfl_xor(v, flip, 32)
#define VOTE(p) __ballot(p)
// CHECK: #define VOTE(p) hipshift::ballot(p)
#define __shfl_up_sync(mask, ...) __shfl_up(__VA_ARGS__)
// CHECK: #define __shfl_up_sync(mask, ...) __shfl_up(__VA_ARGS__)
#define __any_sync(mask, p) __any(p)
// CHECK: #define __any_sync(mask, p) __any(p)
#define __syncwarp() __builtin_amdgcn_wave_barrier()
constexpr int Lanes = __AMDGCN_WAVEFRONT_SIZE;
// CHECK: constexpr int Lanes = 32;
constexpr int Tile = 64;
// CHECK: constexpr int Tile = 64;
#else
#define WARP_SIZE 32
#define FULL_MASK 0xffffffffu
#define EXCHANGE(v, flip) __shfl_xor_sync(FULL_MASK, v, flip)
#define VOTE(p) __ballot_sync(FULL_MASK, p)
constexpr int Lanes = 32;
constexpr int Tile = 32;
#endif

template <class T> __device__ T warpSum(T v) {
  for (int offset = WARP_SIZE / 2; offset > 0; offset /= 2)
    v += __shfl_down_sync(FULL_MASK, v, offset);
  return v;
}

__global__ void byMacro() {
  const int sum = warpSum(valueOf(threadIdx.x));
  if (threadIdx.x % WARP_SIZE == 0)
    atomicAdd(&total, sum);
}

// This was wrong on AMD: it shares a helper, and assumes 32 lanes.
__global__ void byLiteral() {
  const int sum = warpSum(valueOf(threadIdx.x));
  if ((threadIdx.x & 31) == 0)
    atomicAdd(&total, sum);
}

struct Butterfly {
  static constexpr int Half = Lanes / 2;
  __device__ int operator()(int v) const {
    for (int flip = Half; flip > 0; flip /= 2)
      v += EXCHANGE(v, flip);
    return v;
  }
};

__global__ void byRows() {
  const int sum = Butterfly()(valueOf(threadIdx.y * blockDim.x + threadIdx.x));
  if (threadIdx.x == 0)
    atomicAdd(&total, sum);
}

__global__ void byShim() {
  const int lane = threadIdx.x % warpSize;
  int v = valueOf(threadIdx.x);
  for (int delta = 1; delta < warpSize; delta *= 2) {
    const int below = __shfl_up_sync(0xffffffff, v, delta);
    // CHECK: const int below = __shfl_up(v, delta, 32);
    v += lane >= delta ? below : 0;
  }
  __syncwarp();
  // CHECK: {{^}}  __syncwarp();
  const bool isFirstWarp = __any_sync(0xffffffff, threadIdx.x == 0);
  // CHECK: hipshift::any_sync(0xffffffff, threadIdx.x == 0);
  if (lane == warpSize - 1 && isFirstWarp == (threadIdx.x < warpSize))
    atomicAdd(&total, v);
}

__global__ void byVotes() {
  for (int bit = 0; bit < 7; ++bit) {
    const unsigned votes = VOTE(valueOf(threadIdx.x) >> bit & 1);
    if (threadIdx.x % 32 == 0)
      atomicAdd(&total, __popc(votes) << bit);
  }
}

// It has no warp operation, so its tuning stays.
__global__ void byTiles() {
  for (int i = threadIdx.x; i < Values; i += Tile)
    atomicAdd(&total, valueOf(i));
}

void launchTiles() { byTiles<<<1, Tile>>>(); }

struct Green { static constexpr int lanes = 32; };
struct Red { static constexpr int lanes = 64; };
// CHECK: struct Red { static constexpr int lanes = 32; };
#ifdef USE_ROCM
using Arch = Red;
constexpr bool IsRed = true;
#define LOG_WARP 6
// CHECK: #define LOG_WARP 5
#else
using Arch = Green;
constexpr bool IsRed = false;
#define LOG_WARP 5
#endif
constexpr int Chosen = IsRed ? 64 : 32;
// CHECK: constexpr int Chosen = IsRed ? 32 : 32;
#define POWER (1 << LOG_WARP)

__global__ void byTraits() {
  int v = valueOf(threadIdx.x);
  for (int offset = Arch::lanes / 2; offset > 0; offset /= 2)
    v += __shfl_down_sync(~0u, v, offset);
  if (threadIdx.x % Arch::lanes == 0)
    atomicAdd(&total, v);
}

__global__ void byFlag() {
  int v = valueOf(threadIdx.x);
  for (int offset = Chosen / 2; offset > 0; offset /= 2)
    v += __shfl_down_sync(~0u, v, offset);
  if (threadIdx.x % Chosen == 0)
    atomicAdd(&total, v);
}

__global__ void byLogarithm() {
  int v = valueOf(threadIdx.x);
  for (int offset = POWER / 2; offset > 0; offset /= 2)
    v += __shfl_down_sync(~0u, v, offset);
  if (threadIdx.x % POWER == 0)
    atomicAdd(&total, v);
}

int main() {
  byTraits<<<1, Values>>>();
  report("traits"); // RAN: traits right
  byFlag<<<1, Values>>>();
  report("flag"); // RAN: flag right
  byLogarithm<<<1, Values>>>();
  report("logarithm"); // RAN: logarithm right
  byMacro<<<1, Values>>>();
  report("macro"); // RAN: macro right
  byLiteral<<<1, Values>>>();
  report("literal"); // RAN: literal right
  byRows<<<1, dim3(Lanes, Values / Lanes)>>>();
  report("rows"); // RAN: rows right
  byShim<<<1, Values>>>();
  report("shim"); // RAN: shim right
  byVotes<<<1, Values>>>();
  report("votes"); // RAN: votes right
  launchTiles();
  report("tiles"); // RAN: tiles right
}
