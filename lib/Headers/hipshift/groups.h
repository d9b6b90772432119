// hipshift: off
// hipshift::cooperative_groups stands in for CUDA's cooperative_groups.
//
// HIP's own namespace forms groups of up to 64 lanes, and lacks many members.
// Here a warp has 32 lanes on every GPU. group_algorithms.h adds reductions,
// scans and copies.
#ifndef HIPSHIFT_GROUPS_H
#define HIPSHIFT_GROUPS_H

#if defined(__HIP__)
#include "group_types.h"

namespace hipshift {
namespace detail {

constexpr unsigned max_block_size = 1024;

/// A tile that lies within one warp.
template <unsigned Size>
class lane_tile : public cooperative_groups::thread_group {
public:
  __device__ explicit lane_tile(group_place place)
      : thread_group(lanes_below(Size) << first_lane(), place) {}

  __device__ static void sync() { syncwarp(); }
  __device__ static unsigned thread_rank() { return lane_id() % Size; }
  __device__ unsigned meta_group_rank() const { return place_.rank; }
  __device__ unsigned meta_group_size() const { return place_.count; }

  template <class T>
  __device__ static T shfl(HIPSHIFT_MAYBE_UNSET T value, int rank) {
    return read_wave_lane(value, indexed_source(rank, Size));
  }
  template <class T>
  __device__ static T shfl_up(HIPSHIFT_MAYBE_UNSET T value, unsigned delta) {
    return read_wave_lane(value, up_source(delta, Size));
  }
  template <class T>
  __device__ static T shfl_down(HIPSHIFT_MAYBE_UNSET T value, unsigned delta) {
    return read_wave_lane(value, down_source(delta, Size));
  }
  template <class T>
  __device__ static T shfl_xor(HIPSHIFT_MAYBE_UNSET T value, unsigned flip) {
    return read_wave_lane(value, xor_source(flip, Size));
  }

  __device__ int any(int predicate) const {
    return any_sync(members_, predicate);
  }
  __device__ int all(int predicate) const {
    return ballot_sync(members_, predicate) == members_;
  }
  __device__ unsigned ballot(int predicate) const {
    return ballot_sync(members_, predicate) >> first_lane();
  }
  template <class T> __device__ unsigned match_any(T value) const {
    return match_any_sync(members_, value) >> first_lane();
  }
  template <class T>
  __device__ unsigned match_all(T value, int &all_equal) const {
    return match_all_sync(members_, value, &all_equal) >> first_lane();
  }

