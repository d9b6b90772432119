// hipshift: off
// Stands in for <mma.h>: nvcuda::wmma on AMD's matrix instructions.
#ifndef HIPSHIFT_WMMA_H
#define HIPSHIFT_WMMA_H

#include "wmma_native.h"

#if defined(__HIP__)
namespace hipshift::matrix {

/// Calls `copy` with an index of x[], where that element is stored, and how
/// many bytes go together: a register's, if its elements are neighbours there
/// too.
template <class Lanes, class T, class Copy>
__device__ __forceinline__ void for_each_piece(T *memory, size_t stride,
                                               bool is_by_columns, Copy copy) {
  const place lane = Lanes::of_lane(lane_id()).transposed_if(is_by_columns);
  memory += lane.row * stride + lane.column;
  constexpr int run = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  const bool in_runs =
      Lanes::of_element(run - 1).transposed_if(is_by_columns).column == run - 1;
#pragma unroll
  for (int i = 0; i < Lanes::size; ++i) {
    const place element = Lanes::of_element(i).transposed_if(is_by_columns);
    T *const stored = memory + element.row * stride + element.column;
    if (!in_runs)
      copy(i, stored, sizeof(T));
    else if (i % run == 0)
      copy(i, stored, run * sizeof(T));
  }
}

template <class Lanes, class T, class Order>
__device__ __forceinline__ void load(laid_out<Lanes, T, Order> &to,
                                     const typename kind_of<T>::stored *from,
                                     unsigned stride, bool is_by_columns) {
  syncwarp();
  for_each_piece<Lanes>(from, stride / kind_of<T>::packed, is_by_columns,
                        [&](int i, auto *stored, size_t bytes) {
                          __builtin_memcpy(to.x + i, stored, bytes);
                        });
}

/// Packed elements are loaded through a pointer to anything.
template <class T>
using source_t = const std::conditional_t<kind_of<T>::packed == 1,
                                          typename kind_of<T>::stored, void> *;

} // namespace hipshift::matrix

namespace nvcuda::wmma {

/// Rounds to the nearest, and ties away from zero.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is CUDA's.
__device__ __forceinline__ float __float_to_tf32(float value) {
  const auto bits = __builtin_bit_cast(uint32_t, value);
  return __builtin_bit_cast(
      float, (bits + (__builtin_isfinite(value) ? 0x1000 : 0)) & 0xffffe000);
}

template <class T, int Stored>
__device__ __forceinline__ void
fill_fragment(hipshift::matrix::elements<T, Stored> &to,
              typename hipshift::matrix::kind_of<T>::stored value) {
  if constexpr (constexpr int packed = hipshift::matrix::kind_of<T>::packed;
                packed > 1) {
    constexpr unsigned one = (1U << 32 / packed) - 1;
    value = (value & one) * (~0U / one);
  }
#pragma unroll
  for (auto &element : to.x)
    element = value;
}

template <class Lanes, class T, class Order>
__device__ __forceinline__ std::enable_if_t<!std::is_void<Order>::value>
load_matrix_sync(hipshift::matrix::laid_out<Lanes, T, Order> &to,
                 hipshift::matrix::source_t<T> from, unsigned stride) {
  hipshift::matrix::load(
      to,
      static_cast<const typename hipshift::matrix::kind_of<T>::stored *>(from),
      stride, std::is_same<Order, col_major>::value);
}

template <class Lanes, class T>
__device__ __forceinline__ void
load_matrix_sync(hipshift::matrix::laid_out<Lanes, T, void> &to,
                 hipshift::matrix::source_t<T> from, unsigned stride,
                 layout_t layout) {
  hipshift::matrix::load(to, from, stride, layout == mem_col_major);
}

template <class Lanes, class T>
__device__ __forceinline__ void
store_matrix_sync(typename hipshift::matrix::kind_of<T>::stored *to,
                  const hipshift::matrix::laid_out<Lanes, T, void> &from,
                  unsigned stride, layout_t layout) {
  hipshift::syncwarp();
  hipshift::matrix::for_each_piece<Lanes>(
      to, stride, layout == mem_col_major, [&](int i, T *stored, size_t bytes) {
        __builtin_memcpy(stored, from.x + i, bytes);
      });
  hipshift::syncwarp();
}

template <class D, class A, class B, class C>
__device__ __forceinline__ auto mma_sync(D &d, const A &a, const B &b,
                                         const C &c)
    -> decltype(hipshift::matrix::multiply_add<void>(d, a, b, c, false)) {
  using kind = hipshift::matrix::kind_of<typename A::element_type>;
  hipshift::matrix::multiply_add<typename kind::multiplied>(d, a, b, c, false);
}

template <class Accumulator, class A, class B>
__device__ __forceinline__ std::enable_if_t<
    std::is_same<typename Accumulator::element_type, int>::value>
mma_sync(Accumulator &d, const A &a, const B &b, const Accumulator &c,
         bool saturate) {
  using kind = hipshift::matrix::kind_of<typename A::element_type>;
  hipshift::matrix::multiply_add<typename kind::multiplied>(d, a, b, c,
                                                            saturate);
}

template <class Accumulator, class A, class B>
__device__ __forceinline__ void
bmma_sync(Accumulator &d, const A &a, const B &b, const Accumulator &c,
          experimental::bmmaBitOp product = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp /*sum*/ =
              experimental::bmmaAccumulateOpPOPC) {
  if (product == experimental::bmmaBitOpAND)
    hipshift::matrix::multiply_add<hipshift::ptx::b1_and>(d, a, b, c, false);
  else
    hipshift::matrix::multiply_add<hipshift::ptx::b1_xor>(d, a, b, c, false);
}

} // namespace nvcuda::wmma

#elif defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_fp16.h>
#else
#include <mma.h>
#endif

#endif // HIPSHIFT_WMMA_H
