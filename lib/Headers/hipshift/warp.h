// hipshift: off
// CUDA's warp intrinsics, for warps of 32 lanes on every GPU.
//
// A 64-lane wavefront holds two warps. Each helper looks only at the caller's
// half of it, so lane numbers and masks mean what they mean in CUDA.
#ifndef HIPSHIFT_WARP_H
#define HIPSHIFT_WARP_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>

#include <type_traits>
#include <utility>
#endif

// For portable style, in which NVIDIA keeps its own code.
#if defined(__CUDACC__) && !defined(__HIP__)
#define HIPSHIFT_WARP_SIZE warpSize
#else
#define HIPSHIFT_WARP_SIZE 32
#endif

#ifdef __cplusplus
namespace hipshift {

/// The lanes in a warp, on the device and on the host.
constexpr int warp_size = 32;

#if defined(__HIP__)

// A lane may pass an uninitialised value to a shuffle if no lane reads it.
#define HIPSHIFT_MAYBE_UNSET __attribute__((maybe_undef))

namespace detail {

constexpr unsigned full_mask = 0xffffffffU;

/// The types that CUDA's shuffles and matches are overloaded for.
__device__ int promote(int);
__device__ unsigned promote(unsigned);
__device__ long promote(long);
__device__ unsigned long promote(unsigned long);
__device__ long long promote(long long);
__device__ unsigned long long promote(unsigned long long);
__device__ float promote(float);
__device__ double promote(double);

/// Half, bfloat16 and classes that are not numbers travel as they are.
template <class T, class = void> struct operand {
  using type = T;
};
template <class T>
struct operand<
    T, std::enable_if_t<
           std::is_arithmetic<decltype(promote(std::declval<T>()))>::value &&
           !(std::is_class<T>::value && sizeof(T) == 2)>> {
  using type = decltype(promote(std::declval<T>()));
};
template <class T> using operand_t = typename operand<T>::type;

/// The caller's 32 bits of a mask over the wavefront.
__device__ __forceinline__ unsigned own_half(unsigned long long wave_mask) {
  return static_cast<unsigned>(wave_mask >> (__lane_id() & warp_size));
}

/// The bytes of `value` in a lane of the wavefront.
template <class T>
__device__ __forceinline__ T read_wave_lane(const T &value,
                                            unsigned wave_lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void *>(&value), sizeof(T));
#pragma unroll
  for (int &word : words)
    word = __builtin_amdgcn_ds_bpermute(static_cast<int>(wave_lane << 2), word);
  T result = value;
  __builtin_memcpy(static_cast<void *>(&result), words, sizeof(T));
  return result;
}

// Where each kind of shuffle reads. Like PTX, they take five bits of the
// operand. A width known to be the whole warp needs no test for a segment's
// edge.
__device__ __forceinline__ bool is_whole_warp(int width) {
  return __builtin_constant_p(width) && width == warp_size;
}
__device__ __forceinline__ unsigned segment_bits(int width) {
  return (width - 1) & 31;
}

__device__ __forceinline__ unsigned indexed_source(unsigned lane,
                                                   int width = warp_size) {
  return (__lane_id() & ~segment_bits(width)) | (lane & segment_bits(width));
}
__device__ __forceinline__ unsigned up_source(unsigned delta, int width) {
  const unsigned self = __lane_id();
  if (is_whole_warp(width))
    return __builtin_elementwise_min(self, indexed_source(self - delta));
  return (delta & 31) <= (self & segment_bits(width)) ? self - (delta & 31)
                                                      : self;
}
__device__ __forceinline__ unsigned down_source(unsigned delta, int width) {
  const unsigned self = __lane_id();
  if (is_whole_warp(width))
    return __builtin_elementwise_max(self, indexed_source(self + delta));
  return self +
         ((self & segment_bits(width)) + (delta & 31) <= segment_bits(width)
              ? delta & 31
              : 0);
}
__device__ __forceinline__ unsigned xor_source(unsigned flip, int width) {
  const unsigned self = __lane_id();
  const unsigned source = self ^ (flip & 31);
  return is_whole_warp(width) || source <= (self | segment_bits(width)) ? source
                                                                        : self;
}

/// The bytes of `value` in a lane of the caller's warp.
template <class T>
__device__ __forceinline__ T read_lane(const T &value, unsigned lane) {
  return read_wave_lane(value, indexed_source(lane));
}

/// Whether `value` has the same bits here as in `wave_lane`, which all lanes
/// agree on.
template <class T>
__device__ __forceinline__ bool same_bits_as(const T &value, int wave_lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void *>(&value), sizeof(T));
  int difference = 0;
  for (const int word : words)
    difference |=
        word ^ static_cast<int>(__builtin_amdgcn_readlane(word, wave_lane));
  return difference == 0;
}

} // namespace detail

