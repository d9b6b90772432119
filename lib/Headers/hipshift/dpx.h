// hipshift: off
// CUDA's dynamic programming intrinsics: fused minima, maxima and sums.

#ifndef HIPSHIFT_DPX_H
#define HIPSHIFT_DPX_H

#if defined(__HIP__)

#include "simd.h"
#include <type_traits>

namespace hipshift {

// The three-operand forms of `op`, min or max, on a Word made of Lanes.
#define HIPSHIFT_DPX_THREE(op, type, Word, Lane)                               \
  __host__ __device__ inline Word vi##op##3_##type(Word a, Word b, Word c) {   \
    using detail::to_lanes;                                                    \
    return detail::to_word(__builtin_elementwise_##op(                         \
        __builtin_elementwise_##op(to_lanes<Lane>(a), to_lanes<Lane>(b)),      \
        to_lanes<Lane>(c)));                                                   \
  }                                                                            \
  __host__ __device__ inline Word viadd##op##_##type(Word a, Word b, Word c) { \
    using Wrapping = std::make_unsigned_t<Lane>;                               \
    const unsigned sum = detail::to_word(detail::to_lanes<Wrapping>(a) +       \
                                         detail::to_lanes<Wrapping>(b));       \
    return vi##op##3_##type(sum, c, c);                                        \
  }

// The forms that also raise negative lanes to zero.
#define HIPSHIFT_DPX_RELU(op, type, Word)                                      \
  __host__ __device__ inline Word vi##op##3_##type##_relu(Word a, Word b,      \
                                                          Word c) {            \
    return vimax3_##type(vi##op##3_##type(a, b, c), 0, 0);                     \
  }                                                                            \
  __host__ __device__ inline Word vi##op##_##type##_relu(Word a, Word b) {     \
    return vi##op##3_##type##_relu(a, b, b);                                   \
  }                                                                            \
  __host__ __device__ inline Word viadd##op##_##type##_relu(Word a, Word b,    \
                                                            Word c) {          \
    return vimax3_##type(viadd##op##_##type(a, b, c), 0, 0);                   \
  }

// The forms that also tell, for each lane, whether `a` was chosen.
#define HIPSHIFT_DPX_CHOICE(op, sign, Word)                                    \
  __host__ __device__ inline Word vib##op##_##sign##32(Word a, Word b,         \
                                                       bool *chose_a) {        \
    const Word result = vi##op##3_##sign##32(a, b, b);                         \
    *chose_a = result == a;                                                    \
    return result;                                                             \
  }                                                                            \
  __host__ __device__ inline unsigned vib##op##_##sign##16x2(                  \
      unsigned a, unsigned b, bool *high, bool *low) {                         \
    const unsigned result = vi##op##3_##sign##16x2(a, b, b);                   \
    *high = (result ^ a) >> 16 == 0;                                           \
    *low = (result ^ a) << 16 == 0;                                            \
    return result;                                                             \
  }

#define HIPSHIFT_DPX(op)                                                       \
  HIPSHIFT_DPX_THREE(op, s32, int, int)                                        \
  HIPSHIFT_DPX_THREE(op, u32, unsigned, unsigned)                              \
  HIPSHIFT_DPX_THREE(op, s16x2, unsigned, short)                               \
  HIPSHIFT_DPX_THREE(op, u16x2, unsigned, unsigned short)                      \
  HIPSHIFT_DPX_RELU(op, s32, int)                                              \
  HIPSHIFT_DPX_RELU(op, s16x2, unsigned)                                       \
  HIPSHIFT_DPX_CHOICE(op, s, int)                                              \
  HIPSHIFT_DPX_CHOICE(op, u, unsigned)

HIPSHIFT_DPX(max)
HIPSHIFT_DPX(min)

#undef HIPSHIFT_DPX
#undef HIPSHIFT_DPX_CHOICE
#undef HIPSHIFT_DPX_RELU
#undef HIPSHIFT_DPX_THREE

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

// With the intrinsics' own parameter types, an operand is converted where it
// was before, and nvcc orders the instructions as it did. As templates, they
// need CUDA 12 only if they are called.
#define HIPSHIFT_DPX_TERNARY(Type, name)                                       \
  template <class T = Type>                                                    \
  __host__ __device__ __forceinline__ T name(decltype(T()) a, decltype(T()) b, \
                                             decltype(T()) c) {                \
    return __##name(a, b, c);                                                  \
  }
#define HIPSHIFT_DPX(name)                                                     \
  HIPSHIFT_DPX_TERNARY(int, name##_s32)                                        \
  HIPSHIFT_DPX_TERNARY(int, name##_s32_relu)                                   \
  HIPSHIFT_DPX_TERNARY(unsigned, name##_u32)                                   \
  HIPSHIFT_DPX_TERNARY(unsigned, name##_s16x2)                                 \
  HIPSHIFT_DPX_TERNARY(unsigned, name##_s16x2_relu)                            \
  HIPSHIFT_DPX_TERNARY(unsigned, name##_u16x2)
#define HIPSHIFT_DPX_PAIRS(extreme)                                            \
  HIPSHIFT_FORWARD(vi##extreme##_s32_relu)                                     \
  HIPSHIFT_FORWARD(vi##extreme##_s16x2_relu)                                   \
  HIPSHIFT_FORWARD(vib##extreme##_s32)                                         \
  HIPSHIFT_FORWARD(vib##extreme##_u32)                                         \
  HIPSHIFT_FORWARD(vib##extreme##_s16x2)                                       \
  HIPSHIFT_FORWARD(vib##extreme##_u16x2)

HIPSHIFT_DPX(vimax3)
HIPSHIFT_DPX(vimin3)
HIPSHIFT_DPX(viaddmax)
HIPSHIFT_DPX(viaddmin)
HIPSHIFT_DPX_PAIRS(max)
HIPSHIFT_DPX_PAIRS(min)

#undef HIPSHIFT_DPX_PAIRS
#undef HIPSHIFT_DPX
#undef HIPSHIFT_DPX_TERNARY

} // namespace hipshift

#endif

#endif // HIPSHIFT_DPX_H
