// hipshift: off
// WMMA's fragments, with their elements in the lanes and the order that NVIDIA
// gives them from sm_80 on.
#ifndef HIPSHIFT_WMMA_FRAGMENT_H
#define HIPSHIFT_WMMA_FRAGMENT_H

#if defined(__HIP__)
#include "matrix.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

// AMD will never declare this namespace, so programs need not be edited.
namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
} // namespace precision

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision

enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

} // namespace nvcuda::wmma

namespace hipshift::matrix {

namespace wmma = nvcuda::wmma;

/// How elements of a type are stored, `Packed` to a value, and multiplied.
template <class Stored, class Multiplied, int Packed = 1> struct kind {
  using stored = Stored;
  using multiplied = Multiplied;
  static constexpr int packed = Packed;
  /// The stored values in a register.
  static constexpr int in_word = sizeof(word<Multiplied>) / sizeof(Stored);
};
template <class T> struct kind_of : kind<T, T> {};
template <> struct kind_of<__half> : kind<__half, f16> {};
template <> struct kind_of<__hip_bfloat16> : kind<__hip_bfloat16, bf16> {};
template <> struct kind_of<wmma::precision::tf32> : kind<float, ptx::tf32> {};
template <>
struct kind_of<wmma::experimental::precision::u4> : kind<unsigned, ptx::u4, 8> {
};
template <>
struct kind_of<wmma::experimental::precision::s4> : kind<int, ptx::s4, 8> {};
template <>
struct kind_of<wmma::experimental::precision::b1>
    : kind<unsigned, ptx::b1_xor, 32> {};

template <class T, int Stored> struct alignas(8) elements {
  enum { num_elements = Stored * kind_of<T>::packed };
  enum { num_storage_elements = Stored };
  using element_type = T;
  using storage_element_type = typename kind_of<T>::stored;

  storage_element_type x[Stored];
};

/// A place in a matrix is that of the lane plus that of the element.
struct place {
  unsigned row, column;

  __device__ constexpr place transposed_if(bool is_transposed) const {
    return is_transposed ? place{column, row} : *this;
  }
};

/// A product is one or two of matrix.h's, side by side. One of 8 by 32 is the
/// transpose of one of 32 by 8, so there B takes the part of A.
template <class Use, int M, int N, int K, class T> struct nvidia_layout {
  static constexpr bool is_b = is_one_of<Use, wmma::matrix_b>;
  static constexpr unsigned lines = is_b ? N : M;
  static constexpr unsigned rows = is_b == (M < N) && lines > 8 ? 2 : 1;
  static constexpr unsigned run = kind_of<T>::in_word;
  static constexpr unsigned depth = K / kind_of<T>::packed / run / 4;
  static constexpr unsigned registers = lines / 8 * depth;
  /// Fragments of halves repeat their elements until there are 16.
  static constexpr int size = is_one_of<T, __half> ? 16 : registers * run;

  __device__ static place of_lane(unsigned lane) {
    return place{lane / 4, lane % 4 * run}.transposed_if(is_b);
  }
  __device__ static constexpr place of_element(unsigned i) {
    const unsigned r = i / run % registers;
    return place{(r / (rows * depth) * rows + r % rows) * 8,
                 r / rows % depth * 4 * run + i % run}
        .transposed_if(is_b);
  }
};

template <int M, int N, int K, class T>
struct nvidia_layout<wmma::accumulator, M, N, K, T> {
  static constexpr int size = M * N / warp_size;

  __device__ static place of_lane(unsigned lane) {
    return place{lane / 4, lane % 4 * 2}.transposed_if(M < N);
  }
  __device__ static constexpr place of_element(unsigned i) {
    return (M == N ? place{i / 2 % 2 * 8, i / 4 * 8 + i % 2}
                   : place{i / 2 * 8, i % 2})
        .transposed_if(M < N);
  }
};

/// What loads and stores need to know of a fragment.
template <class Lanes, class T, class Order>
struct laid_out : elements<T, Lanes::size> {};

/// The bits of `Count` values from `from` on, as another type.
template <class To, int Count, class From>
__device__ __forceinline__ array<To, Count> copy_as(const From *from) {
  array<To, Count> result;
  __builtin_memcpy(&result, static_cast<const void *>(from), sizeof result);
  return result;
}

/// `Count` elements of an accumulator as numbers, and back.
template <int Count, class T>
__device__ __forceinline__ auto read_sums(const T *c) {
  using number = typename kind_of<T>::multiplied;
  return converted<sum_t<number>>(copy_as<number, Count>(c));
}
template <class T, class Sum, int Count>
__device__ __forceinline__ void write_sums(T *d,
                                           const array<Sum, Count> &sums) {
  const auto numbers = converted<typename kind_of<T>::multiplied>(sums);
  __builtin_memcpy(static_cast<void *>(d), &numbers, sizeof numbers);
}

} // namespace hipshift::matrix

namespace nvcuda::wmma {

template <class Use, int M, int N, int K, class T, class Layout = void>
class fragment
    : public hipshift::matrix::laid_out<
          hipshift::matrix::nvidia_layout<Use, M, N, K, T>, T, Layout> {};

} // namespace nvcuda::wmma

namespace hipshift::matrix {

/// d = a b + c, where the elements are multiplied as `As`.
template <class As, int M, int N, int K, class D, class T, class LayoutA,
          class LayoutB, class C>
__device__ __forceinline__ void
multiply_add(wmma::fragment<wmma::accumulator, M, N, K, D> &d,
             const wmma::fragment<wmma::matrix_a, M, N, K, T, LayoutA> &a,
             const wmma::fragment<wmma::matrix_b, M, N, K, T, LayoutB> &b,
             const wmma::fragment<wmma::accumulator, M, N, K, C> &c,
             bool saturate) {
  using layout = nvidia_layout<wmma::matrix_a, M, N, K, T>;
  constexpr int rows = M * N > 64 ? 2 : 1, depth = layout::depth;
  constexpr int length = depth * layout::run;
  const auto *left = M < N ? b.x : a.x, *right = M < N ? a.x : b.x;
#pragma unroll
  for (int tile = 0; tile < rows; ++tile) {
    auto sums = read_sums<2 * rows>(c.x + 4 * tile);
    multiply_into<As, As, rows, depth>(
        sums,
        copy_as<word<As>, rows * depth>(left +
                                        (M == N ? 0 : tile * rows * length)),
        copy_as<word<As>, depth>(right + (M == N ? tile * length : 0)),
        saturate);
    write_sums(d.x + 4 * tile, sums);
  }
}

} // namespace hipshift::matrix
#endif

#endif // HIPSHIFT_WMMA_FRAGMENT_H
