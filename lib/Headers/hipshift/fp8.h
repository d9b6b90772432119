// hipshift: off
// CUDA's E4M3 and E5M2 types, with the same bits on every target. HIP's types
// of those encodings cannot be used in gfx942 kernels, whose hardware has only
// the different FNUZ encodings, and they saturate at other values.

#ifndef HIPSHIFT_FP8_H
#define HIPSHIFT_FP8_H

#if defined(__cplusplus) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))

#include <cmath>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <limits>
#include <type_traits>

#if defined(__HIP__) // ROCm's bfloat16 header needs a HIP compiler.
#include <hip/hip_bf16.h>
#endif

namespace hipshift {

using nv_fp8_storage_t = unsigned char;
using nv_fp8x2_storage_t = unsigned short;
using nv_fp8x4_storage_t = unsigned;

enum nv_saturation_t { NV_NOSAT, NV_SATFINITE };
enum nv_fp8_interpretation_t { NV_E4M3, NV_E5M2 };

namespace detail {

// Rounds to nearest even. E4M3 has no infinity, and only 0x7f for NaN.
template <class T>
__host__ __device__ inline nv_fp8_storage_t
encode_fp8(T x, nv_saturation_t saturation, nv_fp8_interpretation_t format) {
  using Bits = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
  using limits = std::numeric_limits<T>;
  const bool e4m3 = format == NV_E4M3;
  const int mantissa = e4m3 ? 3 : 2, bias = e4m3 ? 7 : 15;
  const unsigned largest = e4m3 ? 0x7e : 0x7b;
  if (x != x)
    return 0x7f;

  Bits bits;
  __builtin_memcpy(&bits, &x, sizeof bits);
  const unsigned sign = bits >> (8 * sizeof(T) - 1) << 7;
  const T size = sign ? -x : x, subnormal = size * (1 << (bias - 1));
  if (subnormal < 1)
    return sign | static_cast<unsigned>(::rint(subnormal * (1 << mantissa)));

  const int dropped = limits::digits - 1 - mantissa;
  bits &= ~Bits{0} >> 1;
  bits += (Bits{1} << (dropped - 1)) - 1 + (bits >> dropped & 1);
  const Bits code =
      (bits >> dropped) - ((limits::max_exponent - 1 - bias) << mantissa);
  return sign | (code <= largest ? code : largest + (saturation == NV_NOSAT));
}

// Both formats are a half with the low bits cut off, E4M3 after scaling.
__host__ __device__ inline float decode_fp8(nv_fp8_storage_t x,
                                            nv_fp8_interpretation_t format) {
  __half_raw half;
  half.x = format == NV_E5M2 ? x << 8 : (x & 0x80) << 8 | (x & 0x7f) << 7;
  if (format == NV_E4M3 && (x & 0x7f) == 0x7f)
    return __builtin_nanf("");
  return __half2float(half) * (format == NV_E4M3 ? 256 : 1);
}

// __half22float2, which HIP lacks under a plain host compiler.
__host__ __device__ inline float2 widen(__half2 x) {
  return make_float2(__low2float(x), __high2float(x));
}

} // namespace detail

#define HIPSHIFT_TO_FP8(name, One, Two, as_one, as_two)                        \
  __host__ __device__ inline nv_fp8_storage_t nv_cvt_##name##_to_fp8(          \
      One x, nv_saturation_t saturation, nv_fp8_interpretation_t format) {     \
    return detail::encode_fp8(as_one(x), saturation, format);                  \
  }                                                                            \
  __host__ __device__ inline nv_fp8x2_storage_t nv_cvt_##name##2_to_fp8x2(     \
      Two x, nv_saturation_t saturation, nv_fp8_interpretation_t format) {     \
    const auto pair = as_two(x);                                               \
    return detail::encode_fp8(pair.x, saturation, format) |                    \
           detail::encode_fp8(pair.y, saturation, format) << 8;                \
  }

