// hipshift: off
// PTX's video instructions, which work on the bytes and halves of a word.
#ifndef HIPSHIFT_PTX_VIDEO_H
#define HIPSHIFT_PTX_VIDEO_H

#include "ptx_bits.h"
#include "ptx_integer.h"

#if defined(__HIP__)
namespace hipshift::ptx {

enum video_op {
  vadd,
  vsub,
  vavrg,
  vabsdiff,
  vmin,
  vmax,
  vshl_clamp,
  vshl_wrap,
  vshr_clamp,
  vshr_wrap,
  veq,
  vne,
  vlt,
  vle,
  vgt,
  vge
};

namespace detail {

template <video_op Op, class T> __device__ __forceinline__ T compute(T a, T b) {
  const unsigned count = Op == vshl_wrap || Op == vshr_wrap ? b & 31
                         : b < 32                           ? b
                                                            : 32;
  switch (Op) {
  case vadd:
    return a + b;
  case vsub:
    return a - b;
  case vavrg:
    return (a + b + (a + b >= 0)) >> 1;
  case vabsdiff:
    return a < b ? b - a : a - b;
  case vmin:
    return a < b ? a : b;
  case vmax:
    return a > b ? a : b;
  case vshl_clamp:
  case vshl_wrap: // The intermediate result has 34 bits.
    return bfe<T>(shl<T>(a, count), 0, 34);
  case vshr_clamp:
  case vshr_wrap:
    return shr<T>(a, count);
  case veq:
    return a == b;
  case vne:
    return a != b;
  case vlt:
    return a < b;
  case vle:
    return a <= b;
  case vgt:
    return a > b;
  case vge:
    return a >= b;
  }
}

} // namespace detail

/// A scalar instruction's exact result, before any secondary operation. With
/// .sat, it is clamped to the range of D.
template <video_op Op, class D, class A, class B, unsigned M = 0>
__device__ __forceinline__ reg<int64_t> video(reg<A> a, reg<B> b) {
  const int64_t result = detail::compute<Op, int64_t>(a.value, b.value);
  return (M & sat) != 0 ? detail::clamp<D>(result) : result;
}

/// A two-way or four-way instruction on elements of types D, A and B. Bit i of
/// `mask` says whether element i takes part.
template <video_op Op, class D, class A, class B, unsigned M = 0>
__device__ __forceinline__ b32 video_simd(b32 a, b32 b, b32 c,
                                          unsigned mask = 0xf) {
  if (Op == vabsdiff && M == accumulate && mask == 0xf &&
      std::is_same<A, uint8_t>::value && std::is_same<B, uint8_t>::value)
    return __builtin_amdgcn_sad_u8(a.value, b.value, c.value);
#pragma unroll
  for (unsigned i = 0; i < 4 / sizeof(D); ++i) {
    if ((mask >> i & 1) == 0)
      continue;
    int result =
        detail::compute<Op, int>(part<A>(a, i).value, part<B>(b, i).value);
    if ((M & sat) != 0)
      result = detail::clamp<D>(result);
    c = (M & accumulate) != 0
            ? add<uint32_t>(c, result)
            : bfi<uint32_t>(result, c, i * detail::width<D>, detail::width<D>);
  }
  return c;
}

/// How vmad combines the product with its third operand.
enum vmad_form { plus, plus_one, negated_product, minus };

template <class A, class B, vmad_form Form, int Shift, unsigned M = 0>
__device__ __forceinline__ b32 vmad(reg<A> a, reg<B> b, b32 c) {
  constexpr bool is_signed = std::is_signed<A>::value ||
                             std::is_signed<B>::value ||
                             Form == negated_product || Form == minus;
  using result_t = std::conditional_t<is_signed, int32_t, uint32_t>;
  const __int128 product = __int128{a.value} * b.value;
  const auto addend = static_cast<result_t>(Form == minus ? ~c.value : c.value);
  const __int128 total = ((Form == negated_product ? ~product : product) +
                          addend + (Form != plus)) >>
                         Shift;
  if ((M & sat) == 0)
    return static_cast<uint32_t>(total);
  return total < 0 ? detail::clamp<result_t>(static_cast<int64_t>(total))
                   : detail::clamp<result_t>(static_cast<uint64_t>(total));
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_VIDEO_H
