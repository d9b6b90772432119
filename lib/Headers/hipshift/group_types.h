// hipshift: off
// The cooperative groups whose size is known only at run time: blocks, grids
// and sets of lanes. Part of groups.h.
#ifndef HIPSHIFT_GROUP_TYPES_H
#define HIPSHIFT_GROUP_TYPES_H

#if defined(__HIP__)
#include "warp.h"

#include <hip/hip_cooperative_groups.h>

namespace hipshift {
namespace detail {

/// A group's place among those that its parent was split into.
struct group_place {
  unsigned rank = 0;
  unsigned count = 1;
};

__device__ __forceinline__ unsigned lanes_below(unsigned lane) {
  return lane >= warp_size ? full_mask : (1U << lane) - 1;
}

/// The lane of the member with the given rank, or 31 if there is none.
__device__ __forceinline__ unsigned lane_of_rank(unsigned members,
                                                 unsigned rank) {
  unsigned lane = 0;
#pragma unroll
  for (unsigned step = warp_size / 2; step != 0; step /= 2)
    if (__popc(members & lanes_below(lane + step)) <= rank)
      lane += step;
  return lane;
}

/// The members from the one with the given rank upwards.
__device__ __forceinline__ unsigned members_from(unsigned members,
                                                 unsigned rank) {
  return rank >= __popc(members)
             ? 0
             : members & ~lanes_below(lane_of_rank(members, rank));
}

/// Turns a mask over lanes into a mask over the ranks of `members`.
__device__ inline unsigned lanes_to_ranks(unsigned members, unsigned lanes) {
  if (members == full_mask)
    return lanes;
  unsigned ranks = 0;
  for (; lanes != 0; lanes &= lanes - 1)
    ranks |= 1U << __popc(members & lanes_below(__ffs(lanes) - 1));
  return ranks;
}

__device__ __forceinline__ unsigned block_size() {
  return blockDim.x * blockDim.y * blockDim.z;
}
__device__ __forceinline__ unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ __forceinline__ unsigned long long blocks_in_grid() {
  return 1ULL * gridDim.x * gridDim.y * gridDim.z;
}
__device__ __forceinline__ unsigned long long block_in_grid() {
  return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

struct group_access;

} // namespace detail

namespace cooperative_groups {

/// Any group, with its kind decided at run time.
class thread_group {
public:
  __device__ unsigned long long num_threads() const {
    if (kind_ == kind::lanes)
      return __popc(members_);
    return detail::block_size() *
           (kind_ == kind::grid ? detail::blocks_in_grid() : 1);
  }
  __device__ unsigned long long size() const { return num_threads(); }
  __device__ unsigned long long thread_rank() const {
    if (kind_ == kind::lanes)
      return __popc(members_ & lanemask_lt());
    return detail::rank_in_block() +
           (kind_ == kind::grid ? detail::block_in_grid() * detail::block_size()
                                : 0);
  }
  __device__ void sync() const {
    if (kind_ == kind::lanes)
      syncwarp(members_);
    else if (kind_ == kind::block)
      __syncthreads();
    else
      ::cooperative_groups::this_grid().sync();
  }

protected:
  enum class kind : unsigned char { lanes, block, grid };

  __device__ explicit thread_group(kind which) : kind_(which) {}
  __device__ thread_group(unsigned members, detail::group_place place)
      : kind_(kind::lanes), members_(members), place_(place) {}

  kind kind_;
  unsigned members_ = 0;
  detail::group_place place_;

  friend detail::group_access;
};

class thread_block : public thread_group {
public:
  struct arrival_token {};

  __device__ thread_block() : thread_group(kind::block) {}

  __device__ static void sync() { __syncthreads(); }
  __device__ static arrival_token barrier_arrive() { return {}; }
  __device__ static void barrier_wait(arrival_token && /*token*/) { sync(); }

  __device__ static unsigned num_threads() { return detail::block_size(); }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static unsigned thread_rank() { return detail::rank_in_block(); }
  __device__ static dim3 group_index() {
    return {blockIdx.x, blockIdx.y, blockIdx.z};
  }
  __device__ static dim3 thread_index() {
    return {threadIdx.x, threadIdx.y, threadIdx.z};
  }
  __device__ static dim3 dim_threads() {
    return {blockDim.x, blockDim.y, blockDim.z};
  }
  __device__ static dim3 group_dim() { return dim_threads(); }
};

class grid_group : public thread_group {
public:
  using arrival_token = unsigned;

