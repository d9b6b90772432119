// hipshift: off
// A warp's matrix product, with every value where NVIDIA keeps it.
//
// Lane 4g + t holds the quarter t of some of A's rows g, g + 8 and of B's
// column g, and gets the columns 2t and 2t + 1 of those rows of the product.
// A has `Rows` rows in each lane. A quarter takes `Depth` registers, and A's
// are ordered by depth, then by row.
#ifndef HIPSHIFT_MATRIX_H
#define HIPSHIFT_MATRIX_H

#include "matrix_cores.h"

#if defined(__HIP__)
namespace hipshift::matrix {

using detail::read_lane;
using detail::read_wave_lane;

/// Right on every GPU, whatever the wavefront's other warp does.
template <class A, class B, int Rows, int Depth>
__device__ __forceinline__ array<sum_t<A>, 2 * Rows>
multiply_by_shuffles(const words<A, Rows * Depth> &a,
                     const words<B, Depth> &b) {
  const unsigned lane = lane_id();
  array<sum_t<A>, 2 * Rows> sums{};
  // Where it is only the way out, it should be small.
  [[maybe_unused]] constexpr int copies = has_cores<A> ? 1 : 4;
#pragma unroll copies
  for (unsigned t = 0; t < 4; ++t) {
#pragma unroll
    for (int k = 0; k < Depth; ++k) {
      const word<B> even = read_lane(b[k], lane % 4 * 8 + t);
      const word<B> odd = read_lane(b[k], lane % 4 * 8 + 4 + t);
#pragma unroll
      for (int row = 0; row < Rows; ++row) {
        const word<A> left = read_lane(a[k * Rows + row], lane / 4 * 4 + t);
        sums[2 * row] = dot<A, B>(left, even, sums[2 * row]);
        sums[2 * row + 1] = dot<A, B>(left, odd, sums[2 * row + 1]);
      }
    }
  }
  return sums;
}

#if defined(HIPSHIFT_MFMA)

/// X is the 8 columns of each warp's B, and Y is 8 rows of each warp's A. The
/// half of the product that mixes the warps is dropped.
template <class A, class B, int Rows, int Depth>
__device__ __forceinline__ array<sum_t<A>, 2 * Rows>
multiply_on_cores(const words<A, Rows * Depth> &a, const words<B, Depth> &b) {
  if (!can_use_mfma<A>(a, b))
    return multiply_by_shuffles<A, B, Rows, Depth>(a, b);

  // MFMA has the quarter in a lane's high bits, where NVIDIA has it in the low.
  const unsigned t = __lane_id() / 16, line = __lane_id() % 16;
  // The results for a row of X go to one register of 16 lanes. Those of group t
  // and register 2w + e are to be warp w's column 2t + e.
  const unsigned group = is_one_of<A, double> ? line % 4 : line / 4;
  const unsigned index = is_one_of<A, double> ? line / 4 : line % 4;
  const unsigned column = index / 2 * 8 + 2 * group + index % 2;

  constexpr int step = mfma_words<A>;
  array<vector<sum_t<A>, 4>, Rows> products{};
#pragma unroll
  for (int k = 0; k < Depth; k += step) {
    words<B, step> x{};
    array<words<A, step>, Rows> y{};
#pragma unroll
    for (int i = 0; i < step && k + i < Depth; ++i) {
      x[i] = read_wave_lane(b[k + i], 4 * column + t);
#pragma unroll
      for (int row = 0; row < Rows; ++row)
        y[row][i] = read_wave_lane(a[(k + i) * Rows + row], 4 * line + t);
    }
#pragma unroll
    for (int row = 0; row < Rows; ++row)
      products[row] = mfma_16x16<B, A>(x, y[row], products[row]);
  }

  array<sum_t<A>, 2 * Rows> sums;
#pragma unroll
  for (int i = 0; i < 2 * Rows; ++i) {
    const sum_t<A> first = products[i / 2][i % 2];
    const sum_t<A> second = products[i / 2][2 + i % 2];
    sums[i] = read_wave_lane(line < 8 ? first : second,
                             __lane_id() % 4 * 16 + __lane_id() / 4);
  }
  return sums;
}

#elif defined(HIPSHIFT_WMMA)

/// `own` where bit 2 of the lane's number is `Bit`, else the `other` of the
/// lane that differs in that bit.
template <int Bit, class T>
__device__ __forceinline__ T own_or_neighbours(T own, T other) {
  constexpr int row_xmask_4 = 0x164, written_quads = Bit == 0 ? 0b1010 : 0b0101;
  return view<T>(__builtin_amdgcn_update_dpp(view<int>(own), view<int>(other),
                                             row_xmask_4, 0xf, written_quads,
                                             false));
}

/// X is A, and Y is B with each column twice, so ordered that a lane gets one
/// of its own two columns, and its neighbour the other.
template <class A, class B, int Rows, int Depth>
__device__ __forceinline__ array<sum_t<A>, 2 * Rows>
multiply_on_cores(const words<A, Rows * Depth> &a, const words<B, Depth> &b) {
  const unsigned lane = lane_id(), line = lane % 16;
  const unsigned first_t = HIPSHIFT_WMMA == 11 ? 0 : lane / 16 * 2;
  const unsigned column = 2 * (line % 4) + line / 4 % 2;
  // The results for a row of X go to one register of 16 lanes. Those of group h
  // and register 4u + r are to be the row 8u + 4h + r.
  const unsigned group = HIPSHIFT_WMMA == 11 ? line % 2 : line / 8;
  const unsigned index = HIPSHIFT_WMMA == 11 ? line / 2 : line % 8;
  const unsigned g = 4 * group + index % 4, u = index / 4;

  constexpr int step = sizeof(A);
  vector<sum_t<A>, 8> products = 0;
#pragma unroll
  for (int k = 0; k < Depth; k += step) {
    wmma_operand<A> x{};
    wmma_operand<B> y{};
#pragma unroll
    for (int i = 0; i < step && k + i < Depth; ++i) {
      const word<A> top = a[(k + i) * Rows];
      const word<A> bottom = a[(k + i) * Rows + Rows - 1];
#pragma unroll
      for (int t = 0; t < wmma_quarters; t += 2) {
        // A lane offers one register at a time, so the two rows read two
        // quarters in opposite orders.
        const unsigned source = 4 * g + first_t + t;
        const word<A> one = read_wave_lane(lane % 2 ? bottom : top, source + u);
        const word<A> two =
            read_wave_lane(lane % 2 ? top : bottom, source + 1 - u);
        x[t * step + i] = u ? two : one;
        x[(t + 1) * step + i] = u ? one : two;
      }
#pragma unroll
      for (int t = 0; t < wmma_quarters; ++t)
        y[t * step + i] = read_wave_lane(b[k + i], 4 * column + first_t + t);
    }
    products = wmma_16x16<A, B>(x, y, products);
  }

  // Left free, the scheduler starts all products at once, and spills.
  __builtin_amdgcn_sched_barrier(0);
  const auto all = view<array<sum_t<A>, 8>>(products);
  array<sum_t<A>, 2 * Rows> sums;
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    const sum_t<A> r0 = all[4 * row], r1 = all[4 * row + 1];
    const sum_t<A> r2 = all[4 * row + 2], r3 = all[4 * row + 3];
    const sum_t<A> even = line < 8 ? r0 : r2, odd = line < 8 ? r1 : r3;
    sums[2 * row] = own_or_neighbours<0>(even, odd);
    sums[2 * row + 1] = own_or_neighbours<1>(odd, even);
  }
  return sums;
}

