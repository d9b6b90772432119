// RUN: rm -rf %t && mkdir -p %t/in && cp %s %S/Inputs/block-sums.h %t/in
// RUN: hipshift translate %t/in -o %t/out -I %S/Inputs/torch 2>&1 | FileCheck %s --check-prefix=LOG
// RUN: grep -v '// *CHECK' %t/out/warp-torch.cu | FileCheck %s
// RUN: cp -a %t/out %t/again && hipshift translate %t/again -i --assume-cuda -I %S/Inputs/torch
// RUN: same-trees %t/out %t/again
// RUN: sim-build gfx942 %t/wide %t/out/warp-torch.cu -- -w -I%S/Inputs/torch
// RUN: %t/wide | FileCheck %s --check-prefix=RAN
// RUN: sim-build gfx1100 %t/narrow %t/out/warp-torch.cu -- -w -I%S/Inputs/torch
// RUN: %t/narrow | FileCheck %s --check-prefix=RAN
// LOG: Nothing needs a person.

#include "block-sums.h"
#include <ATen/cuda/DeviceUtils.cuh>

#define EXCHANGE WARP_SHFL_XOR

template <int Literal> __global__ void butterfly() {
  int v = valueOf(threadIdx.x);
  for (int offset = C10_WARP_SIZE / 2; offset > 0; offset /= 2)
    v += WARP_SHFL_XOR(v, offset);
  // CHECK: for (int offset = hipshift::warp_size / 2;
  // CHECK-NEXT: v += WARP_SHFL_XOR(v, offset, 32);
  v = EXCHANGE(v, 1);
  // CHECK: v = EXCHANGE(v, 1, 32);
  if (threadIdx.x % (Literal ? Literal : warpSize) == 0)
    atomicAdd(&total, WARP_SHFL(v, 0, 1));
  // CHECK: WARP_SHFL(v, 0, 1));
}

__global__ void rows() {
  const int v = valueOf(threadIdx.y * blockDim.x + threadIdx.x);
  for (int bit = 0; bit < 7; ++bit) {
    const unsigned votes = WARP_BALLOT(v >> bit & 1);
    // CHECK: votes = hipshift::ballot_sync(0xffffffff, v >> bit & 1);
    if (threadIdx.x == 0)
      atomicAdd(&total, __popc(votes) << bit);
  }
}

void launchRows() {
  const int lanes = at::cuda::warp_size();
  // CHECK: const int lanes = hipshift::warp_size;
  rows<<<1, dim3(lanes, Values / lanes)>>>();
}

// PyTorch's own reduction cannot be narrowed.
__global__ void reduced() {
  using namespace at::native::cuda_utils;
  const int sum = WarpReduceSum(valueOf(threadIdx.x));
  const int first = WARP_SHFL(sum, 0);
  // CHECK: const int first = WARP_SHFL(sum, 0);
  if (threadIdx.x % C10_WARP_SIZE == 1)
    atomicAdd(&total, first);
}

int main() {
  butterfly<0><<<1, Values>>>();
  report("warpSize"); // RAN: warpSize right
  butterfly<32><<<1, Values>>>();
  report("literal"); // RAN: literal right
  launchRows();
  report("rows"); // RAN: rows right
  reduced<<<1, Values>>>();
  report("reduced"); // RAN: reduced right
}
