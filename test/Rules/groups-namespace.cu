// RUN: check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/groups-namespace.cu -o /dev/null

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
// CHECK: #include "hipshift/groups.h"
// CHECK: #include <hip/hip_cooperative_groups.h>
// CHECK-NEXT: #include "hipshift/group_algorithms.h"
// CHECK-NOT: #include

namespace cg = cooperative_groups;
// CHECK: namespace cg = hipshift::cooperative_groups;

#define BLOCK ::cooperative_groups::this_thread_block()
// CHECK: #define BLOCK ::hipshift::cooperative_groups::this_thread_block()

template <unsigned N> __device__ int total(cg::thread_block_tile<N> tile, int v) {
  return cg::reduce(tile, v, cg::plus<int>());
  // CHECK: return cg::reduce(tile, v, cg::plus<int>());
}

__global__ void imported(int *p) {
  using namespace cooperative_groups;
  // CHECK: using namespace hipshift::cooperative_groups;
  thread_block_tile<8> tile = tiled_partition<8>(BLOCK);
  *p = total(tile, *p) + inclusive_scan(coalesced_threads(), *p);
  this_grid().sync();
}

namespace own {
namespace cooperative_groups {
// CHECK: {{^}}namespace cooperative_groups {
int count;
} // namespace cooperative_groups
int inside() { return cooperative_groups::count; }
// CHECK: { return cooperative_groups::count; }
} // namespace own
int outside() { return own::cooperative_groups::count; }
// CHECK: { return own::cooperative_groups::count; }
