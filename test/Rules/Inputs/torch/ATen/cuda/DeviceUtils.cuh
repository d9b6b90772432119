// A stand-in for PyTorch's warp helpers, as they behave on ROCm.
#pragma once
#include <hip/hip_runtime.h>

#define C10_WARP_SIZE warpSize

#define STAND_IN_SHUFFLE(helper, plain)                                        \
  template <class T>                                                           \
  __device__ T helper(T value, int other, int width = C10_WARP_SIZE) {         \
    return plain(value, other, width);                                         \
  }
STAND_IN_SHUFFLE(WARP_SHFL, __shfl)
STAND_IN_SHUFFLE(WARP_SHFL_UP, __shfl_up)
STAND_IN_SHUFFLE(WARP_SHFL_DOWN, __shfl_down)
STAND_IN_SHUFFLE(WARP_SHFL_XOR, __shfl_xor)

__device__ inline unsigned long long WARP_BALLOT(int vote) {
  return __ballot(vote);
}

namespace at::cuda {
inline int warp_size() {
  int lanes = 0;
  hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0);
  return lanes;
}
} // namespace at::cuda

namespace at::native::cuda_utils {
template <class T> __device__ T WarpReduceSum(T value) {
  for (int offset = C10_WARP_SIZE / 2; offset > 0; offset /= 2)
    value += WARP_SHFL_DOWN(value, offset);
  return value;
}
} // namespace at::native::cuda_utils
