// RUN: check-rule %s %t

// CHECK: #include <thrust/system/hip/error.h>
// CHECK-NEXT: #include <thrust/system/hip/execution_policy.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/cuda/execution_policy.h>

namespace mine::cuda { int parts; }

auto &category = thrust::cuda_category();

void f(cudaStream_t s) {
  using namespace thrust;
  // CHECK: thrust::hip::par.on(s);
  // CHECK-NEXT: thrust::hip::par_nosync.on(s);
  // CHECK-NEXT: thrust::system::hip::par.on(s);
  // CHECK-NEXT: ++mine::cuda::parts;
  cuda::par.on(s);
  thrust::cuda::par_nosync.on(s);
  thrust::system::cuda::par.on(s);
  ++mine::cuda::parts;
}
