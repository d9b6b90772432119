// Each library's rules see through aliases, using-declarations and macros.
// RUN: check-rule %s %t

#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/semaphore>
#include <thrust/execution_policy.h>

// CHECK: #define GROUPS hipshift::cooperative_groups
// CHECK-NEXT: #define LIBCU hipshift::cuda
// CHECK-NEXT: #define DEVICE_NAME cuda{{$}}
#define GROUPS cooperative_groups
#define LIBCU cuda
#define DEVICE_NAME cuda

namespace gpu {
namespace groups = GROUPS;
namespace parallel = thrust;
namespace libcu = LIBCU;
} // namespace gpu
namespace cg = gpu::groups;

// CHECK: auto policy = gpu::parallel::hip::par;
auto policy = gpu::parallel::cuda::par;

__global__ void k() {
  // DIAG: :[[@LINE+1]]:{{.*}} error: 'this_cluster' needs thread block clusters
  cg::this_cluster().sync();
  // DIAG: :[[@LINE+1]]:{{.*}} error: ROCm has no counterpart of 'cuda::binary_semaphore'
  __shared__ gpu::libcu::binary_semaphore<LIBCU::thread_scope_block> ready;
}
