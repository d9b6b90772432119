// A translated full-mask shuffle, plain or through the helper, takes no more
// instructions than one written by hand.
// RUN: rm -rf %t && hipshift translate %s -o %t
// RUN: FileCheck %s < %t/warp-shuffle-cost.cu
// RUN: %amdcc -O2 -S --cuda-device-only --offload-arch=gfx942 %t/warp-shuffle-cost.cu -o - \
// RUN:   | %python %S/Inputs/shuffle-cost.py
// RUN: %amdcc -O2 -S --cuda-device-only --offload-arch=gfx1100 %t/warp-shuffle-cost.cu -o - \
// RUN:   | %python %S/Inputs/shuffle-cost.py

#define KERNEL(name, T, shuffle)                                               \
  extern "C" __global__ void name(T *p, int d) {                               \
    const T v = p[threadIdx.x];                                                \
    p[threadIdx.x] = shuffle;                                                  \
  }

#define FAMILY(name, T, d)                                                     \
  KERNEL(hand_down_##name, T, __shfl_down(v, d, 32))                           \
  KERNEL(plain_down_##name, T, __shfl_down_sync(~0u, v, d))                    \
  KERNEL(helper_down_##name, T, __shfl_down_sync(MASK(), v, d))                \
  KERNEL(hand_up_##name, T, __shfl_up(v, d, 32))                               \
  KERNEL(plain_up_##name, T, __shfl_up_sync(~0u, v, d))                        \
  KERNEL(helper_up_##name, T, __shfl_up_sync(MASK(), v, d))                    \
  KERNEL(hand_xor_##name, T, __shfl_xor(v, d, 32))                             \
  KERNEL(plain_xor_##name, T, __shfl_xor_sync(~0u, v, d))                      \
  KERNEL(helper_xor_##name, T, __shfl_xor_sync(MASK(), v, d))                  \
  KERNEL(hand_index_##name, T, __shfl(v, d, 32))                               \
  KERNEL(plain_index_##name, T, __shfl_sync(~0u, v, d))                        \
  KERNEL(helper_index_##name, T, __shfl_sync(MASK(), v, d))
// CHECK: {{^  }}KERNEL(helper_down_##name, T, hipshift::shfl_down_sync(MASK(), v, d))
// CHECK: {{^  }}KERNEL(plain_index_##name, T, __shfl(v, d, 32))

__device__ inline unsigned MASK() { return ~0u; }

FAMILY(constant, float, 4)
FAMILY(uniform, float, d)
FAMILY(varying, int, v)
FAMILY(wide, double, d)
