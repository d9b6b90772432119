// hipshift: off
// CUB's reductions and scans for a width that is no power of two. They count
// from the first lane of each warp, where hipCUB's count from the wavefront's,
// and they keep the operands in order.
#ifndef HIPSHIFT_CUB_ODD_WARPS_H
#define HIPSHIFT_CUB_ODD_WARPS_H

#include "warp.h"

#if defined(__HIP__)
#include <hipcub/hipcub.hpp>

// NOLINTBEGIN(readability-identifier-naming): the names are CUB's.
namespace hipshift {
namespace detail {

template <class T, int Width> class odd_warp {
public:
  struct TempStorage {};

  __device__ odd_warp(TempStorage & /*unused*/) {}

protected:
  /// `value` in the lane `distance` above the caller's.
  __device__ static T read_above(const T &value, int distance) {
    return read_wave_lane(value, __lane_id() + distance);
  }

  int lane = static_cast<int>(lane_id() % Width);
};

template <class T, int Width>
class odd_warp_reduce : public odd_warp<T, Width> {
  using odd_warp<T, Width>::lane;
  using odd_warp<T, Width>::read_above;

public:
  using odd_warp<T, Width>::odd_warp;

  template <class Op>
  __device__ T Reduce(T value, Op op, int valid_items = Width) {
#pragma unroll
    for (int distance = 1; distance < Width; distance *= 2) {
      const bool has_peer = lane + distance < valid_items;
      const T peer = read_above(value, has_peer ? distance : 0);
      if (has_peer)
        value = op(value, peer);
    }
    return value;
  }
  template <class Op, class Flag>
  __device__ T HeadSegmentedReduce(T value, Flag is_head, Op op) {
    return Reduce(value, op, segment_end(lanes_with(is_head)));
  }
  template <class Op, class Flag>
  __device__ T TailSegmentedReduce(T value, Flag is_tail, Op op) {
    return Reduce(value, op, segment_end(lanes_with(is_tail) << 1));
  }

  __device__ T Sum(T value, int valid_items = Width) {
    return Reduce(value, hipcub::Sum(), valid_items);
  }
  template <class Flag> __device__ T HeadSegmentedSum(T value, Flag is_head) {
    return HeadSegmentedReduce(value, is_head, hipcub::Sum());
  }
  template <class Flag> __device__ T TailSegmentedSum(T value, Flag is_tail) {
    return TailSegmentedReduce(value, is_tail, hipcub::Sum());
  }

private:
  __device__ static unsigned lanes_with(bool flag) {
    return own_half(__ballot(flag));
  }
  __device__ int segment_end(unsigned heads) const {
    return __builtin_ctz((heads & lanemask_gt()) >> (lane_id() - lane) |
                         1U << Width);
  }
};

template <class T, int Width> class odd_warp_scan : public odd_warp<T, Width> {
  using odd_warp<T, Width>::lane;
  using odd_warp<T, Width>::read_above;

public:
  using odd_warp<T, Width>::odd_warp;

  __device__ T Broadcast(T value, unsigned source) {
    return read_above(value, static_cast<int>(source) - lane);
  }

  template <class Op> __device__ void InclusiveScan(T value, T &out, Op op) {
#pragma unroll
    for (int distance = 1; distance < Width; distance *= 2) {
      const T peer = read_above(value, lane >= distance ? -distance : 0);
      if (lane >= distance)
        value = op(peer, value);
    }
    out = value;
  }
  template <class Op>
  __device__ void InclusiveScan(T value, T &out, Op op, T &total) {
    InclusiveScan(value, out, op);
    total = Broadcast(out, Width - 1);
  }
  template <class Op>
  __device__ void InclusiveScan(T value, T &out, T initial, Op op) {
    InclusiveScan(value, value, op);
    out = op(initial, value);
  }
  template <class Op>
  __device__ void InclusiveScan(T value, T &out, T initial, Op op, T &total) {
    InclusiveScan(value, value, op, total);
    out = op(initial, value);
  }

  template <class Op> __device__ void ExclusiveScan(T value, T &out, Op op) {
    Scan(value, value, out, op);
  }
  template <class Op>
  __device__ void ExclusiveScan(T value, T &out, Op op, T &total) {
    InclusiveScan(value, value, op, total);
    out = shifted(value, value);
  }
  template <class Op>
  __device__ void ExclusiveScan(T value, T &out, T initial, Op op) {
    Scan(value, value, out, initial, op);
  }
  template <class Op>
  __device__ void ExclusiveScan(T value, T &out, T initial, Op op, T &total) {
    InclusiveScan(value, value, initial, op, total);
    out = shifted(value, initial);
  }

  template <class Op>
  __device__ void Scan(T value, T &inclusive, T &exclusive, Op op) {
    InclusiveScan(value, inclusive, op);
    exclusive = shifted(inclusive, inclusive);
  }
  template <class Op>
  __device__ void Scan(T value, T &inclusive, T &exclusive, T initial, Op op) {
    InclusiveScan(value, inclusive, initial, op);
    exclusive = shifted(inclusive, initial);
  }

  __device__ void InclusiveSum(T value, T &out) {
    InclusiveScan(value, out, hipcub::Sum());
  }
  __device__ void InclusiveSum(T value, T &out, T &total) {
    InclusiveScan(value, out, hipcub::Sum(), total);
  }
  __device__ void ExclusiveSum(T value, T &out) {
    ExclusiveScan(value, out, T{}, hipcub::Sum());
  }
  __device__ void ExclusiveSum(T value, T &out, T &total) {
    ExclusiveScan(value, out, T{}, hipcub::Sum(), total);
  }

private:
  /// `value` in the lane below, or `first` in the first lane.
  __device__ T shifted(const T &value, const T &first) const {
    const T below = read_above(value, lane > 0 ? -1 : 0);
    return lane > 0 ? below : first;
  }
};

} // namespace detail
} // namespace hipshift
// NOLINTEND(readability-identifier-naming)
#endif

#endif // HIPSHIFT_CUB_ODD_WARPS_H
