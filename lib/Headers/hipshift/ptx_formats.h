// hipshift: off
// PTX's floating-point formats, and rounding between them.
#ifndef HIPSHIFT_PTX_FORMATS_H
#define HIPSHIFT_PTX_FORMATS_H

#include "ptx.h"

#if defined(__HIP__)
namespace hipshift::ptx {

/// A format that C++ has no arithmetic for.
template <int Exponent, int Fraction, class Bits> struct encoded {
  Bits bits;
};

template <class T> struct pair {
  T low, high;

  __device__ __forceinline__ T operator[](int index) const {
    return index == 0 ? low : high;
  }
};

using f16 = _Float16;
using f16x2 = _Float16 __attribute__((ext_vector_type(2)));
using bf16 = encoded<8, 7, uint16_t>;
using bf16x2 = pair<bf16>;
using tf32 = encoded<8, 10, uint32_t>;
using e4m3 = encoded<4, 3, uint8_t>;
using e4m3x2 = pair<e4m3>;
using e5m2 = encoded<5, 2, uint8_t>;
using e5m2x2 = pair<e5m2>;

namespace detail {

template <class T> struct element {
  using type = T;
};
template <class T> struct element<pair<T>> {
  using type = T;
};
template <> struct element<f16x2> {
  using type = f16;
};
template <class T> using element_t = typename element<T>::type;
template <class T> constexpr bool is_pair = sizeof(T) != sizeof(element_t<T>);

template <class T> struct format;
template <int Exponent, int Fraction, class Bits>
struct format<encoded<Exponent, Fraction, Bits>> {
  static constexpr int fraction = Fraction;
  static constexpr int lowest_exponent = 2 - (1 << (Exponent - 1));
  /// Unused bits below the fraction.
  static constexpr int padding = width<Bits> - 1 - Exponent - Fraction;
  static constexpr Bits sign = Bits{1} << (width<Bits> - 1);
  static constexpr Bits nan = sign - 1;
  static constexpr Bits smallest_normal = Bits{1} << (Fraction + padding);
  /// E4M3 has no infinity, and spends only its last code on NaN.
  static constexpr Bits beyond_finite =
      Exponent == 4 ? nan : sign - smallest_normal;
};
template <> struct format<f16> : format<encoded<5, 10, uint16_t>> {};
template <> struct format<float> : format<encoded<8, 23, uint32_t>> {};
template <> struct format<double> : format<encoded<11, 52, uint64_t>> {};

/// The exact value, in a type that C++ computes with.
__device__ __forceinline__ double widen(double a) { return a; }
__device__ __forceinline__ float widen(float a) { return a; }
__device__ __forceinline__ float widen(f16 a) { return a; }
__device__ __forceinline__ float widen(bf16 a) {
  return view<float>(uint32_t{a.bits} << 16);
}
__device__ __forceinline__ float widen(tf32 a) { return view<float>(a.bits); }
__device__ __forceinline__ float widen(e5m2 a) {
  return view<f16>(a.bits << 8);
}
__device__ __forceinline__ float widen(e4m3 a) {
  const int magnitude = a.bits & 0x7f;
  if (magnitude == 0x7f)
    return __builtin_nanf("");
  return widen(view<f16>((a.bits & 0x80) << 8 | magnitude << 7)) * 256;
}

template <class T> __device__ __forceinline__ bool is_negative(T a) {
  return (bits(a) & format<T>::sign) != 0;
}
template <class T> __device__ __forceinline__ bits_t<T> magnitude(T a) {
  return bits(a) & ~format<T>::sign;
}
template <class T> __device__ __forceinline__ bool is_nan(T a) {
  return __builtin_isnan(widen(a));
}

/// Applies .ftz.
template <unsigned Modifiers, class T> __device__ __forceinline__ T flush(T a) {
  if ((Modifiers & ftz) != 0 && magnitude(a) < format<T>::smallest_normal)
    return view<T>(bits(a) & format<T>::sign);
  return a;
}

/// Rounds to a narrower format in any direction, with integer arithmetic.
template <class T, unsigned Modifiers>
__device__ __forceinline__ T round_in_software(double a) {
  using to = format<T>;
  constexpr unsigned direction = Modifiers & rounding_field;
  if (is_nan(a))
    return view<T>(to::nan);
  const int biased = static_cast<int>(magnitude(a) >> 52);
  const uint64_t significand =
      (bits(a) & ((1ULL << 52) - 1)) | uint64_t{biased != 0} << 52;
  const int above_lowest = biased - 1023 - to::lowest_exponent;
  const int dropped = __builtin_elementwise_min(
      52 - to::fraction - __builtin_elementwise_min(above_lowest, 0), 60);
  const uint64_t kept = significand >> dropped;
  const uint64_t rest = significand - (kept << dropped);
  const uint64_t tie = 1ULL << (dropped - 1);

  const bool nearest = direction == rn || direction == rna;
  const bool outwards = direction == (is_negative(a) ? rm : rp);
  const bool up = nearest ? rest > tie || (rest == tie &&
                                           (direction == rna || kept % 2 != 0))
                          : outwards && rest != 0;
  const uint64_t exponent = __builtin_elementwise_max(above_lowest, 0);
  uint64_t result = ((exponent << to::fraction) + kept + up) << to::padding;
  if (result >= to::beyond_finite) {
    const bool infinite = (Modifiers & satfinite) == 0 &&
                          (nearest || outwards || __builtin_isinf(a));
    result = to::beyond_finite - (infinite ? 0 : 1 << to::padding);
  }
  return view<T>(result | (is_negative(a) ? to::sign : 0));
}

/// Rounds a float or a double to T.
template <class T, unsigned Modifiers = rn, class From>
__device__ __forceinline__ T narrow(From a) {
  constexpr bool plain = (Modifiers & (rounding_field | satfinite)) == rn;
  constexpr bool from_float = std::is_same<From, float>::value;
  constexpr bool is_wide =
      std::is_same<T, float>::value || std::is_same<T, double>::value;
  if constexpr (is_wide ? plain || sizeof(T) >= sizeof(From)
                        : plain && from_float && std::is_same<T, f16>::value)
    return static_cast<T>(a);
  else if constexpr (plain && from_float && std::is_same<T, bf16>::value)
    return view<T>(is_nan(a) ? format<T>::nan
                             : (bits(a) + 0x7fff + (bits(a) >> 16 & 1)) >> 16);
  else
    return round_in_software<T, Modifiers>(a);
}

/// Applies .sat and .relu.
template <unsigned Modifiers, class T> __device__ __forceinline__ T limit(T a) {
  if constexpr ((Modifiers & sat) != 0)
    return widen(a) > 1 ? narrow<T>(1.0F) : widen(a) > 0 ? a : T{};
  else if constexpr ((Modifiers & relu) != 0)
    return is_nan(a) ? view<T>(format<T>::nan) : is_negative(a) ? T{} : a;
  else
    return a;
}

} // namespace detail

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_FORMATS_H
