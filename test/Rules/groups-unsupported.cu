// RUN: check-rule %s %t

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

namespace own {
__device__ int this_cluster() { return 0; }
} // namespace own

__global__ void clustered(int *p) {
  *p = own::this_cluster();
  cg::cluster_group cluster = cg::this_cluster();
  // DIAG: :[[@LINE-1]]:7: error: 'cluster_group' needs thread block clusters, {{.*}} [groups-unsupported]
  cg::this_cluster().sync();
  *p = cg::details::laneid();
  // DIAG: :[[@LINE-1]]:12: error: 'details' is private
}
