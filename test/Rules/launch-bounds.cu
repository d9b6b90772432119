// RUN: check-rule %s %t
// RUN: %amdcc --offload-arch=gfx942 --cuda-device-only -S -emit-llvm %t/out/launch-bounds.cu -o - | FileCheck %s --check-prefix=IR
#include <cuda_runtime.h>

// 16 blocks of one wavefront, over four SIMDs.
__global__ void __launch_bounds__(64, 16) constant() {}
// CHECK: void HIPSHIFT_LAUNCH_BOUNDS(64, 16) constant
// IR-DAG: "amdgpu-flat-work-group-size"="1,64"{{.*}} "amdgpu-waves-per-eu"="4"

template <int A, int B> struct Tile { static constexpr int Threads = A * B; };
template <int N> __global__ void __launch_bounds__(Tile<N, 16>::Threads, 3) dependent() {}
// CHECK: HIPSHIFT_LAUNCH_BOUNDS((Tile<N, 16>::Threads), 3) dependent
// IR-DAG: "amdgpu-flat-work-group-size"="1,512"{{.*}} "amdgpu-waves-per-eu"="6"
template __global__ void dependent<32>();

__global__ void __launch_bounds__(128, 1, 2) clustered() {}
// CHECK: HIPSHIFT_LAUNCH_BOUNDS(128, 1, 2) clustered

__global__ void __launch_bounds__(256) one() {}
// CHECK: __launch_bounds__(256) one
__global__ void __launch_bounds__(256, 1) always() {}
// CHECK: __launch_bounds__(256, 1) always