__device__ __forceinline__ unsigned lane_id() {
  return __lane_id() % warp_size;
}
__device__ __forceinline__ unsigned lanemask_eq() { return 1U << lane_id(); }
__device__ __forceinline__ unsigned lanemask_lt() { return lanemask_eq() - 1; }
__device__ __forceinline__ unsigned lanemask_le() {
  return (2U << lane_id()) - 1;
}
__device__ __forceinline__ unsigned lanemask_gt() { return ~lanemask_le(); }
__device__ __forceinline__ unsigned lanemask_ge() { return ~lanemask_lt(); }

// The lanes of a wavefront arrive together, so a shuffle has no use for its
// mask.
template <class T>
__device__ __forceinline__ detail::operand_t<T>
shfl_sync(unsigned /*mask*/, HIPSHIFT_MAYBE_UNSET T value, int lane,
          int width = warp_size) {
  return detail::read_wave_lane<detail::operand_t<T>>(
      value, detail::indexed_source(lane, width));
}
template <class T>
__device__ __forceinline__ detail::operand_t<T>
shfl_up_sync(unsigned /*mask*/, HIPSHIFT_MAYBE_UNSET T value, unsigned delta,
             int width = warp_size) {
  return detail::read_wave_lane<detail::operand_t<T>>(
      value, detail::up_source(delta, width));
}
template <class T>
__device__ __forceinline__ detail::operand_t<T>
shfl_down_sync(unsigned /*mask*/, HIPSHIFT_MAYBE_UNSET T value, unsigned delta,
               int width = warp_size) {
  return detail::read_wave_lane<detail::operand_t<T>>(
      value, detail::down_source(delta, width));
}
template <class T>
__device__ __forceinline__ detail::operand_t<T>
shfl_xor_sync(unsigned /*mask*/, HIPSHIFT_MAYBE_UNSET T value, int flip,
              int width = warp_size) {
  return detail::read_wave_lane<detail::operand_t<T>>(
      value, detail::xor_source(flip, width));
}

__device__ __forceinline__ unsigned ballot_sync(unsigned mask, int predicate) {
  return detail::own_half(__builtin_amdgcn_ballot_w64(predicate != 0)) & mask;
}
__device__ __forceinline__ unsigned activemask() {
  return ballot_sync(detail::full_mask, 1);
}
__device__ __forceinline__ int any_sync(unsigned mask, int predicate) {
  return ballot_sync(mask, predicate) != 0;
}
__device__ __forceinline__ int all_sync(unsigned mask, int predicate) {
  return ballot_sync(mask, predicate == 0) == 0;
}
__device__ __forceinline__ int uni_sync(unsigned mask, int predicate) {
  return any_sync(mask, predicate) == all_sync(mask, predicate);
}

__device__ __forceinline__ void
syncwarp(unsigned /*mask*/ = detail::full_mask) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

/// Takes one round for each distinct value in the wavefront.
template <class T>
__device__ inline unsigned match_any_sync(unsigned mask, T value) {
  const detail::operand_t<T> key = value;
  unsigned peers = 0;
  for (auto pending = __builtin_amdgcn_ballot_w64(true); pending != 0;) {
    const bool same = detail::same_bits_as(key, __builtin_ctzll(pending));
    const auto matched = __builtin_amdgcn_ballot_w64(same);
    peers = same ? detail::own_half(matched) : peers;
    pending &= ~matched;
  }
  return peers & mask;
}

