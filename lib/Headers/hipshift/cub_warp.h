// hipshift: off
// CUB's lane helpers for warps of 32 lanes. hipCUB's count whole wavefronts,
// and ignore the lane bounds and masks that they are given.
#ifndef HIPSHIFT_CUB_WARP_H
#define HIPSHIFT_CUB_WARP_H

#include "warp.h"

#if defined(__CUDACC__) && !defined(__HIP__)
#include <cub/util_ptx.cuh>
#endif

#if defined(__HIP__) || defined(__CUDACC__)
// NOLINTBEGIN(readability-identifier-naming): the names are CUB's.
namespace hipshift {

#if defined(__HIP__)

template <int Width, class T>
__device__ __forceinline__ T ShuffleIndex(HIPSHIFT_MAYBE_UNSET T value,
                                          int lane, unsigned /*mask*/) {
  return detail::read_wave_lane(value, detail::indexed_source(lane, Width));
}
template <int Width, class T>
__device__ __forceinline__ T ShuffleUp(HIPSHIFT_MAYBE_UNSET T value, int delta,
                                       int first_lane, unsigned /*mask*/) {
  const unsigned source = detail::up_source(delta, Width);
  return detail::read_wave_lane(
      value, source >= detail::indexed_source(first_lane, Width) ? source
                                                                 : __lane_id());
}
template <int Width, class T>
__device__ __forceinline__ T ShuffleDown(HIPSHIFT_MAYBE_UNSET T value,
                                         int delta, int last_lane,
                                         unsigned /*mask*/) {
  const unsigned source = detail::down_source(delta, Width);
  return detail::read_wave_lane(
      value, source <= detail::indexed_source(last_lane, Width) ? source
                                                                : __lane_id());
}

/// The lanes of the `index`th logical warp of `Width` lanes.
template <int Width, int = 0>
__host__ __device__ __forceinline__ unsigned WarpMask(unsigned index) {
  const bool shares_warp = Width < warp_size && (Width & (Width - 1)) == 0;
  return detail::full_mask >> (warp_size - Width)
                                  << (shares_warp ? index * Width : 0);
}

/// The warp's number within its block.
__device__ __forceinline__ unsigned WarpId() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) /
         warp_size;
}

#else

using ::cub::ShuffleDown;
using ::cub::ShuffleIndex;
using ::cub::ShuffleUp;
using ::cub::WarpMask;

__device__ __forceinline__ unsigned WarpId() {
  unsigned id;
  asm volatile("mov.u32 %0, %%warpid;" : "=r"(id));
  return id;
}

#endif

__device__ __forceinline__ int WARP_ANY(int predicate, unsigned mask) {
  return any_sync(mask, predicate);
}
__device__ __forceinline__ int WARP_ALL(int predicate, unsigned mask) {
  return all_sync(mask, predicate);
}
__device__ __forceinline__ int WARP_BALLOT(int predicate, unsigned mask) {
  return static_cast<int>(ballot_sync(mask, predicate));
}

} // namespace hipshift
// NOLINTEND(readability-identifier-naming)
#endif

#endif // HIPSHIFT_CUB_WARP_H
