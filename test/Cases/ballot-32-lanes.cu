// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: %amdcc -O2 -S -emit-llvm --cuda-device-only --offload-arch=gfx942 %t/out/ballot-32-lanes.cu -o - \
// RUN:   | FileCheck %s --check-prefix=IR

// Packs one flag per thread into 32-bit words and ranks each thread among the set flags of its group.
#include <cuda_runtime.h>

__global__ void pack_positive(const int *in, unsigned *words, int *rank) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int lane = threadIdx.x & 31;
  unsigned votes = __ballot_sync(0xffffffffu, in[t] > 0);
  rank[t] = __popc(votes & ((1u << lane) - 1));
  if (lane == 0) words[t / 32] = votes;
}

// CHECK: unsigned votes = hipshift::ballot_sync(0xffffffffu, in[t] > 0);

// IR: [[WAVE:%.+]] = {{.*}}call i64 @llvm.amdgcn.ballot.i64
// IR: [[HALF:%.+]] = lshr i64 [[WAVE]], %
// IR: trunc {{.*}}i64 [[HALF]] to i32