template <class T>
__device__ inline unsigned match_all_sync(unsigned mask, T value,
                                          int *all_equal) {
  const detail::operand_t<T> key = value;
  const unsigned members = ballot_sync(mask, 1);
  const auto first = detail::read_lane(key, __ffs(members) - 1);
  std::conditional_t<sizeof(key) <= 4, unsigned, unsigned long long> bits[2] =
      {};
  __builtin_memcpy(&bits[0], &key, sizeof(key));
  __builtin_memcpy(&bits[1], &first, sizeof(key));
  *all_equal = all_sync(mask, bits[0] == bits[1]);
  return *all_equal != 0 ? members : 0;
}

namespace detail {

/// Combines the values of the lanes in `mask`. `op` is associative and
/// commutative.
template <class T, class Op>
__device__ __forceinline__ T reduce_lanes(unsigned mask, T value, Op op) {
  const unsigned members = ballot_sync(mask, 1);
  if (members == full_mask) {
#pragma unroll
    for (unsigned flip = warp_size / 2; flip != 0; flip /= 2)
      value = op(value, read_wave_lane(value, xor_source(flip, warp_size)));
    return value;
  }
  // The members form a list. Each round doubles the stretch of it that a lane
  // has combined.
  int next = static_cast<int>(__ffs(members & lanemask_gt())) - 1;
  for (int stretch = 1; stretch < __builtin_popcount(members); stretch *= 2) {
    const T other = read_lane(value, next);
    const int beyond = read_lane(next, next);
    value = next < 0 ? value : op(value, other);
    next = next < 0 ? next : beyond;
  }
  return read_lane(value, __ffs(members) - 1);
}

} // namespace detail

__device__ __forceinline__ unsigned reduce_add_sync(unsigned mask,
                                                    unsigned value) {
  return detail::reduce_lanes(mask, value,
                              [](unsigned a, unsigned b) { return a + b; });
}
__device__ __forceinline__ int reduce_add_sync(unsigned mask, int value) {
  return static_cast<int>(reduce_add_sync(mask, static_cast<unsigned>(value)));
}
__device__ __forceinline__ unsigned reduce_min_sync(unsigned mask,
                                                    unsigned value) {
  return detail::reduce_lanes(
      mask, value, [](unsigned a, unsigned b) { return a < b ? a : b; });
}
__device__ __forceinline__ int reduce_min_sync(unsigned mask, int value) {
  return detail::reduce_lanes(mask, value,
                              [](int a, int b) { return a < b ? a : b; });
}
__device__ __forceinline__ unsigned reduce_max_sync(unsigned mask,
                                                    unsigned value) {
  return detail::reduce_lanes(
      mask, value, [](unsigned a, unsigned b) { return a > b ? a : b; });
}
__device__ __forceinline__ int reduce_max_sync(unsigned mask, int value) {
  return detail::reduce_lanes(mask, value,
                              [](int a, int b) { return a > b ? a : b; });
}
__device__ __forceinline__ unsigned reduce_and_sync(unsigned mask,
                                                    unsigned value) {
  return detail::reduce_lanes(mask, value,
                              [](unsigned a, unsigned b) { return a & b; });
}
__device__ __forceinline__ unsigned reduce_or_sync(unsigned mask,
                                                   unsigned value) {
  return detail::reduce_lanes(mask, value,
                              [](unsigned a, unsigned b) { return a | b; });
}
__device__ __forceinline__ unsigned reduce_xor_sync(unsigned mask,
                                                    unsigned value) {
  return detail::reduce_lanes(mask, value,
                              [](unsigned a, unsigned b) { return a ^ b; });
}

#elif defined(__CUDACC__)

#define HIPSHIFT_MAYBE_UNSET

