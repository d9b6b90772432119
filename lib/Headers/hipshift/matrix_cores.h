// hipshift: off
// AMD's matrix instructions, by the type of their elements.
//
// Each adds the product of X and Y to `sum`. Lanes hold rows of X and columns
// of Y; where each lies is in AMD's instruction set guides.
#ifndef HIPSHIFT_MATRIX_CORES_H
#define HIPSHIFT_MATRIX_CORES_H

#include "matrix_types.h"

// A build may define HIPSHIFT_NO_MATRIX_CORES, to multiply with shuffles alone.
#if defined(HIPSHIFT_NO_MATRIX_CORES) || !defined(__HIP_DEVICE_COMPILE__)
#elif defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) ||     \
    defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
#define HIPSHIFT_MFMA
#elif defined(__GFX11__)
#define HIPSHIFT_WMMA 11
#elif defined(__gfx1200__) || defined(__gfx1201__) || defined(__gfx12_generic__)
#define HIPSHIFT_WMMA 12
#endif

#if defined(__HIP__)
namespace hipshift::matrix {

#if defined(HIPSHIFT_MFMA)

template <class T>
constexpr bool has_cores =
    is_one_of<T, f16, bf16, float, double, int8_t, uint8_t>;

#if defined(__gfx90a__)
constexpr bool is_gfx90a = true;
#else
constexpr bool is_gfx90a = false;
#endif

/// The registers of each operand of mfma_16x16.
template <class T>
constexpr int mfma_words =
    sizeof(T) == 2 || (sizeof(T) == 1 && !is_gfx90a) ? 2 : 1;

/// Whether an element is subnormal, or so small that a sum of products can be.
template <class T, int Count>
__device__ __forceinline__ bool may_flush(const words<T, Count> &a) {
  using halves = vector<uint16_t, 2>;
  constexpr int least_exponent = is_one_of<T, bf16> ? 127 - 56 : 1;
  // Times -2, the sign is gone, and the smallest numbers are the greatest.
  halves greatest = 0;
#pragma unroll
  for (const uint32_t both : a.items)
    greatest = __builtin_elementwise_max(greatest,
                                         view<halves>(both) * uint16_t{0xfffe});
  return __builtin_elementwise_max(greatest[0], greatest[1]) >
         0x10000 - 2 * least_exponent * ptx::detail::format<T>::smallest_normal;
}

/// Whether MFMA is right here. It ignores the execution mask, so it would
/// overwrite the registers of a warp that is elsewhere; and gfx90a flushes
/// subnormal numbers in 16-bit products. A build whose warps multiply only in
/// pairs may define HIPSHIFT_WHOLE_WAVEFRONTS, which the simulator holds it to.
template <class T, class... Operands>
__device__ __forceinline__ bool
can_use_mfma([[maybe_unused]] const Operands &...operands) {
  bool is_exact = true;
  if constexpr (is_gfx90a && sizeof(T) == 2)
    is_exact = (int{may_flush<T>(operands)} | ...) == 0;
#if defined(HIPSHIFT_WHOLE_WAVEFRONTS)
  else
    return true;
#endif
  return __builtin_expect(__builtin_amdgcn_ballot_w64(is_exact) == ~0ULL, 1);
}

/// MFMA's bytes are signed, so an unsigned one's lowest bit is multiplied
/// apart.
template <class X, class Y, int Count, class Sum, class Mfma>
__device__ __forceinline__ Sum as_signed(array<uint32_t, Count> x,
                                         array<uint32_t, Count> y, Sum sum,
                                         Mfma mfma) {
  constexpr bool in_x = is_one_of<X, uint8_t>;
  auto high = in_x ? x : y, low = high;
#pragma unroll
  for (int i = 0; i < Count; ++i) {
    high[i] = high[i] >> 1 & 0x7f7f7f7f;
    low[i] &= 0x01010101;
  }
  if constexpr (in_x)
    return 2 * as_signed<int8_t, Y>(high, y, Sum{}, mfma) +
           as_signed<int8_t, Y>(low, y, sum, mfma);
  else if constexpr (is_one_of<Y, uint8_t>)
    return 2 * mfma(x, high, Sum{}) + mfma(x, low, sum);
  else
    return mfma(x, y, sum);
}

/// One product of 16 rows by 16 columns in the whole wavefront.
template <class X, class Y>
__device__ __forceinline__ vector<sum_t<X>, 4>
mfma_16x16(words<X, mfma_words<X>> x, words<Y, mfma_words<X>> y,
           vector<sum_t<X>, 4> sum) {
  if constexpr (is_one_of<uint8_t, X, Y>) {
    return as_signed<X, Y>(x, y, sum, mfma_16x16<int8_t, int8_t>);
  } else if constexpr (is_one_of<X, int8_t>) {
#if defined(__gfx90a__)
    return __builtin_amdgcn_mfma_i32_16x16x16i8(x[0], y[0], sum, 0, 0, 0);
#else
    return __builtin_amdgcn_mfma_i32_16x16x32_i8(
        view<int64_t>(x), view<int64_t>(y), sum, 0, 0, 0);
#endif
  } else if constexpr (is_one_of<X, f16>) {
    return __builtin_amdgcn_mfma_f32_16x16x16f16(
        view<vector<f16, 4>>(x), view<vector<f16, 4>>(y), sum, 0, 0, 0);
  } else if constexpr (is_one_of<X, bf16>) {
    return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(
        view<vector<short, 4>>(x), view<vector<short, 4>>(y), sum, 0, 0, 0);
  } else if constexpr (is_one_of<X, float>) {
    return __builtin_amdgcn_mfma_f32_16x16x4f32(view<float>(x), view<float>(y),
                                                sum, 0, 0, 0);
  } else {
    return __builtin_amdgcn_mfma_f64_16x16x4f64(x[0], y[0], sum, 0, 0, 0);
  }
}

/// A product of 4 by 4 by 4 in each quad of lanes. Every 16 lanes take X from
/// their quad number `Quad`, so no value leaves its warp.
template <class T, int Quad>
__device__ __forceinline__ vector<sum_t<T>, 4>
mfma_4x4(words<T, sizeof(T)> x, words<T, sizeof(T)> y,
         vector<sum_t<T>, 4> sum) {
  constexpr int four_quads = 2;
  if constexpr (is_one_of<T, uint8_t>)
    return as_signed<T, T>(x, y, sum, mfma_4x4<int8_t, Quad>);
  else if constexpr (is_one_of<T, f16>)
    return __builtin_amdgcn_mfma_f32_4x4x4f16(view<vector<f16, 4>>(x),
                                              view<vector<f16, 4>>(y), sum,
                                              four_quads, Quad, 0);
  else if constexpr (is_one_of<T, bf16>)
    return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(view<vector<short, 4>>(x),
                                                  view<vector<short, 4>>(y),
                                                  sum, four_quads, Quad, 0);
  else
    return __builtin_amdgcn_mfma_i32_4x4x4i8(x[0], y[0], sum, four_quads, Quad,
                                             0);
}

#elif defined(HIPSHIFT_WMMA)

template <class T>
constexpr bool has_cores = is_one_of<T, f16, bf16, int8_t, uint8_t>;

/// The quarters of a row or column that a lane holds. On gfx11 both halves of
/// the wavefront hold all four.
constexpr int wmma_quarters = HIPSHIFT_WMMA == 11 ? 4 : 2;

template <class T> using wmma_operand = words<T, wmma_quarters * sizeof(T)>;

/// One product of 16 by 16 by 16.
template <class X, class Y>
__device__ __forceinline__ vector<sum_t<X>, 8>
wmma_16x16(wmma_operand<X> x, wmma_operand<Y> y, vector<sum_t<X>, 8> sum) {
#if HIPSHIFT_WMMA == 11
#define HIPSHIFT_WMMA_BUILTIN(types) __builtin_amdgcn_wmma_##types##_w32
#else
#define HIPSHIFT_WMMA_BUILTIN(types) __builtin_amdgcn_wmma_##types##_w32_gfx12
#endif
  if constexpr (is_one_of<X, f16>) {
    using operand = vector<f16, 4 * wmma_quarters>;
    return HIPSHIFT_WMMA_BUILTIN(f32_16x16x16_f16)(view<operand>(x),
                                                   view<operand>(y), sum);
  } else if constexpr (is_one_of<X, bf16>) {
    using operand = vector<short, 4 * wmma_quarters>;
    return HIPSHIFT_WMMA_BUILTIN(f32_16x16x16_bf16)(view<operand>(x),
                                                    view<operand>(y), sum);
  } else {
    using operand = vector<int, wmma_quarters>;
    return HIPSHIFT_WMMA_BUILTIN(i32_16x16x16_iu8)(
        std::is_signed<X>::value, view<operand>(x), std::is_signed<Y>::value,
        view<operand>(y), sum, /*clamp=*/false);
  }
#undef HIPSHIFT_WMMA_BUILTIN
}

#else

template <class T> constexpr bool has_cores = false;

#endif

} // namespace hipshift::matrix
#endif

#endif // HIPSHIFT_MATRIX_CORES_H
