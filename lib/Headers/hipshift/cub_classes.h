// hipshift: off
// CUB's classes with the defaults and limits of 32-lane warps. hipCUB's count
// whole wavefronts.
#ifndef HIPSHIFT_CUB_CLASSES_H
#define HIPSHIFT_CUB_CLASSES_H

#if defined(__HIP__)
#include "cub_odd_warps.h"
#include <hipcub/hipcub.hpp>

// NOLINTBEGIN(readability-identifier-naming): the names are CUB's.
namespace hipshift {

namespace detail {
constexpr int cub_width(int width = 32, int /*architecture*/ = 0) {
  return width;
}

template <class T, int Width, template <class, int> class Odd, class Even>
using by_width =
    std::conditional_t<(Width & (Width - 1)) != 0, Odd<T, Width>, Even>;
} // namespace detail

// The last parameter of each is an architecture, which CUB ignores. An alias
// takes the program's pack only as a pack.
template <class T, int... Rest>
using WarpReduce =
    detail::by_width<T, detail::cub_width(Rest...), detail::odd_warp_reduce,
                     hipcub::WarpReduce<T, detail::cub_width(Rest...)>>;
template <class T, int... Rest>
using WarpScan =
    detail::by_width<T, detail::cub_width(Rest...), detail::odd_warp_scan,
                     hipcub::WarpScan<T, detail::cub_width(Rest...)>>;
template <class T, int Items, int... Rest>
using WarpExchange = hipcub::WarpExchange<T, Items, detail::cub_width(Rest...)>;
template <class Key, int Items, int Width = 32, class Value = hipcub::NullType,
          int = 0>
using WarpMergeSort = hipcub::WarpMergeSort<Key, Items, Width, Value>;
template <class T, int Items,
          hipcub::WarpLoadAlgorithm Algorithm = hipcub::WARP_LOAD_DIRECT,
          int Width = 32, int = 0>
using WarpLoad = hipcub::WarpLoad<T, Items, Algorithm, Width>;
template <class T, int Items,
          hipcub::WarpStoreAlgorithm Algorithm = hipcub::WARP_STORE_DIRECT,
          int Width = 32, int = 0>
using WarpStore = hipcub::WarpStore<T, Items, Algorithm, Width>;

// hipCUB transposes only in a block of one dimension, and by warps only in one
// of whole wavefronts. Every algorithm but the striped one gives each thread
// the same items.
template <class T, int X, int Items,
          hipcub::BlockLoadAlgorithm Algorithm = hipcub::BLOCK_LOAD_DIRECT,
          int Y = 1, int Z = 1, int = 0>
using BlockLoad =
    hipcub::BlockLoad<T, X, Items,
                      (Y * Z != 1 && Algorithm != hipcub::BLOCK_LOAD_STRIPED
                           ? hipcub::BLOCK_LOAD_DIRECT
                       : Algorithm == hipcub::BLOCK_LOAD_WARP_TRANSPOSE &&
                               X * Y * Z % 64 != 0
                           ? hipcub::BLOCK_LOAD_TRANSPOSE
                           : Algorithm),
                      Y, Z>;
template <class T, int X, int Items,
          hipcub::BlockStoreAlgorithm Algorithm = hipcub::BLOCK_STORE_DIRECT,
          int Y = 1, int Z = 1, int = 0>
using BlockStore =
    hipcub::BlockStore<T, X, Items,
                       (Y * Z != 1 && Algorithm != hipcub::BLOCK_STORE_STRIPED
                            ? hipcub::BLOCK_STORE_DIRECT
                        : Algorithm == hipcub::BLOCK_STORE_WARP_TRANSPOSE &&
                                X * Y * Z % 64 != 0
                            ? hipcub::BLOCK_STORE_TRANSPOSE
                            : Algorithm),
                       Y, Z>;

} // namespace hipshift
// NOLINTEND(readability-identifier-naming)

#elif defined(__CUDACC__)
#include <cub/cub.cuh>

namespace hipshift {
using ::cub::BlockLoad;
using ::cub::BlockStore;
using ::cub::WarpExchange;
using ::cub::WarpLoad;
using ::cub::WarpMergeSort;
using ::cub::WarpReduce;
using ::cub::WarpScan;
using ::cub::WarpStore;
} // namespace hipshift
#endif

#endif // HIPSHIFT_CUB_CLASSES_H
