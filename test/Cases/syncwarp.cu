// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// RUN: %amdcc -O2 -S -emit-llvm --cuda-device-only --offload-arch=gfx942 %t/out/syncwarp.cu -o - \
// RUN:   | FileCheck %s --check-prefix=IR

// Exchanges values through shared memory within a warp, ordered only by a warp barrier.
#include <cuda_runtime.h>

__global__ void swap_neighbours(int *v) {
  __shared__ int slot[128];
  slot[threadIdx.x] = v[threadIdx.x];
  __syncwarp();
  v[threadIdx.x] = slot[threadIdx.x ^ 1];
}

void run(int *v) { swap_neighbours<<<1, 128>>>(v); }

// CHECK: hipshift::syncwarp();

// IR: fence syncscope("wavefront") release
// IR-NEXT: call void @llvm.amdgcn.wave.barrier()
// IR-NEXT: fence syncscope("wavefront") acquire
