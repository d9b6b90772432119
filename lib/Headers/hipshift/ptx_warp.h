// hipshift: off
// PTX's shuffles and other collective instructions, for warps of 32 lanes.
#ifndef HIPSHIFT_PTX_WARP_H
#define HIPSHIFT_PTX_WARP_H

#include "ptx.h"
#include "warp.h"

#if defined(__HIP__)
namespace hipshift::ptx {

enum shfl_mode { up, down, bfly, idx };

/// `control` holds the clamp in its low byte and the segment mask above it.
/// `in_range` is the instruction's second destination.
template <shfl_mode Mode, class P = sink>
__device__ __forceinline__ b32 shfl(b32 a, b32 lane, b32 control, b32 members,
                                    P &&in_range = {}) {
  const int self = static_cast<int>(lane_id());
  const int step = static_cast<int>(lane.value & 31);
  const int segment = static_cast<int>(control.value >> 8 & 31);
  const int first = self & segment;
  const int bound = first | (static_cast<int>(control.value & 31) & ~segment);
  const int source = Mode == up     ? self - step
                     : Mode == down ? self + step
                     : Mode == bfly ? self ^ step
                                    : first | (step & ~segment);
  const bool valid = Mode == up ? source >= bound : source <= bound;
  in_range = valid;
  return shfl_sync(members.value, a.value, valid ? source : self);
}

template <class T>
__device__ __forceinline__ b32 match_any(reg<T> a, b32 members) {
  return match_any_sync(members.value, a.value);
}

template <class T, class P = sink>
__device__ __forceinline__ b32 match_all(reg<T> a, b32 members,
                                         P &&all_equal = {}) {
  int equal = 0;
  const unsigned mask = match_all_sync(members.value, a.value, &equal);
  all_equal = equal != 0;
  return mask;
}

template <class T>
__device__ __forceinline__ reg<T> redux_add(reg<T> a, b32 members) {
  return reduce_add_sync(members.value, a.value);
}
template <class T>
__device__ __forceinline__ reg<T> redux_min(reg<T> a, b32 members) {
  return reduce_min_sync(members.value, a.value);
}
template <class T>
__device__ __forceinline__ reg<T> redux_max(reg<T> a, b32 members) {
  return reduce_max_sync(members.value, a.value);
}
template <class T>
__device__ __forceinline__ reg<T> redux_and(reg<T> a, b32 members) {
  return reduce_and_sync(members.value, a.value);
}
template <class T>
__device__ __forceinline__ reg<T> redux_or(reg<T> a, b32 members) {
  return reduce_or_sync(members.value, a.value);
}
template <class T>
__device__ __forceinline__ reg<T> redux_xor(reg<T> a, b32 members) {
  return reduce_xor_sync(members.value, a.value);
}

/// The leader is the lowest lane.
template <class P = sink>
__device__ __forceinline__ b32 elect(b32 members, P &&is_leader = {}) {
  const unsigned leader = __builtin_ctz(ballot_sync(members.value, 1));
  is_leader = leader == lane_id();
  return leader;
}

/// The warp's number within its block.
__device__ __forceinline__ b32 warp_id() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) /
         warp_size;
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_WARP_H
