// RUN: check-rule %s %t

#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/chrono>
#include <cuda/std/semaphore>

namespace stdx = cuda::std;

__global__ void staged(int *p, stdx::binary_semaphore *turn) {
  // DIAG: :[[@LINE-1]]:38: error: ROCm has no counterpart of 'cuda::std::binary_semaphore'; use cuda::atomic
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  cuda::device::experimental::cp_async_bulk_global_to_shared(p, p + 4, 16, ready);
  // DIAG: :[[@LINE-1]]:9: error: {{.*}} no tensor memory accelerator, {{.*}} [libcudacxx-unsupported]
  nvcuda::experimental::pipeline old;
  // DIAG: :[[@LINE-1]]:11: error: ROCm has no 'nvcuda::experimental'
  auto now = stdx::chrono::system_clock::now();
  // DIAG: :[[@LINE-1]]:20: warning: 'cuda::std::chrono' becomes the standard library's
  *p = cuda::std::numeric_limits<__half>::max();
  // DIAG: :[[@LINE-1]]:19: error: ROCm has no 'cuda::std::numeric_limits' for 16-bit floats
}

void host(int *p) { cuda::std::fill(p, p + 1, 0); }
