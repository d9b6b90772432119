// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: %amdcc -O2 -S -emit-llvm --cuda-device-only --offload-arch=gfx942 %t/out/cooperative-reduce.cu -o - \
// RUN:   | FileCheck %s --check-prefix=IR

// Reduces over a 16-thread tile with the cooperative groups reduce algorithm.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void tile_totals(const int *in, int *out) {
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  int total = cg::reduce(tile, in[threadIdx.x], cg::plus<int>());
  if (tile.thread_rank() == 0) out[threadIdx.x / 16] = total;
}

// CHECK: #include "hipshift/group_algorithms.h"
// CHECK: namespace cg = hipshift::cooperative_groups;
// CHECK: cg::reduce(tile, in[threadIdx.x], cg::plus<int>());

// IR-COUNT-4: call {{.*}}@llvm.amdgcn.ds.bpermute
// IR-NOT: call {{.*}}@llvm.amdgcn.ds.bpermute
