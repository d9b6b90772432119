// hipshift: off
// CUDA's masked intrinsics, for kernels whose AMD branches count on the whole
// wavefront. A mask of 32 set bits means every lane.
#ifndef HIPSHIFT_WAVEFRONT_H
#define HIPSHIFT_WAVEFRONT_H

#include "warp.h"

#if defined(__HIP__)
namespace hipshift {
namespace wave {

using mask_t = unsigned long long;

template <class Mask>
__device__ __forceinline__ mask_t ballot_sync(Mask mask, int predicate) {
  const bool is_full =
      sizeof(mask) <= 4 && static_cast<unsigned>(mask) == detail::full_mask;
  return __builtin_amdgcn_ballot_w64(predicate != 0) &
         (is_full ? ~0ULL : static_cast<std::make_unsigned_t<Mask>>(mask));
}
__device__ __forceinline__ mask_t activemask() {
  return __builtin_amdgcn_ballot_w64(true);
}
template <class Mask>
__device__ __forceinline__ int any_sync(Mask mask, int predicate) {
  return wave::ballot_sync(mask, predicate) != 0;
}
template <class Mask>
__device__ __forceinline__ int all_sync(Mask mask, int predicate) {
  return wave::ballot_sync(mask, predicate == 0) == 0;
}
template <class Mask>
__device__ __forceinline__ int uni_sync(Mask mask, int predicate) {
  return wave::any_sync(mask, predicate) == wave::all_sync(mask, predicate);
}
__device__ __forceinline__ void syncwarp(mask_t /*mask*/ = ~0ULL) {
  hipshift::syncwarp();
}

// `source` is the lane to read. `bits` are those that count within a segment.
#define HIPSHIFT_WAVE_SHUFFLE(name, source)                                    \
  template <class T>                                                           \
  __device__ __forceinline__ detail::operand_t<T> name(                        \
      mask_t /*mask*/, HIPSHIFT_MAYBE_UNSET T value, unsigned operand,         \
      int width = __builtin_amdgcn_wavefrontsize()) {                          \
    const unsigned self = __lane_id();                                         \
    const unsigned bits = width - 1;                                           \
    return detail::read_wave_lane<detail::operand_t<T>>(value, source);        \
  }
HIPSHIFT_WAVE_SHUFFLE(shfl_sync, (self & ~bits) | (operand & bits))
HIPSHIFT_WAVE_SHUFFLE(shfl_up_sync,
                      operand <= (self & bits) ? self - operand : self)
HIPSHIFT_WAVE_SHUFFLE(shfl_down_sync,
                      operand <= (~self & bits) ? self + operand : self)
HIPSHIFT_WAVE_SHUFFLE(shfl_xor_sync,
                      (self ^ operand) <= (self | bits) ? self ^ operand : self)
#undef HIPSHIFT_WAVE_SHUFFLE

template <class Mask, class T>
__device__ inline mask_t match_any_sync(Mask mask, T value) {
  const detail::operand_t<T> key = value;
  mask_t peers = 0;
  for (mask_t pending = wave::activemask(); pending != 0;) {
    const bool same = detail::same_bits_as(key, __builtin_ctzll(pending));
    const mask_t matched = __builtin_amdgcn_ballot_w64(same);
    peers = same ? matched : peers;
    pending &= ~matched;
  }
  return peers & wave::ballot_sync(mask, 1);
}
template <class Mask, class T>
__device__ inline mask_t match_all_sync(Mask mask, T value, int *all_equal) {
  const mask_t members = wave::ballot_sync(mask, 1);
  *all_equal = wave::match_any_sync(mask, value) == members;
  return *all_equal != 0 ? members : 0;
}

#define HIPSHIFT_WAVE_REDUCTION(name, combined)                                \
  template <class Mask, class T>                                               \
  __device__ inline detail::operand_t<T> name(Mask mask, T value) {            \
    using U = detail::operand_t<T>;                                            \
    mask_t rest = wave::ballot_sync(mask, 1);                                  \
    U a = detail::read_wave_lane<U>(value, __builtin_ctzll(rest));             \
    while ((rest &= rest - 1) != 0) {                                          \
      const U b = detail::read_wave_lane<U>(value, __builtin_ctzll(rest));     \
      a = (combined);                                                          \
    }                                                                          \
    return a;                                                                  \
  }
HIPSHIFT_WAVE_REDUCTION(reduce_add_sync, static_cast<unsigned>(a) + b)
HIPSHIFT_WAVE_REDUCTION(reduce_min_sync, a < b ? a : b)
HIPSHIFT_WAVE_REDUCTION(reduce_max_sync, a > b ? a : b)
HIPSHIFT_WAVE_REDUCTION(reduce_and_sync, a &b)
HIPSHIFT_WAVE_REDUCTION(reduce_or_sync, a | b)
HIPSHIFT_WAVE_REDUCTION(reduce_xor_sync, a ^ b)
#undef HIPSHIFT_WAVE_REDUCTION

} // namespace wave
} // namespace hipshift
#elif defined(__CUDACC__)
namespace hipshift {
namespace wave = ::hipshift;
} // namespace hipshift
#endif

#endif // HIPSHIFT_WAVEFRONT_H
