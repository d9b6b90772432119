// RUN: check-rule %s %t
// RUN: hipshift translate %s --arch gfx1100 2>&1 >/dev/null | FileCheck %s --check-prefix=NARROW --implicit-check-not=warning:
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>

using Barrier = cuda::barrier<cuda::thread_scope_block>;
constexpr int Warp = 32, ProducerWarps = 4;

__device__ void wait_at(int id) { asm volatile("bar.sync %0, 256;" ::"r"(id)); }
#define ARRIVE_AT(id) asm volatile("bar.arrive %0, 256;" ::"r"(id))

template <int Role> __global__ void narrow() {
  if (threadIdx.x < Role) ARRIVE_AT(1);
  // DIAG: :[[@LINE+1]]:8: warning: this wait hangs on AMD {{.*}} multiple of 64 threads [warp-roles]
  else wait_at(1);
}
template <int Role> __global__ void wide() {
  if (threadIdx.x < Role) ARRIVE_AT(1);
  else wait_at(1);
}
void launch() {
  narrow<128><<<1, 256>>>(), narrow<32><<<1, 256>>>();
  wide<128><<<1, 256>>>(), wide<2 * Warp><<<1, 256>>>();
}

__global__ void product(Barrier &full, Barrier &empty) {
  if (threadIdx.x >= ProducerWarps * Warp) {
    full.arrive_and_wait();
    (void)empty.arrive();
  } else if (threadIdx.x == 0) {
    empty.wait_parity(1);
  }
}

struct Worker {
  bool consumes;
  __device__ void run() {
    // DIAG: :[[@LINE+1]]:19: warning: this wait hangs
    if (consumes) wait_at(1);
    if (!consumes) ARRIVE_AT(1);
  }
};

__global__ void apart() {
  if (threadIdx.x / 32 == 0) asm volatile("bar.sync 1, 32;");
  else asm volatile("bar.sync 2, 96;");
}

__global__ void lanes(unsigned bar) {
  // NARROW: :[[@LINE+3]]:5: warning: this wait hangs {{.*}} multiple of 32 threads
  // DIAG: :[[@LINE+2]]:5: warning: this wait hangs
  if (threadIdx.x != 0)
    asm volatile("{ .reg .pred p; W: mbarrier.test_wait.parity.shared.b64 p, [%0], 0;\n"
                 "@!p bra W; }" ::"r"(bar));
  asm volatile("{ .reg .b64 s; mbarrier.arrive.shared.b64 s, [%0]; }" ::"r"(bar));
}

__global__ void stages() {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cooperative_groups::this_thread_block();
  const auto role = block.thread_index().y == 0 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipe = cuda::make_pipeline(block, &state, role);
  if (role == cuda::pipeline_role::consumer) {
    // DIAG: :[[@LINE+1]]:10: warning: this wait hangs
    pipe.consumer_wait();
    return;
  }
  pipe.producer_acquire();
  pipe.producer_commit();
}

__global__ void ownStages() {
  auto pipe = cuda::make_pipeline();
  if (threadIdx.x < 4) pipe.consumer_wait();
  pipe.producer_commit();
}

__global__ void turns() {
  const int warp = threadIdx.x / 32;
  // DIAG: :[[@LINE+1]]:3: warning: this wait hangs
  wait_at(warp);
  ARRIVE_AT(warp + 1);
}

__global__ void unevenLoop(Barrier &bar, int n) {
  // NARROW: :[[@LINE+2]]:{{.*}} warning: this wait hangs
  // DIAG: :[[@LINE+1]]:{{.*}} warning: this wait hangs
  for (int i = threadIdx.x; i < n; i += blockDim.x) bar.arrive_and_wait();
  bar.arrive_and_drop();
}

__global__ void mixed() {
  if (threadIdx.x < 128) ARRIVE_AT(0);
  // NARROW: :[[@LINE+2]]:8: warning: on AMD, this barrier does not meet
  // DIAG: :[[@LINE+1]]:8: warning: on AMD, this barrier does not meet the one of the same number
  else __syncthreads();
}

// CHECK-LABEL: void leaves(
// CHECK-NEXT: { HIPSHIFT_RECONVERGE;
__global__ void leaves(Barrier &bar) {
  if (threadIdx.x % 3) {
    bar.arrive_and_drop();
    return;
  }
  bar.arrive_and_wait();
}

// CHECK-LABEL: void elected(
// CHECK-NOT: HIPSHIFT_RECONVERGE
__global__ void elected(Barrier &bar) {
  if (threadIdx.x == 0) (void)bar.arrive(blockDim.x);
  bar.wait_parity(0);
}
