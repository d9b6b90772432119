// Clang 22 assumes that an atomic is on the GPU's own memory, and then picks instructions that PCIe
// does not carry. The support headers' atomics must not let it.
//
// RUN: cached-compile clang++-22 -x hip -std=c++17 -O2 --rocm-path=%{sdk}/rocm -I%{sdk}/rocm7-headers/include \
// RUN:   -I%{root}/lib/Headers --offload-arch=gfx90a --cuda-device-only -nogpulib -S %s -o %t.s
// RUN: FileCheck %s --input-file %t.s --implicit-check-not=_atomic_or --implicit-check-not=_atomic_inc

#include <hip/hip_runtime.h>

#include "hipshift/atomic.h"
#include "hipshift/cuda_atomic.h"
#include "hipshift/ptx_atomic.h"

// CHECK-LABEL: {{^}}library:
// CHECK: _atomic_cmpswap
extern "C" __global__ void library(unsigned *flags) {
  hipshift::cuda::atomic_ref<unsigned, hipshift::cuda::thread_scope_system>(flags[threadIdx.x]).fetch_or(1);
}

// CHECK-LABEL: {{^}}assembly:
// CHECK: _atomic_cmpswap
extern "C" __global__ void assembly(unsigned *flags) {
  hipshift::ptx::atom_or<unsigned, hipshift::ptx::sys>(flags + threadIdx.x, 1u);
}

// CHECK-LABEL: {{^}}intrinsic:
// CHECK: _atomic_cmpswap
extern "C" __global__ void intrinsic(unsigned *count) { hipshift::atomicInc_system(count + threadIdx.x, 9); }
