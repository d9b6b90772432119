// RUN: check-rule %s %t

#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/chrono>
#include <cuda/std/semaphore>

namespace stdx = cuda::std;

__global__ void staged(int *p, stdx::binary_semaphore *turn) {
  // DIAG: :[[@LINE-1]]:38: error: ROCm has no counterpart of 'cuda::std::binary_semaphore'; use cuda::atomic
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  // DIAG: :[[@LINE-1]]:20: error: ROCm has no counterpart of 'cuda::barrier'; copy with {{.*}} [libcudacxx-unsupported]
  auto pipe = cuda::make_pipeline();
  cuda::memcpy_async(p, p + 1, sizeof(int), pipe);
  auto now = stdx::chrono::system_clock::now();
  // DIAG: :[[@LINE-1]]:20: warning: 'cuda::std::chrono' becomes the standard library's
  *p = cuda::std::numeric_limits<__half>::max();
  // DIAG: :[[@LINE-1]]:19: error: ROCm has no 'cuda::std::numeric_limits' for 16-bit floats
}

void host(int *p) { cuda::std::fill(p, p + 1, 0); }
