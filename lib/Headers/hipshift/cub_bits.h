// hipshift: off
// CUB's wrappers of PTX's bit instructions. hipCUB's wrap a count of 32 or
// more, and its PRMT does not spread signs.
#ifndef HIPSHIFT_CUB_BITS_H
#define HIPSHIFT_CUB_BITS_H

// NOLINTBEGIN(readability-identifier-naming): the names are CUB's.
#if defined(__HIP__)
#include "ptx_bits.h"

namespace hipshift {

template <class Bits>
__device__ __forceinline__ unsigned BFE(Bits source, unsigned start,
                                        unsigned length) {
  if (sizeof(Bits) > sizeof(uint32_t))
    return static_cast<uint32_t>(source >> start) &
           ptx::detail::low_bits<uint32_t>(length);
  return ptx::bfe<uint32_t>(static_cast<uint32_t>(source), start, length);
}
__device__ __forceinline__ void BFI(unsigned &result, unsigned base,
                                    unsigned field, unsigned start,
                                    unsigned length) {
  result = ptx::bfi<uint32_t>(field, base, start, length);
}
__device__ __forceinline__ int PRMT(unsigned low, unsigned high,
                                    unsigned control) {
  return ptx::prmt(low, high, control);
}
__device__ __forceinline__ unsigned SHL_ADD(unsigned value, unsigned count,
                                            unsigned addend) {
  return (count < 32 ? value << count : 0) + addend;
}
__device__ __forceinline__ unsigned SHR_ADD(unsigned value, unsigned count,
                                            unsigned addend) {
  return (count < 32 ? value >> count : 0) + addend;
}

} // namespace hipshift

#elif defined(__CUDACC__)
#include <cub/util_ptx.cuh>

namespace hipshift {
using ::cub::BFE;
using ::cub::BFI;
using ::cub::PRMT;
using ::cub::SHL_ADD;
using ::cub::SHR_ADD;
} // namespace hipshift
#endif
// NOLINTEND(readability-identifier-naming)

#endif // HIPSHIFT_CUB_BITS_H
