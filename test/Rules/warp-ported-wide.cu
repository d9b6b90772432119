// Kernels whose AMD branches do more with the wavefront keep it, beside one that has 32 lanes.
// RUN: rm -rf %t && mkdir -p %t/in && cp %s %S/Inputs/block-sums.h %t/in
// RUN: hipshift translate %t/in -o %t/out  2>&1 | FileCheck %s --check-prefix=LOG
// RUN: grep -v '// *CHECK' %t/out/warp-ported-wide.cu | FileCheck %s
// RUN: cp -a %t/out %t/again && hipshift translate %t/again -i --assume-cuda 
// RUN: same-trees %t/out %t/again
// RUN: sim-build gfx942 %t/wide %t/out/warp-ported-wide.cu -- -w 
// RUN: %t/wide | FileCheck %s --check-prefix=RAN
// RUN: sim-build gfx1100 %t/narrow %t/out/warp-ported-wide.cu -- -w 
// RUN: %t/narrow | FileCheck %s --check-prefix=RAN
// RUN: hipshift translate %t/in -o %t/both --style portable
// RUN: sim-build gfx942 %t/portable %t/both/warp-ported-wide.cu -- -w
// RUN: %t/portable | FileCheck %s --check-prefix=RAN
// RUN: %nvcc -w -arch=sm_80 -ptx %t/both/warp-ported-wide.cu -o /dev/null
// LOG: Nothing needs a person.

#include "block-sums.h"

#ifdef __HIP_PLATFORM_AMD__
using LaneMask = unsigned long long;
#else
using LaneMask = unsigned;
#endif

__device__ int unrolledSum(int v) {
#ifdef __HIP_PLATFORM_AMD__
  if (warpSize > 32)
    v += __shfl_down(v, 32);
// CHECK: v += __shfl_down(v, 32);
#endif
  for (int flip = 16; flip > 1; flip /= 2)
    v += __shfl_xor_sync(0xffffffff, v, flip);
  v += __shfl_down_sync(0xffffffff, v, 1);
  // CHECK: v += hipshift::wave::shfl_down_sync(0xffffffff, v, 1);
  return __shfl_sync(0xffffffff, v, 0);
}

__global__ void byRows() {
  const int sum = unrolledSum(valueOf(threadIdx.y * warpSize + threadIdx.x));
  // CHECK: unrolledSum(valueOf(threadIdx.y * warpSize + threadIdx.x));
  if (threadIdx.x == 5)
    atomicAdd(&total, sum);
}

struct Device {
  int width;
} device;

void describeDevice() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  device.width = properties.warpSize;
  // CHECK: device.width = properties.warpSize;
}

void launchRows() { byRows<<<1, dim3(device.width, Values / device.width)>>>(); }

__global__ void byVotes() {
  const int lane = threadIdx.x % warpSize, v = valueOf(threadIdx.x);
  // CHECK: const int lane = threadIdx.x % warpSize,
  const LaneMask all = __activemask();
  int sum = 0, same = 0, scan = v;
  for (int bit = 0; bit < 7; ++bit) {
    const LaneMask votes = __ballot_sync(0xffffffff, v >> bit & 1);
    sum += __popcll(votes) << bit;
  }
  for (int delta = 1; delta < warpSize; delta *= 2) {
    const int below = __shfl_up_sync(all, scan, delta);
    scan += lane >= delta ? below : 0;
  }
  __syncwarp(all);
  __match_all_sync(all, sum, &same);
  const bool agree = same && __reduce_add_sync(all, v) == sum &&
                     __reduce_max_sync(all, scan) == sum &&
                     __popcll(__match_any_sync(all, lane & 1)) == warpSize / 2 &&
                     __any_sync(all, lane == 0) && !__all_sync(all, lane > 0);
  if (lane == warpSize - 1 && agree)
    atomicAdd(&total, scan);
}

// It calls nothing of the others' that depends on the width.
__global__ void notPorted() {
  int v = valueOf(threadIdx.x);
  for (int offset = 16; offset > 0; offset /= 2)
    v += __shfl_down_sync(0xffffffff, v, offset);
  // CHECK: v += __shfl_down(v, offset, 32);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(&total, v);
}

int main() {
  int lanes = 0;
  cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0);
  // CHECK: hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0);
  describeDevice();
  launchRows();
  report("rows"); // RAN: rows right
  byRows<<<1, dim3(lanes, Values / lanes)>>>();
  report("attribute"); // RAN: attribute right
  byVotes<<<1, Values>>>();
  report("votes"); // RAN: votes right
  notPorted<<<1, Values>>>();
  report("not ported"); // RAN: not ported right
}
