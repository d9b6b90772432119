// RUN: check-rule %s %t
#include <cuda_runtime.h>

void one(cudaLaunchAttribute *a, int blocks) {
  a->id = cudaLaunchAttributeClusterDimension;
  a->val.clusterDim = {1, 1, 1};
  a->val.clusterDim.x = a->val.clusterDim.y = 1;
  a->val.preferredClusterDim.x = 4;
  // The error below stands for this one too.
  a->val.clusterDim.x = blocks;
}

void several(cudaLaunchAttribute *a) {
  a->val.clusterDim = {1, 2, 1};
  // DIAG: :[[@LINE-1]]:10: error: AMD GPUs have no thread block clusters, {{.*}} [launch-cluster]
}
