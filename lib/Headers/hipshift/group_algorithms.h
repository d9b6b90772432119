// hipshift: off
// Reductions, scans and copies over cooperative groups.
//
// Operands meet in the same order as in CUDA, so floating-point results have
// the same bits.
#ifndef HIPSHIFT_GROUP_ALGORITHMS_H
#define HIPSHIFT_GROUP_ALGORITHMS_H

#include "groups.h"

#if defined(__HIP__)
#include "group_copy.h"

#include <atomic>

namespace hipshift {
namespace cooperative_groups {

template <class T> struct plus {
  __device__ T operator()(T a, T b) const { return a + b; }
};
template <class T> struct less {
  __device__ T operator()(T a, T b) const { return b < a ? b : a; }
};
template <class T> struct greater {
  __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};
template <class T> struct bit_and {
  __device__ T operator()(T a, T b) const { return a & b; }
};
template <class T> struct bit_or {
  __device__ T operator()(T a, T b) const { return a | b; }
};
template <class T> struct bit_xor {
  __device__ T operator()(T a, T b) const { return a ^ b; }
};

} // namespace cooperative_groups

namespace detail {

template <unsigned Size, class T, class Op>
__device__ __forceinline__ T butterfly(T value, Op &op) {
#pragma unroll
  for (unsigned flip = Size / 2; flip != 0; flip /= 2)
    value = op(value, lane_tile<Size>::shfl_xor(value, flip));
  return value;
}

/// The results of a scan for one thread. The first thread's `exclusive` is T{}.
template <class T> struct prefixes {
  T inclusive;
  T exclusive;
};

template <class Group, class T, class Op>
__device__ __forceinline__ prefixes<T>
scan_lanes(const Group &group, unsigned size, T value, Op &op) {
  for (unsigned delta = 1; delta < size; delta *= 2) {
    const T earlier = group.shfl_up(value, delta);
    if (delta <= group.thread_rank())
      value = op(value, earlier);
  }
  const T previous = group.shfl_up(value, 1);
  return {value, group.thread_rank() == 0 ? T{} : previous};
}

template <class T, class Op>
__device__ __forceinline__ prefixes<T>
group_scan(const cooperative_groups::coalesced_group &group, T value, Op &op) {
  return scan_lanes(group, group.size(), value, op);
}
template <unsigned Size, class T, class Op>
__device__ __forceinline__ prefixes<T> group_scan(const lane_tile<Size> &tile,
                                                  T value, Op &op) {
  return scan_lanes(tile, Size, value, op);
}
template <unsigned Size, class T, class Op>
__device__ __forceinline__ prefixes<T> group_scan(const warp_tile<Size> &tile,
                                                  T value, Op &op) {
  constexpr unsigned warps = Size / warp_size;
  const unsigned warp = tile.thread_rank() / warp_size;
  const prefixes<T> own = group_scan(lane_tile<warp_size>({}), value, op);
  const T total =
      tile.read_warp(own.inclusive, warp_size - 1, lane_id() % warps);
  const T earlier =
      read_lane(group_scan(lane_tile<warps>({}), total, op).exclusive, warp);
  if (warp == 0)
    return own;
  return {op(own.inclusive, earlier),
          lane_id() == 0 ? earlier
                         : static_cast<T>(op(own.exclusive, earlier))};
}

template <class T, class Op>
__device__ __forceinline__ T group_reduce(
    const cooperative_groups::coalesced_group &group, T value, Op &op) {
  if (group.size() == warp_size)
    return butterfly<warp_size>(value, op);
  return group.shfl(group_scan(group, value, op).inclusive, group.size() - 1);
}
template <unsigned Size, class T, class Op>
__device__ __forceinline__ T group_reduce(const lane_tile<Size> & /*tile*/,
                                          T value, Op &op) {
  return butterfly<Size>(value, op);
}
template <unsigned Size, class T, class Op>
__device__ __forceinline__ T group_reduce(const warp_tile<Size> &tile, T value,
                                          Op &op) {
  constexpr unsigned warps = Size / warp_size;
  return butterfly<warps>(
      tile.read_warp(butterfly<warp_size>(value, op), 0, lane_id() % warps),
      op);
}

/// Combines `value` into an atomic or atomic_ref, and returns what that held.
template <class Atomic, class T, class Op>
__device__ inline T fetch_combine(Atomic &target, T value, Op op) {
  T old = target.load(std::memory_order_relaxed);
  while (!target.compare_exchange_weak(old, op(old, value),
                                       std::memory_order_relaxed)) {
  }
  return old;
}
template <class Atomic, class T,
          std::enable_if_t<std::is_arithmetic<T>::value, int> = 0>
__device__ inline T fetch_combine(Atomic &target, T value,
                                  cooperative_groups::plus<T> /*op*/) {
  return target.fetch_add(value, std::memory_order_relaxed);
}

/// Scans, adds the group's total to `target`, and starts from what that held.
template <class Group, class Atomic, class T, class Op>
__device__ inline prefixes<T> scan_update(const Group &group, Atomic &target,
                                          T value, Op &op) {
  const prefixes<T> own = group_scan(group, value, op);
  T old{};
  if (group.thread_rank() == group.size() - 1)
    old = fetch_combine(target, own.inclusive, op);
  old = group.shfl(old, group.size() - 1);
  return {op(old, own.inclusive), op(old, own.exclusive)};
}

} // namespace detail

namespace cooperative_groups {

template <class Group, class T, class Op>
__device__ __forceinline__ T reduce(const Group &group, T value, Op &&op) {
  return detail::group_reduce(group, value, op);
}
template <class Group, class T, class Op = plus<T>>
__device__ __forceinline__ T inclusive_scan(const Group &group, T value,
                                            Op &&op = {}) {
  return detail::group_scan(group, value, op).inclusive;
}
template <class Group, class T, class Op = plus<T>>
__device__ __forceinline__ T exclusive_scan(const Group &group, T value,
                                            Op &&op = {}) {
  return detail::group_scan(group, value, op).exclusive;
}

template <class Group, class Atomic, class T, class Op = plus<T>>
__device__ inline T inclusive_scan_update(const Group &group, Atomic &&target,
                                          T value, Op &&op = {}) {
  return detail::scan_update(group, target, value, op).inclusive;
}
template <class Group, class Atomic, class T, class Op = plus<T>>
__device__ inline T exclusive_scan_update(const Group &group, Atomic &&target,
                                          T value, Op &&op = {}) {
  return detail::scan_update(group, target, value, op).exclusive;
}

template <class Group, class Atomic, class T, class Op>
__device__ inline void reduce_update_async(const Group &group, Atomic &&target,
                                           T value, Op &&op) {
  const T total = detail::group_reduce(group, value, op);
  if (group.thread_rank() == 0)
    detail::fetch_combine(target, total, op);
}
template <class Group, class Atomic, class T, class Op>
__device__ inline auto reduce_store_async(const Group &group, Atomic &&target,
                                          T value, Op &&op)
    -> decltype(target.store(value)) {
  const T total = detail::group_reduce(group, value, op);
  if (group.thread_rank() == 0)
    target.store(total, std::memory_order_relaxed);
}
template <class Group, class T, class Op>
__device__ inline void reduce_store_async(const Group &group, T *target,
                                          T value, Op &&op) {
  const T total = detail::group_reduce(group, value, op);
  if (group.thread_rank() == 0)
    *target = total;
}

// A copy is done when the call returns, so waiting for it only joins the group.
template <class Group>
__device__ inline void memcpy_async(const Group &group, void *to,
                                    const void *from, size_t bytes) {
  detail::group_copy(group, to, from, bytes);
}
template <class Group, class T>
__device__ inline void memcpy_async(const Group &group, T *to, size_t room,
                                    const T *from, size_t count) {
  cooperative_groups::memcpy_async(group, to, from,
                                   (room < count ? room : count) * sizeof(T));
}
template <class Group>
__device__ __forceinline__ void wait(const Group &group) {
  group.sync();
}
template <unsigned Pending, class Group>
__device__ __forceinline__ void wait_prior(const Group &group) {
  group.sync();
}

} // namespace cooperative_groups
} // namespace hipshift

#elif defined(__CUDACC__)
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#endif

#endif // HIPSHIFT_GROUP_ALGORITHMS_H
