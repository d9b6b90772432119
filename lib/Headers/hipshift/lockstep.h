// hipshift: off
// Loops and locks that need the lanes of a warp to run independently, as they
// do on NVIDIA, on a wavefront that moves in lockstep.
#ifndef HIPSHIFT_LOCKSTEP_H
#define HIPSHIFT_LOCKSTEP_H

#include <type_traits>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

#if defined(__HIP__) || defined(__CUDACC__)
namespace hipshift {

/// Takes no instruction. The compiler may not copy it into the branches before
/// it, so the lanes meet here.
__host__ __device__ __forceinline__ void reconverge() {
#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#endif
}

} // namespace hipshift
#endif

#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)

namespace hipshift::detail {

/// Every way out of a block passes one copy of its destructors.
struct reconverge_at_exit {
  __device__ __forceinline__ ~reconverge_at_exit() { reconverge(); }
};

/// The first lane in the wavefront of the caller's group.
__device__ __forceinline__ unsigned first_lane(unsigned mask) {
  return (__lane_id() & 32) + __builtin_ctz(mask);
}
template <class Group>
__device__ __forceinline__ auto first_lane(const Group &tile)
    -> decltype(unsigned(tile.thread_rank())) {
  return __lane_id() - tile.thread_rank();
}

/// True in one of the groups that are still waiting.
__device__ __forceinline__ bool has_turn(unsigned group) {
  return group == static_cast<unsigned>(__builtin_amdgcn_readfirstlane(group));
}

} // namespace hipshift::detail

/// The lanes meet at the end of the block that starts with this, even those
/// that leave it by `break`, `continue` or `return`.
#define HIPSHIFT_RECONVERGE                                                    \
  const ::hipshift::detail::reconverge_at_exit hipshift_reconverge

// A goto, since a loop would catch the `break` and `continue` of the
// statements.
#define HIPSHIFT_BEGIN_TURNS_OF(group)                                         \
  {                                                                            \
    __label__ hipshift_next_turn;                                              \
    const unsigned hipshift_group = (group);                                   \
  hipshift_next_turn:                                                          \
    const bool hipshift_has_turn =                                             \
        ::hipshift::detail::has_turn(hipshift_group);                          \
    {                                                                          \
      HIPSHIFT_RECONVERGE;                                                     \
      if (hipshift_has_turn) {

/// One lane at a time runs the statements up to HIPSHIFT_END_TURNS.
#define HIPSHIFT_BEGIN_TURNS HIPSHIFT_BEGIN_TURNS_OF(__lane_id())
/// One group at a time does: a tile, or the lanes of a mask.
#define HIPSHIFT_BEGIN_GROUP_TURNS(group)                                      \
  HIPSHIFT_BEGIN_TURNS_OF(::hipshift::detail::first_lane(group))
#define HIPSHIFT_END_TURNS                                                     \
  }                                                                            \
  }                                                                            \
  if (!hipshift_has_turn)                                                      \
    goto hipshift_next_turn;                                                   \
  }
#define HIPSHIFT_END_TURNS_AFTER_RETURN                                        \
  HIPSHIFT_END_TURNS __builtin_unreachable()

#else

#define HIPSHIFT_RECONVERGE
#define HIPSHIFT_BEGIN_TURNS {
#define HIPSHIFT_BEGIN_GROUP_TURNS(group) {
#define HIPSHIFT_END_TURNS }
#define HIPSHIFT_END_TURNS_AFTER_RETURN }

#endif

#endif // HIPSHIFT_LOCKSTEP_H
