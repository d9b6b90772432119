// hipshift: off
// PTX's mma.sync, ldmatrix, stmatrix and movmatrix.
#ifndef HIPSHIFT_PTX_MATRIX_H
#define HIPSHIFT_PTX_MATRIX_H

#include "matrix.h"
#include "ptx_memory.h"

#if defined(__HIP__)
namespace hipshift::ptx {

/// The registers of a vector destination.
template <class T, int Count> struct results {
  matrix::words<T, Count> values;

  template <class... Outputs>
  __device__ __forceinline__ void assign_to(Outputs &&...outputs) const {
    int index = 0;
    ((outputs = reg<matrix::word<T>>(values[index++])), ...);
  }
};

namespace detail {

template <class T> using operand = reg<matrix::word<T>>;

template <class T, int Count>
__device__ __forceinline__ matrix::words<T, Count>
words_of(const operand<T> (&registers)[Count]) {
  return __builtin_bit_cast(matrix::words<T, Count>, registers);
}

template <class T, int Count>
using results_of = results<T, Count * sizeof(T) / sizeof(matrix::word<T>)>;

/// One of the four halves that `lane` has in two registers.
__device__ __forceinline__ float half_at(const b32 (&registers)[2],
                                         unsigned lane, unsigned index) {
  return view<f16>(
      matrix::read_lane(view<uint64_t>(words_of<f16>(registers)), lane) >>
      16 * index);
}

/// Where the caller's two elements of each matrix lie. Lane 8i + r has the
/// address of row r of matrix i, and lane 4g + t gets the elements 2t and
/// 2t + 1 of row g.
__device__ __forceinline__ matrix::array<address, 4> pairs_of(address row) {
  const unsigned t = lane_id() % 4;
  const int of_t =
      matrix::read_lane(cvta_to_shared(row).value, 8 * t + lane_id() / 4);
  const auto of = [&](auto from_lane_of_quad) {
    return shared(__builtin_amdgcn_mov_dpp(of_t,
                                           0b01010101 * from_lane_of_quad.value,
                                           0xf, 0xf, true),
                  4 * t);
  };
  return {of(matrix::constant<0>()), of(matrix::constant<1>()),
          of(matrix::constant<2>()), of(matrix::constant<3>())};
}

} // namespace detail

/// Every shape that is 8 columns wide and spans the warp. The numbers of
/// registers tell them apart.
template <class D, class A, class B, class C, unsigned M = 0, int InA, int InB,
          int InC>
__device__ __forceinline__ auto mma(const detail::operand<A> (&a)[InA],
                                    const detail::operand<B> (&b)[InB],
                                    const detail::operand<C> (&c)[InC]) {
  constexpr int rows = InA / InB;
  auto sums = matrix::converted<matrix::sum_t<A>>(
      __builtin_bit_cast(matrix::array<C, 2 * rows>, c));
  matrix::multiply_into<A, B, rows, InB>(sums, detail::words_of<A>(a),
                                         detail::words_of<B>(b),
                                         (M & satfinite) != 0);
  return __builtin_bit_cast(detail::results_of<D, 2 * rows>,
                            matrix::converted<D>(sums));
}

enum layout { by_rows, by_columns };

/// m8n8k4 of halves, in which quads q and q + 4 make a product of their own.
template <class D, class C, layout A, layout B, int InC>
__device__ __forceinline__ auto
mma_in_quads(const b32 (&a)[2], const b32 (&b)[2], const b32 (&c)[InC]) {
  const unsigned lane = lane_id(), quad = lane & 12;
  const auto holder = [&](unsigned line, unsigned place) {
    return line / 4 * 16 + quad + place;
  };
  const auto before = __builtin_bit_cast(matrix::array<C, 8>, c);
  matrix::array<D, 8> after;
#pragma unroll
  for (unsigned i = 0; i < 8; ++i) {
    constexpr bool to_halves = std::is_same<D, f16>::value;
    const unsigned row =
        lane / 16 * 4 + (to_halves ? lane % 4 : (lane & 1) + (i & 2));
    const unsigned column = to_halves ? i : (i & 5) + (lane & 2);
    float sum = 0;
#pragma unroll
    for (unsigned k = 0; k < 4; ++k)
      sum +=
          (A == by_rows ? detail::half_at(a, holder(row, row % 4), k)
                        : detail::half_at(a, holder(row, k), row % 4)) *
          (B == by_columns ? detail::half_at(b, holder(column, column % 4), k)
                           : detail::half_at(b, holder(column, k), column % 4));
    if constexpr (std::is_same<C, D>::value)
      after[i] = sum + before[i];
    else
      after[i] = sum + detail::half_at({c[i / 4 * 2], c[i / 4 * 2 + 1]},
                                       holder(row, row % 4), column % 4);
  }
  return __builtin_bit_cast(detail::results_of<D, 8>, after);
}

__device__ __forceinline__ b32 movmatrix(b32 a) {
  const unsigned lane = lane_id(), source = lane % 4 * 8 + lane / 8;
  return __builtin_amdgcn_perm(matrix::read_lane(a.value, source + 4),
                               matrix::read_lane(a.value, source),
                               (lane & 4) != 0 ? 0x07060302 : 0x05040100);
}

template <int Count, layout Stored = by_rows>
__device__ __forceinline__ results<uint32_t, Count> ldmatrix(address row) {
  syncwarp();
  const auto pairs = detail::pairs_of(row);
  results<uint32_t, Count> loaded;
#pragma unroll
  for (int i = 0; i < Count; ++i) {
    const b32 pair = ld<uint32_t>(pairs[i]);
    loaded.values[i] = Stored == by_rows ? pair : movmatrix(pair);
  }
  return loaded;
}

template <layout Stored = by_rows, int Count>
__device__ __forceinline__ void stmatrix(address row, const b32 (&a)[Count]) {
  syncwarp();
  const auto pairs = detail::pairs_of(row);
#pragma unroll
  for (int i = 0; i < Count; ++i)
    st<uint32_t>(pairs[i], Stored == by_rows ? a[i] : movmatrix(a[i]));
  syncwarp();
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_MATRIX_H
