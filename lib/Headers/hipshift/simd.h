// hipshift: off
// CUDA's SIMD intrinsics, which work on the two halves or four bytes of a word.

#ifndef HIPSHIFT_SIMD_H
#define HIPSHIFT_SIMD_H

#if defined(__HIP__)

#include <hip/hip_runtime.h>

namespace hipshift {
namespace detail {

template <class Lane>
using lanes = Lane __attribute__((ext_vector_type(4 / sizeof(Lane))));

template <class Lane>
__host__ __device__ inline lanes<Lane> to_lanes(unsigned word) {
  return __builtin_bit_cast(lanes<Lane>, word);
}

template <class Lanes> __host__ __device__ inline unsigned to_word(Lanes v) {
  return __builtin_bit_cast(unsigned, v);
}

// The mean of signed lanes, with halves rounded away from zero.
template <class Lanes> __device__ inline Lanes signed_mean(Lanes a, Lanes b) {
  const Lanes floor = (a & b) + ((a ^ b) >> 1);
  return floor + ((a ^ b) & (floor >= 0) & 1);
}

} // namespace detail

// Defines name2 and name4 from an expression over the vectors a and b.
#define HIPSHIFT_SIMD_WIDTH(name, Lane, result)                                \
  __device__ inline unsigned name(unsigned x, unsigned y) {                    \
    const auto a = detail::to_lanes<Lane>(x), b = detail::to_lanes<Lane>(y);   \
    return detail::to_word(result);                                            \
  }
#define HIPSHIFT_SIMD(name, sign, result)                                      \
  HIPSHIFT_SIMD_WIDTH(name##2, sign short, result)                             \
  HIPSHIFT_SIMD_WIDTH(name##4, sign char, result)

// Where the relation holds, vcmp sets a lane to all ones and vset to 1.
#define HIPSHIFT_SIMD_COMPARE(name, sign, relation)                            \
  HIPSHIFT_SIMD(vcmp##name, sign, relation)                                    \
  HIPSHIFT_SIMD(vset##name, sign, (relation) & 1)

HIPSHIFT_SIMD(vaddss, signed, __builtin_elementwise_add_sat(a, b))
HIPSHIFT_SIMD(vaddus, unsigned, __builtin_elementwise_add_sat(a, b))
HIPSHIFT_SIMD(vsubss, signed, __builtin_elementwise_sub_sat(a, b))
HIPSHIFT_SIMD(vsubus, unsigned, __builtin_elementwise_sub_sat(a, b))
HIPSHIFT_SIMD(vmaxs, signed, __builtin_elementwise_max(a, b))
HIPSHIFT_SIMD(vmaxu, unsigned, __builtin_elementwise_max(a, b))
HIPSHIFT_SIMD(vmins, signed, __builtin_elementwise_min(a, b))
HIPSHIFT_SIMD(vminu, unsigned, __builtin_elementwise_min(a, b))
HIPSHIFT_SIMD(vavgs, signed, detail::signed_mean(a, b))

HIPSHIFT_SIMD_COMPARE(eq, unsigned, a == b)
HIPSHIFT_SIMD_COMPARE(ne, unsigned, a != b)
HIPSHIFT_SIMD_COMPARE(ges, signed, a >= b)
HIPSHIFT_SIMD_COMPARE(geu, unsigned, a >= b)
HIPSHIFT_SIMD_COMPARE(gts, signed, a > b)
HIPSHIFT_SIMD_COMPARE(gtu, unsigned, a > b)
HIPSHIFT_SIMD_COMPARE(les, signed, a <= b)
HIPSHIFT_SIMD_COMPARE(leu, unsigned, a <= b)
HIPSHIFT_SIMD_COMPARE(lts, signed, a < b)
HIPSHIFT_SIMD_COMPARE(ltu, unsigned, a < b)

HIPSHIFT_SIMD_WIDTH(vadd2, unsigned short, a + b)
HIPSHIFT_SIMD_WIDTH(vsub2, unsigned short, a - b)
HIPSHIFT_SIMD_WIDTH(vavgu2, unsigned short, (a | b) - ((a ^ b) >> 1))
HIPSHIFT_SIMD_WIDTH(vhaddu2, unsigned short, (a & b) + ((a ^ b) >> 1))

// AMD has no packed byte sums. Leaving out each byte's top bit stops carries.
__device__ inline unsigned vadd4(unsigned a, unsigned b) {
  return ((a & 0x7f7f7f7fu) + (b & 0x7f7f7f7fu)) ^ ((a ^ b) & 0x80808080u);
}
__device__ inline unsigned vsub4(unsigned a, unsigned b) {
  return ((a | 0x80808080u) - (b & 0x7f7f7f7fu)) ^ (~(a ^ b) & 0x80808080u);
}

__device__ inline unsigned vavgu4(unsigned a, unsigned b) {
  return __builtin_amdgcn_lerp(a, b, 0x01010101u);
}
__device__ inline unsigned vhaddu4(unsigned a, unsigned b) {
  return __builtin_amdgcn_lerp(a, b, 0);
}
__device__ inline unsigned vsadu2(unsigned a, unsigned b) {
  return __builtin_amdgcn_sad_u16(a, b, 0);
}
__device__ inline unsigned vsadu4(unsigned a, unsigned b) {
  return __builtin_amdgcn_sad_u8(a, b, 0);
}

// Flipping the sign bits makes signed lanes unsigned and keeps their distance.
#define HIPSHIFT_SIMD_DERIVED(n, signs)                                        \
  __device__ inline unsigned vabsdiffu##n(unsigned a, unsigned b) {            \
    return vmaxu##n(a, b) - vminu##n(a, b);                                    \
  }                                                                            \
  __device__ inline unsigned vabsdiffs##n(unsigned a, unsigned b) {            \
    return vabsdiffu##n(a ^ (signs), b ^ (signs));                             \
  }                                                                            \
  __device__ inline unsigned vsads##n(unsigned a, unsigned b) {                \
    return vsadu##n(a ^ (signs), b ^ (signs));                                 \
  }                                                                            \
  __device__ inline unsigned vneg##n(unsigned a) { return vsub##n(0, a); }     \
  __device__ inline unsigned vnegss##n(unsigned a) { return vsubss##n(0, a); } \
  __device__ inline unsigned vabs##n(unsigned a) {                             \
    return vmaxs##n(a, vneg##n(a));                                            \
  }                                                                            \
  __device__ inline unsigned vabsss##n(unsigned a) {                           \
    return vmaxs##n(a, vnegss##n(a));                                          \
  }