#define HIPSHIFT_WARP_REGISTER(name, ptx)                                      \
  __device__ __forceinline__ unsigned name() {                                 \
    unsigned value;                                                            \
    asm("mov.u32 %0, %%" ptx ";" : "=r"(value));                               \
    return value;                                                              \
  }
HIPSHIFT_WARP_REGISTER(lane_id, "laneid")
HIPSHIFT_WARP_REGISTER(lanemask_eq, "lanemask_eq")
HIPSHIFT_WARP_REGISTER(lanemask_lt, "lanemask_lt")
HIPSHIFT_WARP_REGISTER(lanemask_le, "lanemask_le")
HIPSHIFT_WARP_REGISTER(lanemask_gt, "lanemask_gt")
HIPSHIFT_WARP_REGISTER(lanemask_ge, "lanemask_ge")
#undef HIPSHIFT_WARP_REGISTER

// Templates, so that an intrinsic which the target lacks matters only if it is
// used.
#define HIPSHIFT_WARP_INTRINSIC(name)                                          \
  template <class... Args>                                                     \
  __device__ __forceinline__ auto name(Args... args) {                         \
    return __##name(args...);                                                  \
  }
HIPSHIFT_WARP_INTRINSIC(shfl_sync)
HIPSHIFT_WARP_INTRINSIC(shfl_up_sync)
HIPSHIFT_WARP_INTRINSIC(shfl_down_sync)
HIPSHIFT_WARP_INTRINSIC(shfl_xor_sync)
HIPSHIFT_WARP_INTRINSIC(match_any_sync)
HIPSHIFT_WARP_INTRINSIC(match_all_sync)
HIPSHIFT_WARP_INTRINSIC(reduce_add_sync)
HIPSHIFT_WARP_INTRINSIC(reduce_min_sync)
HIPSHIFT_WARP_INTRINSIC(reduce_max_sync)
HIPSHIFT_WARP_INTRINSIC(reduce_and_sync)
HIPSHIFT_WARP_INTRINSIC(reduce_or_sync)
HIPSHIFT_WARP_INTRINSIC(reduce_xor_sync)
#undef HIPSHIFT_WARP_INTRINSIC

__device__ __forceinline__ unsigned ballot_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate);
}
__device__ __forceinline__ unsigned activemask() { return __activemask(); }
__device__ __forceinline__ int any_sync(unsigned mask, int predicate) {
  return __any_sync(mask, predicate);
}
__device__ __forceinline__ int all_sync(unsigned mask, int predicate) {
  return __all_sync(mask, predicate);
}
__device__ __forceinline__ int uni_sync(unsigned mask, int predicate) {
  return __uni_sync(mask, predicate);
}
__device__ __forceinline__ void syncwarp(unsigned mask = 0xffffffffU) {
  __syncwarp(mask);
}

#endif

#if defined(__HIP__) || defined(__CUDACC__)

// The forms from before CUDA 9, which take whichever lanes are active.
__device__ __forceinline__ unsigned ballot(int predicate) {
  return ballot_sync(activemask(), predicate);
}
__device__ __forceinline__ int any(int predicate) {
  return any_sync(activemask(), predicate);
}
__device__ __forceinline__ int all(int predicate) {
  return all_sync(activemask(), predicate);
}
#define HIPSHIFT_ACTIVE_SHUFFLE(name)                                          \
  template <class T, class... Args>                                            \
  __device__ __forceinline__ auto name(HIPSHIFT_MAYBE_UNSET T value,           \
                                       Args... args) {                         \
    return hipshift::name##_sync(activemask(), value, args...);                \
  }
HIPSHIFT_ACTIVE_SHUFFLE(shfl)
HIPSHIFT_ACTIVE_SHUFFLE(shfl_up)
HIPSHIFT_ACTIVE_SHUFFLE(shfl_down)
HIPSHIFT_ACTIVE_SHUFFLE(shfl_xor)
#undef HIPSHIFT_ACTIVE_SHUFFLE

#endif

} // namespace hipshift
#endif // __cplusplus

#endif // HIPSHIFT_WARP_H