  template <class Parent>
  __device__ static void prepare(const Parent & /*parent*/) {}

private:
  __device__ static unsigned first_lane() { return lane_id() - thread_rank(); }
};

/// A tile of several warps. AMD's hardware barrier spans the whole block, so
/// these tiles count arrivals in shared memory.
template <unsigned Size> class warp_tile {
public:
  __device__ explicit warp_tile(group_place place) : place_(place) {}

  __device__ static void sync() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    const unsigned ticket = __hip_atomic_fetch_add(
        arrivals(), 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    __builtin_amdgcn_wave_barrier();
    while (__hip_atomic_load(arrivals(), __ATOMIC_RELAXED,
                             __HIP_MEMORY_SCOPE_WORKGROUP) /
               Size ==
           ticket / Size)
      __builtin_amdgcn_s_sleep(1);
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  }
  __device__ static unsigned thread_rank() { return rank_in_block() % Size; }
  __device__ unsigned meta_group_rank() const { return place_.rank; }
  __device__ unsigned meta_group_size() const { return place_.count; }

  template <class T>
  __device__ static T shfl(HIPSHIFT_MAYBE_UNSET T value, unsigned rank) {
    return read_warp(value, rank % warp_size, rank % Size / warp_size);
  }
  __device__ static int any(int predicate) {
    return any_sync(full_mask, read_warp(any_sync(full_mask, predicate), 0,
                                         lane_id() % (Size / warp_size)));
  }
  __device__ static int all(int predicate) { return any(predicate == 0) == 0; }

  /// Each warp offers the `value` of its `lane`; the caller takes that of
  /// `warp`.
  template <class T>
  __device__ static T read_warp(const T &value, unsigned lane, unsigned warp) {
    __shared__ unsigned offers[max_block_size / warp_size][(sizeof(T) + 3) / 4];
    const unsigned own_warp = rank_in_block() / warp_size;
    if (lane_id() == lane)
      __builtin_memcpy(offers[own_warp], static_cast<const void *>(&value),
                       sizeof(T));
    sync();
    T result = value;
    __builtin_memcpy(static_cast<void *>(&result),
                     offers[own_warp - thread_rank() / warp_size + warp],
                     sizeof(T));
    sync();
    return result;
  }

  /// Clears the count of arrivals, once no thread can be waiting on it.
  template <class Parent> __device__ static void prepare(const Parent &parent) {
    parent.sync();
    if (thread_rank() == 0)
      *arrivals() = 0;
    parent.sync();
  }

private:
  __device__ static unsigned *arrivals() {
    __shared__ unsigned counts[max_block_size / Size];
    return &counts[rank_in_block() / Size];
  }

  group_place place_;
};

template <unsigned Size>
using tile_base =
    std::conditional_t<(Size <= warp_size), lane_tile<Size>, warp_tile<Size>>;

} // namespace detail

namespace cooperative_groups {

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size, void> {
public:
  __device__ explicit thread_block_tile(detail::group_place place)
      : thread_block_tile<Size, void>(place) {}
};

template <unsigned Size>
class thread_block_tile<Size, void> : public detail::tile_base<Size> {
  static_assert(Size != 0 && Size <= detail::max_block_size &&
                    (Size & (Size - 1)) == 0,
                "a tile's size is a power of two up to 1024");

public:
  __device__ explicit thread_block_tile(detail::group_place place)
      : detail::tile_base<Size>(place) {}

  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static constexpr unsigned size() { return Size; }
};

/// Large tiles bring their own shared memory, so this holds nothing.
template <unsigned = 0, unsigned = 0> struct block_tile_memory {};

template <unsigned A, unsigned B>
__device__ __forceinline__ thread_block
this_thread_block(block_tile_memory<A, B> & /*scratch*/) {
  return {};
}

template <unsigned Size, class Parent>
__device__ __forceinline__ thread_block_tile<Size, Parent>
tiled_partition(const Parent &parent) {
  detail::tile_base<Size>::prepare(parent);
  return thread_block_tile<Size, Parent>(
      {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size});
}

__device__ __forceinline__ thread_block_tile<1> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

/// `size` is a power of two up to 32.
__device__ inline coalesced_group tiled_partition(const coalesced_group &parent,
                                                  unsigned size) {
  if (parent.size() <= size)
    return parent;
  const unsigned members = detail::group_access::members(parent);
  const unsigned index = parent.thread_rank() / size;
  return {detail::members_from(members, index * size) &
              ~detail::members_from(members, (index + 1) * size),
          {index, (parent.size() + size - 1) / size}};
}

__device__ __forceinline__ thread_group
tiled_partition(const thread_group &parent, unsigned size) {
  return tiled_partition(
      coalesced_group(detail::group_access::members(parent), {}), size);
}

__device__ inline coalesced_group binary_partition(const thread_group &parent,
                                                   bool predicate) {
  const unsigned members = detail::group_access::members(parent);
  const unsigned chosen = ballot_sync(members, predicate);
  if (chosen == 0 || chosen == members)
    return {members, {}};
  return {predicate ? chosen : members & ~chosen, {predicate, 2}};
}

/// The parts are ranked by their first lanes.
template <class Label>
__device__ inline coalesced_group labeled_partition(const thread_group &parent,
                                                    Label label) {
  const unsigned members = detail::group_access::members(parent);
  const unsigned peers = match_any_sync(members, label);
  const unsigned leader = __ffs(peers) - 1;
  const unsigned leaders = ballot_sync(members, leader == lane_id());
  return {peers,
          {static_cast<unsigned>(__popc(leaders & detail::lanes_below(leader))),
           static_cast<unsigned>(__popc(leaders))}};
}
__device__ inline coalesced_group labeled_partition(const thread_group &parent,
                                                    bool label) {
  return binary_partition(parent, label);
}

template <class Group>
__device__ __forceinline__ void sync(const Group &group) {
  group.sync();
}
template <class Group>
__device__ __forceinline__ auto thread_rank(const Group &group) {
  return group.thread_rank();
}
template <class Group>
__device__ __forceinline__ auto group_size(const Group &group) {
  return group.size();
}

template <class Group, class Function, class... Args>
__device__ __forceinline__ void
invoke_one(const Group &group, Function &&function, Args &&...args) {
  if (group.thread_rank() == 0)
    std::forward<Function>(function)(std::forward<Args>(args)...);
}

template <class Group, class Function, class... Args>
__device__ __forceinline__ auto
invoke_one_broadcast(const Group &group, Function &&function, Args &&...args) {
  std::decay_t<decltype(std::forward<Function>(function)(
      std::forward<Args>(args)...))>
      result{};
  if (group.thread_rank() == 0)
    result = std::forward<Function>(function)(std::forward<Args>(args)...);
  return group.shfl(result, 0);
}

/// Where CUDA 11 kept large tiles.
namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental

} // namespace cooperative_groups
} // namespace hipshift

#elif defined(__CUDACC__)
#include <cooperative_groups.h>

namespace hipshift {
namespace cooperative_groups {
using namespace ::cooperative_groups;
} // namespace cooperative_groups
} // namespace hipshift
#endif

#endif // HIPSHIFT_GROUPS_H