HIPSHIFT_SIMD_DERIVED(2, 0x80008000u)
HIPSHIFT_SIMD_DERIVED(4, 0x80808080u)

#undef HIPSHIFT_SIMD_DERIVED
#undef HIPSHIFT_SIMD_COMPARE
#undef HIPSHIFT_SIMD
#undef HIPSHIFT_SIMD_WIDTH

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

#define HIPSHIFT_SIMD(name) HIPSHIFT_FORWARD(name##2) HIPSHIFT_FORWARD(name##4)
#define HIPSHIFT_SIMD_COMPARE(name)                                            \
  HIPSHIFT_SIMD(vcmp##name) HIPSHIFT_SIMD(vset##name)

HIPSHIFT_SIMD(vabs)
HIPSHIFT_SIMD(vabsdiffs)
HIPSHIFT_SIMD(vabsdiffu)
HIPSHIFT_SIMD(vabsss)
HIPSHIFT_SIMD(vadd)
HIPSHIFT_SIMD(vaddss)
HIPSHIFT_SIMD(vaddus)
HIPSHIFT_SIMD(vavgs)
HIPSHIFT_SIMD(vavgu)
HIPSHIFT_SIMD(vhaddu)
HIPSHIFT_SIMD(vmaxs)
HIPSHIFT_SIMD(vmaxu)
HIPSHIFT_SIMD(vmins)
HIPSHIFT_SIMD(vminu)
HIPSHIFT_SIMD(vneg)
HIPSHIFT_SIMD(vnegss)
HIPSHIFT_SIMD(vsads)
HIPSHIFT_SIMD(vsadu)
HIPSHIFT_SIMD(vsub)
HIPSHIFT_SIMD(vsubss)
HIPSHIFT_SIMD(vsubus)
HIPSHIFT_SIMD_COMPARE(eq)
HIPSHIFT_SIMD_COMPARE(ne)
HIPSHIFT_SIMD_COMPARE(ges)
HIPSHIFT_SIMD_COMPARE(geu)
HIPSHIFT_SIMD_COMPARE(gts)
HIPSHIFT_SIMD_COMPARE(gtu)
HIPSHIFT_SIMD_COMPARE(les)
HIPSHIFT_SIMD_COMPARE(leu)
HIPSHIFT_SIMD_COMPARE(lts)
HIPSHIFT_SIMD_COMPARE(ltu)

#undef HIPSHIFT_SIMD_COMPARE
#undef HIPSHIFT_SIMD

} // namespace hipshift

#endif

#endif // HIPSHIFT_SIMD_H
