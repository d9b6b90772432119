// hipshift: off
// hipshift::native<Fragment>: a WMMA fragment whose elements lie where AMD's
// instructions want them. It is several times as fast, and serves code that
// treats all elements alike, as CUDA's manual asks.
#ifndef HIPSHIFT_WMMA_NATIVE_H
#define HIPSHIFT_WMMA_NATIVE_H

#include "wmma_fragment.h"

namespace hipshift {
namespace matrix {

template <class Fragment> struct native_of {
  using type = Fragment;
};

#if defined(HIPSHIFT_MFMA) || defined(HIPSHIFT_WMMA)

/// Lane 16h + j has a part of the column j of B and of the accumulator.
template <class Use> struct amd_layout;

#if HIPSHIFT_WMMA + 0 == 11
template <> struct amd_layout<wmma::accumulator> {
  static constexpr int size = 8;
  __device__ static place of_lane(unsigned lane) {
    return {lane / 16, lane % 16};
  }
  __device__ static constexpr place of_element(unsigned i) {
    return {2 * i, 0};
  }
};
#else
template <> struct amd_layout<wmma::accumulator> {
  static constexpr int size = 8;
  __device__ static place of_lane(unsigned lane) {
    return {lane / 16 * 8, lane % 16};
  }
  __device__ static constexpr place of_element(unsigned i) { return {i, 0}; }
};
#endif

#if HIPSHIFT_WMMA + 0 == 12
template <>
struct amd_layout<wmma::matrix_b> : amd_layout<wmma::accumulator> {};
#else
template <> struct amd_layout<wmma::matrix_b> {
  static constexpr int size = 16;
  __device__ static place of_lane(unsigned lane) { return {0, lane % 16}; }
  __device__ static constexpr place of_element(unsigned i) { return {i, 0}; }
};
#endif

#if defined(HIPSHIFT_WMMA)
template <> struct amd_layout<wmma::matrix_a> {
  using b = amd_layout<wmma::matrix_b>;
  static constexpr int size = b::size;
  __device__ static place of_lane(unsigned lane) {
    return b::of_lane(lane).transposed_if(true);
  }
  __device__ static constexpr place of_element(unsigned i) { return {0, i}; }
};
#else
/// Lane 16h + 4t + r has the quarter t of the rows 8h + r and 8h + r + 4.
template <> struct amd_layout<wmma::matrix_a> {
  static constexpr int size = 8;
  __device__ static place of_lane(unsigned lane) {
    return {lane / 16 * 8 + lane % 4, lane & 12};
  }
  __device__ static constexpr place of_element(unsigned i) {
    return {i & 4, i % 4};
  }
};
#endif

template <class Use, class T, class Layout = void>
using amd_fragment = laid_out<amd_layout<Use>, T, Layout>;

template <class Use, class T, class Layout>
struct native_of<wmma::fragment<Use, 16, 16, 16, T, Layout>> {
  using type = amd_fragment<Use, T, Layout>;
};

#if defined(HIPSHIFT_WMMA)

template <class T>
__device__ __forceinline__ void accumulate(array<sum_t<T>, 8> &sums,
                                           const wmma_operand<T> &a,
                                           const wmma_operand<T> &b) {
  sums = view<array<sum_t<T>, 8>>(
      wmma_16x16<T, T>(a, b, view<vector<sum_t<T>, 8>>(sums)));
}

#else

/// The way out where MFMA would be wrong.
template <class T, int Size = sizeof(T)>
__device__ __forceinline__ void
accumulate_by_shuffles(array<sum_t<T>, 8> &sums, const words<T, 2 * Size> &a,
                       words<T, 4 * Size> b) {
#pragma nounroll
  for (unsigned t = 0; t < 4; ++t) {
#pragma unroll
    for (int i = 0; i < 8 * Size; ++i) {
      const int row = i / Size, k = i % Size;
      const uint32_t left = read_wave_lane(
          a[row / 4 * Size + k], (__lane_id() & 48) + 4 * t + row % 4);
      sums[row] = dot<T, T>(left, b[k], sums[row]);
    }
    // An index that varies would put B in memory.
#pragma unroll
    for (int i = 0; i < 3 * Size; ++i)
      b[i] = b[i + Size];
  }
}

template <class T, int Size = sizeof(T)>
__device__ __forceinline__ void accumulate(array<sum_t<T>, 8> &sums,
                                           const words<T, 2 * Size> &a,
                                           const words<T, 4 * Size> &b) {
  if (!can_use_mfma<T>(a, b))
    return accumulate_by_shuffles<T>(sums, a, b);
  const auto x = view<array<words<T, Size>, 2>>(a);
  const auto y = view<array<words<T, Size>, 4>>(b);
  auto halves = view<array<vector<sum_t<T>, 4>, 2>>(sums);
  const auto quarter = [&](auto t) {
    halves[0] = mfma_4x4<T, t.value>(x[0], y[t], halves[0]);
    halves[1] = mfma_4x4<T, t.value>(x[1], y[t], halves[1]);
  };
  quarter(constant<0>());
  quarter(constant<1>());
  quarter(constant<2>());
  quarter(constant<3>());
  sums = view<array<sum_t<T>, 8>>(halves);
}

#endif

template <class As, class D, class T, class LayoutA, class LayoutB, class C>
__device__ __forceinline__ void
multiply_add(amd_fragment<wmma::accumulator, D> &d,
             const amd_fragment<wmma::matrix_a, T, LayoutA> &a,
             const amd_fragment<wmma::matrix_b, T, LayoutB> &b,
             const amd_fragment<wmma::accumulator, C> &c, bool saturate) {
  const auto before = read_sums<8>(c.x);
  auto sums = saturate ? decltype(before){} : before;
  accumulate<As>(sums, copy_as<uint32_t, sizeof a.x / 4>(a.x),
                 copy_as<uint32_t, sizeof b.x / 4>(b.x));
#pragma unroll
  for (int i = 0; saturate && i < 8; ++i)
    sums[i] = add(sums[i], before[i], true);
  write_sums(d.x, sums);
}

#endif

} // namespace matrix

template <class Fragment>
using native = typename matrix::native_of<Fragment>::type;

} // namespace hipshift

#endif // HIPSHIFT_WMMA_NATIVE_H