#else

template <class A, class B, int Rows, int Depth>
__device__ array<sum_t<A>, 2 * Rows>
multiply_on_cores(const words<A, Rows * Depth> &, const words<B, Depth> &);

#endif

template <class T, int Count>
__device__ __forceinline__ words<T, Count * growth<T>>
as_factors(const words<T, Count> &a) {
  words<T, Count * growth<T>> result;
#pragma unroll
  for (int i = 0; i < Count * growth<T>; ++i)
    result[i] = factors<T>(a[i % Count], i / Count);
  return result;
}

/// Integers wrap, or saturate once at the end.
template <class T>
__device__ __forceinline__ T add(T product, T c, bool saturate) {
  if constexpr (is_one_of<T, int>)
    return saturate ? __builtin_elementwise_add_sat(product, c)
                    : static_cast<int>(static_cast<unsigned>(product) + c);
  else
    return product + c;
}

/// C is added last, so it never changes lanes.
template <class A, class B, int Rows, int Depth>
__device__ __forceinline__ void
multiply_into(array<sum_t<A>, 2 * Rows> &c, const words<A, Rows * Depth> &a,
              const words<B, Depth> &b, bool saturate) {
  using left = factor_t<A>;
  using right = factor_t<B>;
  array<sum_t<A>, 2 * Rows> products;
  if constexpr (has_cores<left>)
    products = multiply_on_cores<left, right, Rows, Depth * growth<A>>(
        as_factors<A>(a), as_factors<B>(b));
  else
    products = multiply_by_shuffles<left, right, Rows, Depth * growth<A>>(
        as_factors<A>(a), as_factors<B>(b));
#pragma unroll
  for (int i = 0; i < 2 * Rows; i += 2) {
    vector<sum_t<A>, 2> pair = {add(products[i], c[i], saturate),
                                add(products[i + 1], c[i + 1], saturate)};
    // Else the sums of a loop all sink to its end, and the products fill the
    // registers.
    asm volatile("" : "+v"(pair));
    c[i] = pair[0];
    c[i + 1] = pair[1];
  }
}

} // namespace hipshift::matrix
#endif

#endif // HIPSHIFT_MATRIX_H
