// hipshift: off
// The bits of __half_raw and __half2_raw. CUDA keeps them in unsigned shorts.
// In HIP braces set a _Float16, and the members of a pair are structs.

#ifndef HIPSHIFT_HALF_RAW_H
#define HIPSHIFT_HALF_RAW_H

#include "host_device.h"

namespace hipshift {
namespace detail {

#if defined(__HIP__)
// It converts to the member of any raw struct, bfloat16's too.
struct raw_bits {
  unsigned short bits;

  __host__ __device__ constexpr operator unsigned short() const { return bits; }
  __host__ __device__ constexpr operator _Float16() const {
    return __builtin_bit_cast(_Float16, bits);
  }
};
#else
using raw_bits = unsigned short;
#endif

template <class T>
HIPSHIFT_HOST_DEVICE constexpr auto integer_in(T &member, int)
    -> decltype((member.x)) {
  return member.x;
}
template <class T>
HIPSHIFT_HOST_DEVICE constexpr T &integer_in(T &member, long) {
  return member;
}

} // namespace detail

// A value in the braces of a raw struct.
HIPSHIFT_HOST_DEVICE constexpr detail::raw_bits half_bits(unsigned short bits) {
  return detail::raw_bits{bits};
}

// The member x or y of a raw pair.
template <class T>
HIPSHIFT_HOST_DEVICE constexpr auto as_ushort(T &&member)
    -> decltype(detail::integer_in(member, 0)) {
  return detail::integer_in(member, 0);
}

} // namespace hipshift

#endif // HIPSHIFT_HALF_RAW_H