  __device__ grid_group() : thread_group(kind::grid) {}

  __device__ static bool is_valid() {
    return ::cooperative_groups::this_grid().is_valid();
  }
  __device__ static void sync() { ::cooperative_groups::this_grid().sync(); }
  // The whole barrier happens at the wait, which is later than it need be but
  // never early.
  __device__ static arrival_token barrier_arrive() { return 0; }
  __device__ static void barrier_wait(arrival_token && /*token*/) { sync(); }

  __device__ static unsigned long long num_blocks() {
    return detail::blocks_in_grid();
  }
  __device__ static unsigned long long block_rank() {
    return detail::block_in_grid();
  }
  __device__ static unsigned long long num_threads() {
    return num_blocks() * detail::block_size();
  }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * detail::block_size() + detail::rank_in_block();
  }
  __device__ static dim3 block_index() { return thread_block::group_index(); }
  __device__ static dim3 dim_blocks() {
    return {gridDim.x, gridDim.y, gridDim.z};
  }
  __device__ static dim3 group_dim() { return dim_blocks(); }
  __device__ static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y,
            gridDim.z * blockDim.z};
  }
  __device__ static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x,
            blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

/// Any set of lanes of one warp. Shuffles and masks count members, not lanes.
class coalesced_group : public thread_group {
public:
  __device__ coalesced_group(unsigned members, detail::group_place place)
      : thread_group(members, place) {}

  __device__ void sync() const { syncwarp(members_); }
  __device__ unsigned num_threads() const { return __popc(members_); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const {
    return __popc(members_ & lanemask_lt());
  }
  __device__ unsigned meta_group_rank() const { return place_.rank; }
  __device__ unsigned meta_group_size() const { return place_.count; }

  // Clang counts `this` when it looks for the attribute, so both parameters
  // have it.
  template <class T>
  __device__ T shfl(HIPSHIFT_MAYBE_UNSET T value,
                    HIPSHIFT_MAYBE_UNSET int rank) const {
    return detail::read_lane(
        value, rank == 0 ? __ffs(members_) - 1
                         : detail::lane_of_rank(members_, rank & 31));
  }
  template <class T>
  __device__ T shfl_up(HIPSHIFT_MAYBE_UNSET T value,
                       HIPSHIFT_MAYBE_UNSET unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  __device__ T shfl_down(HIPSHIFT_MAYBE_UNSET T value,
                         HIPSHIFT_MAYBE_UNSET unsigned delta) const {
    return shfl(value,
                thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  __device__ int any(int predicate) const {
    return any_sync(members_, predicate);
  }
  __device__ int all(int predicate) const {
    return all_sync(members_, predicate);
  }
  __device__ unsigned ballot(int predicate) const {
    return detail::lanes_to_ranks(members_, ballot_sync(members_, predicate));
  }
  template <class T> __device__ unsigned match_any(T value) const {
    return detail::lanes_to_ranks(members_, match_any_sync(members_, value));
  }
  template <class T>
  __device__ unsigned match_all(T value, int &all_equal) const {
    return detail::lanes_to_ranks(members_,
                                  match_all_sync(members_, value, &all_equal));
  }
};

using ::cooperative_groups::multi_grid_group;
using ::cooperative_groups::this_multi_grid;

__device__ __forceinline__ thread_block this_thread_block() { return {}; }
__device__ __forceinline__ grid_group this_grid() { return {}; }
__device__ __forceinline__ coalesced_group coalesced_threads() {
  return {activemask(), {}};
}

} // namespace cooperative_groups

namespace detail {

struct group_access {
  using group = cooperative_groups::thread_group;

  /// The members of `of` that are in the caller's warp.
  __device__ static unsigned members(const group &of) {
    if (of.kind_ == group::kind::lanes)
      return of.members_;
    return lanes_below(block_size() - (rank_in_block() - lane_id()));
  }
};

} // namespace detail
} // namespace hipshift
#endif

#endif // HIPSHIFT_GROUP_TYPES_H