HIPSHIFT_TO_FP8(float, float, float2, float, float2)
HIPSHIFT_TO_FP8(double, double, double2, double, double2)
HIPSHIFT_TO_FP8(halfraw, __half_raw, __half2_raw, __half2float, detail::widen)
#if defined(__HIP__)
HIPSHIFT_TO_FP8(bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw,
                __bfloat162float, __bfloat1622float2)
#endif

#undef HIPSHIFT_TO_FP8

__host__ __device__ inline __half_raw
nv_cvt_fp8_to_halfraw(nv_fp8_storage_t x, nv_fp8_interpretation_t format) {
  return __float2half(detail::decode_fp8(x, format));
}

__host__ __device__ inline __half2_raw
nv_cvt_fp8x2_to_halfraw2(nv_fp8x2_storage_t x, nv_fp8_interpretation_t format) {
  return __floats2half2_rn(detail::decode_fp8(x & 0xff, format),
                           detail::decode_fp8(x >> 8, format));
}

// NOLINTBEGIN(bugprone-reserved-identifier): programs use CUDA's name, __x.

template <nv_fp8_interpretation_t Format> struct fp8 {
  nv_fp8_storage_t __x;

  fp8() = default;
  __host__ __device__ explicit fp8(double x)
      : __x(detail::encode_fp8(x, NV_SATFINITE, Format)) {}
  template <class T,
            class = std::enable_if_t<std::is_convertible<T, float>::value>>
  __host__ __device__ explicit fp8(T x)
      : __x(detail::encode_fp8(static_cast<float>(x), NV_SATFINITE, Format)) {}

  __host__ __device__ explicit operator float() const {
    return detail::decode_fp8(__x, Format);
  }
  __host__ __device__ explicit operator double() const { return float(*this); }
  __host__ __device__ explicit operator __half() const {
    return __float2half(float(*this));
  }
#if defined(__HIP__)
  __host__ __device__ explicit operator __hip_bfloat16() const {
    return __float2bfloat16(float(*this));
  }
#endif
  __host__ __device__ explicit operator bool() const { return __x & 0x7f; }

  // Truncates and saturates. NaN gives zero, or the top bit of a 64-bit type.
  template <class Int, class = std::enable_if_t<std::is_integral<Int>::value>>
  __host__ __device__ explicit operator Int() const {
    using limits = std::numeric_limits<Int>;
    const float x = float(*this);
    if (x != x)
      return static_cast<Int>(1ull << 63);
    if (x >= static_cast<float>((limits::max)()))
      return (limits::max)();
    return x > limits::lowest() ? static_cast<Int>(x) : limits::lowest();
  }
};

template <nv_fp8_interpretation_t Format> struct fp8x2 {
  nv_fp8x2_storage_t __x;

  fp8x2() = default;
  __host__ __device__ explicit fp8x2(float2 x)
      : __x(nv_cvt_float2_to_fp8x2(x, NV_SATFINITE, Format)) {}
  __host__ __device__ explicit fp8x2(double2 x)
      : __x(nv_cvt_double2_to_fp8x2(x, NV_SATFINITE, Format)) {}
  __host__ __device__ explicit fp8x2(__half2 x) : fp8x2(detail::widen(x)) {}
#if defined(__HIP__)
  __host__ __device__ explicit fp8x2(__hip_bfloat162 x)
      : fp8x2(__bfloat1622float2(x)) {}
#endif

  __host__ __device__ explicit operator __half2() const {
    return nv_cvt_fp8x2_to_halfraw2(__x, Format);
  }
  __host__ __device__ explicit operator float2() const {
    return make_float2(detail::decode_fp8(__x & 0xff, Format),
                       detail::decode_fp8(__x >> 8, Format));
  }
};

