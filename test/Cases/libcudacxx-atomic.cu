// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: %amdcc -O2 -S -emit-llvm --cuda-device-only --offload-arch=gfx942 %t/out/libcudacxx-atomic.cu -o - \
// RUN:   | FileCheck %s --check-prefix=IR

// Increments a counter through a device-scoped atomic reference from the CUDA C++ library.
#include <cuda/atomic>
#include <cuda_runtime.h>

__global__ void take_tickets(int *counter, int *tickets) {
  cuda::atomic_ref<int, cuda::thread_scope_device> next(*counter);
  tickets[threadIdx.x] = next.fetch_add(1, cuda::memory_order_relaxed);
}

void run(int *counter, int *tickets) { take_tickets<<<1, 64>>>(counter, tickets); }

// CHECK: #include "hipshift/cuda_atomic.h"
// CHECK: hipshift::cuda::atomic_ref<int, hipshift::cuda::thread_scope_device> next(*counter);

// IR: atomicrmw add {{.*}} syncscope("agent{{(-one-as)?}}") monotonic
