// hipshift: off
// PTX's cvt, between integers and every floating-point format.
#ifndef HIPSHIFT_PTX_CONVERT_H
#define HIPSHIFT_PTX_CONVERT_H

#include "ptx_formats.h"
#include "ptx_integer.h"

#if defined(__HIP__)
namespace hipshift::ptx {

namespace detail {

template <unsigned Direction, class T>
__device__ __forceinline__ T whole_number(T a) {
  return Direction == rz   ? __builtin_elementwise_trunc(a)
         : Direction == rm ? __builtin_elementwise_floor(a)
         : Direction == rp ? __builtin_elementwise_ceil(a)
                           : __builtin_elementwise_rint(a);
}

/// Saturates. NaN gives zero, or just the top bit if either type has 64 bits.
template <class To, class From>
__device__ __forceinline__ To to_integer(From whole) {
  constexpr auto top_bit = bits_t<To>{1} << (width<To> - 1);
  constexpr From beyond =
      static_cast<From>(top_bit) * (std::is_signed<To>::value ? 1 : 2);
  if (is_nan(whole))
    return sizeof(To) == 8 || sizeof(From) == 8 ? static_cast<To>(top_bit) : 0;
  if (whole >= beyond)
    return clamp<To>(UINT64_MAX);
  if (whole <= (std::is_signed<To>::value ? -beyond : 0))
    return clamp<To>(INT64_MIN);
  return static_cast<To>(whole);
}

template <class To, unsigned Modifiers, class From>
__device__ __forceinline__ To from_integer(From a) {
  constexpr unsigned direction = Modifiers & rounding_field;
  if constexpr (direction == rn && std::is_floating_point<To>::value) {
    return static_cast<To>(a);
  } else if constexpr (sizeof(From) < 8) {
    return narrow<To, Modifiers>(
        static_cast<std::conditional_t<sizeof(From) <= 2, float, double>>(a));
  } else {
    // Cut the magnitude to a double's 53 bits, and note what was lost.
    const uint64_t size = a < 0 ? 0 - bits(a) : bits(a);
    const int spare =
        __builtin_elementwise_max(11 - __builtin_clzll(size | 1), 0);
    const uint64_t cut = size >> spare << spare;
    uint64_t result =
        bits(static_cast<double>(cut)) | (a < 0 ? format<double>::sign : 0);
    if (sizeof(To) < 8)
      result |= cut != size;
    else if (direction == (a < 0 ? rm : rp))
      result += cut != size;
    return narrow<To, Modifiers>(view<double>(result));
  }
}

template <class To, unsigned Modifiers, class From>
__device__ __forceinline__ To convert(From a) {
  constexpr unsigned direction = Modifiers & rounding_field;
  constexpr bool to_whole = std::is_integral<To>::value;
  if constexpr (is_pair<To>) {
    return To{convert<element_t<To>, Modifiers>(a[0]),
              convert<element_t<To>, Modifiers>(a[1])};
  } else if constexpr (std::is_integral<From>::value) {
    if constexpr (to_whole)
      return (Modifiers & sat) != 0 ? clamp<To>(a) : static_cast<To>(a);
    else
      return limit<Modifiers>(from_integer<To, Modifiers>(a));
  } else {
    // .ftz affects only floats, and not one that becomes an f16.
    constexpr bool flush_in =
        std::is_same<From, float>::value && !std::is_same<To, f16>::value;
    constexpr bool flush_out = std::is_same<To, float>::value;
    auto exact = widen(flush<(flush_in ? Modifiers : 0)>(a));
    if constexpr (to_whole || (Modifiers & integral) != 0)
      exact = whole_number<direction>(exact);
    if constexpr (to_whole)
      return to_integer<To>(exact);
    else
      return limit<Modifiers>(
          flush<(flush_out ? Modifiers : 0)>(narrow<To, Modifiers>(exact)));
  }
}

} // namespace detail

template <class To, class From, unsigned M = rn>
__device__ __forceinline__ reg<To> cvt(reg<From> a) {
  return detail::convert<To, M>(a.value);
}

template <class To, class From, unsigned M = rn>
__device__ __forceinline__ reg<To> cvt(reg<From> high, reg<From> low) {
  return detail::convert<To, M>(pair<From>{low.value, high.value});
}

/// Clamps two numbers to `Bits` bits each, and shifts them into `rest`.
template <int Bits, bool Signed>
__device__ __forceinline__ b32 cvt_pack(reg<int32_t> high, reg<int32_t> low,
                                        b32 rest = 0) {
  constexpr int mask = (1 << Bits) - 1;
  constexpr int lowest = Signed ? -(1 << (Bits - 1)) : 0;
  const auto field = [](reg<int32_t> a) -> uint64_t {
    return min<int32_t>(max<int32_t>(a, lowest), lowest + mask).value & mask;
  };
  return uint64_t{rest.value} << 2 * Bits | field(high) << Bits | field(low);
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_CONVERT_H