template <nv_fp8_interpretation_t Format> struct fp8x4 {
  nv_fp8x4_storage_t __x;

  fp8x4() = default;
  template <class Pair>
  __host__ __device__ explicit fp8x4(Pair low, Pair high)
      : __x(fp8x2<Format>(low).__x | nv_fp8x4_storage_t{fp8x2<Format>(high).__x}
                                         << 16) {}
  __host__ __device__ explicit fp8x4(float4 x)
      : fp8x4(make_float2(x.x, x.y), make_float2(x.z, x.w)) {}
  __host__ __device__ explicit fp8x4(double4 x)
      : fp8x4(make_double2(x.x, x.y), make_double2(x.z, x.w)) {}

  __host__ __device__ explicit operator float4() const {
    return make_float4(detail::decode_fp8(__x & 0xff, Format),
                       detail::decode_fp8(__x >> 8 & 0xff, Format),
                       detail::decode_fp8(__x >> 16 & 0xff, Format),
                       detail::decode_fp8(__x >> 24, Format));
  }
};

// NOLINTEND(bugprone-reserved-identifier)

using nv_fp8_e4m3 = fp8<NV_E4M3>;
using nv_fp8_e5m2 = fp8<NV_E5M2>;
using nv_fp8x2_e4m3 = fp8x2<NV_E4M3>;
using nv_fp8x2_e5m2 = fp8x2<NV_E5M2>;
using nv_fp8x4_e4m3 = fp8x4<NV_E4M3>;
using nv_fp8x4_e5m2 = fp8x4<NV_E5M2>;

} // namespace hipshift

#elif defined(__cplusplus) && __has_include(<cuda_fp8.h>)

#include <cuda_fp8.h>

#if defined(__HIP_PLATFORM_NVIDIA__)
// cuda_fp8.h brings these types along, and this back end has no names for them.
using __hip_bfloat16 = __nv_bfloat16;
using __hip_bfloat16_raw = __nv_bfloat16_raw;
using __hip_bfloat162 = __nv_bfloat162;
using __hip_bfloat162_raw = __nv_bfloat162_raw;
#endif

namespace hipshift {

using nv_fp8_storage_t = __nv_fp8_storage_t;
using nv_fp8x2_storage_t = __nv_fp8x2_storage_t;
using nv_fp8x4_storage_t = __nv_fp8x4_storage_t;
using nv_saturation_t = __nv_saturation_t;
using nv_fp8_interpretation_t = __nv_fp8_interpretation_t;
using nv_fp8_e4m3 = __nv_fp8_e4m3;
using nv_fp8_e5m2 = __nv_fp8_e5m2;
using nv_fp8x2_e4m3 = __nv_fp8x2_e4m3;
using nv_fp8x2_e5m2 = __nv_fp8x2_e5m2;
using nv_fp8x4_e4m3 = __nv_fp8x4_e4m3;
using nv_fp8x4_e5m2 = __nv_fp8x4_e5m2;

constexpr nv_saturation_t NV_NOSAT = __NV_NOSAT;
constexpr nv_saturation_t NV_SATFINITE = __NV_SATFINITE;
constexpr nv_fp8_interpretation_t NV_E4M3 = __NV_E4M3;
constexpr nv_fp8_interpretation_t NV_E5M2 = __NV_E5M2;

// As HIPSHIFT_FORWARD, for host compilers too.
#define HIPSHIFT_CONVERSION(name)                                              \
  template <class... Args>                                                     \
  __host__ __device__ inline auto nv_cvt_##name(Args... args) {                \
    return __nv_cvt_##name(args...);                                           \
  }

HIPSHIFT_CONVERSION(float_to_fp8)
HIPSHIFT_CONVERSION(float2_to_fp8x2)
HIPSHIFT_CONVERSION(double_to_fp8)
HIPSHIFT_CONVERSION(double2_to_fp8x2)
HIPSHIFT_CONVERSION(halfraw_to_fp8)
HIPSHIFT_CONVERSION(halfraw2_to_fp8x2)
HIPSHIFT_CONVERSION(bfloat16raw_to_fp8)
HIPSHIFT_CONVERSION(bfloat16raw2_to_fp8x2)
HIPSHIFT_CONVERSION(fp8_to_halfraw)
HIPSHIFT_CONVERSION(fp8x2_to_halfraw2)

#undef HIPSHIFT_CONVERSION

} // namespace hipshift

#endif

#endif // HIPSHIFT_FP8_H
