// RUN: check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/libcudacxx-name.cu -o /dev/null

// CHECK: #include "hipshift/cuda_atomic.h"
// CHECK-NEXT: #include "hipshift/cuda_std.h"
// CHECK-NOT: #include
#include <cuda/atomic>
#include <cuda/annotated_ptr>
#include <cuda/std/atomic>
#include <cuda/std/limits>
#include <cuda/std/utility>

namespace stdx = ::cuda::std;
// CHECK: namespace stdx = ::hipshift::cuda::std;

__global__ void library(cuda::atomic<float, cuda::thread_scope_block> *sum) {
  // CHECK: library(hipshift::cuda::atomic<float, hipshift::cuda::thread_scope_block> *sum)
  stdx::pair<int, float> p{1, cuda::std::numeric_limits<float>::max()};
  // CHECK: stdx::pair<int, float> p{1, hipshift::cuda::std::numeric_limits<float>::max()};
  sum->fetch_add(p.second, stdx::memory_order_relaxed);
}

int poll(volatile cuda::std::atomic<int> *flag) {
  *flag = 1;
  return flag->load() + ++*flag;
}

namespace own {
namespace cuda {
int ceil_div(int a, int b);
int stream();
} // namespace cuda
int inside() { return cuda::ceil_div(1, 2) + cuda::stream(); }
// CHECK: { return cuda::ceil_div(1, 2) + cuda::stream(); }
} // namespace own
int outside() { return own::cuda::ceil_div(1, 2); }
// CHECK: { return own::cuda::ceil_div(1, 2); }

#define REFERENCE atomic_ref
__device__ int through_macro(int &n) { return cuda::REFERENCE<int>(n).load(); }
// CHECK: return hipshift::cuda::REFERENCE<int>(n).load();
