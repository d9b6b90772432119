// hipshift: off
// NVIDIA's texture unit, in code. The programming guide gives its formulas; the
// widths and roundings here were measured on a GPU.
#ifndef HIPSHIFT_SAMPLER_H
#define HIPSHIFT_SAMPLER_H

#include "image.h"

#if defined(__HIP__)
#include <hip/hip_runtime.h>

namespace hipshift {
namespace sampler {

/// Four channels, as the bits of floats or of integers.
using texel = unsigned __attribute__((ext_vector_type(4)));
/// Something for each corner of a square: 00, 10, 01 and 11.
using corners = int __attribute__((ext_vector_type(4)));
using corner_values = float __attribute__((ext_vector_type(4)));

__device__ inline int clamp(int value, int low, int high) {
  return __builtin_elementwise_max(__builtin_elementwise_min(value, high), low);
}

__device__ inline unsigned bits_of(float value) {
  return __builtin_bit_cast(unsigned, value);
}

/// The part \p fraction of \p weight. Both count 256ths.
__device__ inline int share(int weight, int fraction) {
  return (weight * fraction + 128) >> 8;
}

/// Deals out \p total, by the fractions along x and y.
__device__ inline corners weights_of(int total, int x, int y) {
  const int right = share(total, x), left = total - right;
  const int first = share(left, 256 - y), last = share(right, y);
  return {first, right - last, left - first, last};
}

/// The weighted sum, with each value cut to \p bits bits below the top of the
/// largest, or of \p least. A value with no weight has no effect, even a NaN.
__device__ inline double blend(corner_values values, corners weights, int bits,
                               float least = 0) {
  float largest = least, plain = -0.0f;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    values[i] = weights[i] ? values[i] : -0.0f;
    largest = __builtin_fmaxf(largest, __builtin_fabsf(values[i]));
    plain += values[i];
  }
  if (plain != plain || !__builtin_isnormal(largest))
    return plain * largest;
  const int shift = bits - __builtin_amdgcn_frexp_expf(largest);
  long long sum = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i)
    sum += (long long)int(__builtin_ldexpf(values[i], shift)) * weights[i];
  return __builtin_ldexp(double(sum), -8 - shift);
}

/// It rounds a tie away from zero.
__device__ inline float to_float(double sum) {
  const long long bits = __builtin_bit_cast(long long, sum);
  return float(__builtin_bit_cast(double, bits | (bits >> 28 & 1)));
}

/// The same, to the precision of a half.
__device__ inline float to_half(double sum) {
  const int shift = 11 - clamp(__builtin_amdgcn_frexp_exp(sum), -13, 16);
  return float(
      __builtin_ldexp(__builtin_round(__builtin_ldexp(sum, shift)), -shift));
}

// Places.

/// A coordinate, in 512ths of a texel. NaN and subnormals count as 0.
__device__ inline int position_of(const hipshift_image &image, int axis,
                                  float at, int size) {
  const auto settled = [](float v) {
    return __builtin_fabsf(v) >= __FLT_MIN__ ? v : 0.0f;
  };
  const auto floored = [](float v, float low, float high) {
    return int(__builtin_floorf(__builtin_amdgcn_fmed3f(v, low, high)));
  };
  const int bits = int(image.precision);
  if (!bits)
    return floored(settled(at) * 512, -1024, float(size + 1) * 512);

  const float one = float(1 << bits);
  const unsigned mode = image.modes[axis];
  const bool repeats =
      mode == hipAddressModeWrap || mode == hipAddressModeMirror;
  if (repeats) // Its period divides 2.
    at = __builtin_isinf(at) ? 0 : at - 2 * __builtin_truncf(at / 2);
  int fixed = floored(settled(at) * one, -2 * one, 2 * one);
  if (repeats)
    fixed &= ((mode == hipAddressModeWrap ? 1 : 2) << bits) - 1;
  return int((long long)fixed * size >> (bits - 9));
}

/// The texel that \p index stands for, or -1 for the border.
__device__ inline int address(unsigned mode, int index, int size) {
  const int inside = clamp(index, 0, size - 1);
  if (mode == hipAddressModeMirror)
    return clamp(index < size ? index : 2 * size - 1 - index, 0, size - 1);
  if (index == inside || mode == hipAddressModeClamp)
    return inside;
  return mode == hipAddressModeWrap ? size - 1 - inside : -1;
}

/// The two texels around a coordinate, and the weight of the second.
struct span {
  int first, second, fraction;
};

__device__ inline span span_of(const hipshift_image &image, int axis, float at,
                               int size, bool filters) {
  const int position = position_of(image, axis, at, size);
  const int fixed = filters ? (position - 255) >> 1 : (position >> 9) * 256;
  const unsigned mode = image.modes[axis];
  const int kept =
      mode == hipAddressModeClamp ? clamp(fixed, 0, (size - 1) * 256) : fixed;
  return {address(mode, fixed >> 8, size),
          address(mode, (fixed >> 8) + 1, size), kept & 255};
}

/// The texels around a place in one level.
class footprint {
public:
  __device__ footprint(const hipshift_image &image, int level, float3 at,
                       unsigned layer, bool filters)
      : image(image), data(image.levels[level]),
        texel_bytes(image.channels * image.channel_bytes) {
    const auto size = [&](int axis) {
      return __builtin_elementwise_max(int(image.size[axis] >> level), 1);
    };
    x = span_of(image, 0, at.x, size(0), filters);
    y = span_of(image, 1, at.y, size(1), filters);
    z = image.shape == hipshift_volume
            ? span_of(image, 2, at.z, size(2), filters)
            : span{int(__builtin_elementwise_min(layer, image.size[2] - 1)), 0,
                   0};
    pitch = level ? size(0) * texel_bytes : image.pitch;
    rows = size(1);
  }

  /// Bits 0, 1 and 2 of \p corner choose the second texel along x, y and z.
  __device__ const char *operator[](int corner) const {
    const int i = corner & 1 ? x.second : x.first,
              j = corner & 2 ? y.second : y.first,
              k = corner & 4 ? z.second : z.first;
    if ((i | j | k) < 0)
      return reinterpret_cast<const char *>(image.border);
    return data + size_t(k * rows + j) * pitch + i * texel_bytes;
  }

  span x, y, z;

private:
  const hipshift_image &image;
  const char *data;
  unsigned texel_bytes, pitch, rows;
};

// Channels.

__device__ inline unsigned encoding_of(const hipshift_image &image,
                                       unsigned channel) {
  const bool is_alpha = channel && channel == image.channels - 1;
  return image.encoding == hipshift_srgb && is_alpha ? unsigned(hipshift_unorm)
                                                     : image.encoding;
}

/// The stored bits, with the sign of a signed integer spread.
__device__ inline int load(const hipshift_image &image, const char *at,
                           unsigned channel) {
  const bool is_signed =
      image.encoding == hipshift_signed || image.encoding == hipshift_snorm;
  if (image.channel_bytes == 4)
    return reinterpret_cast<const int *>(at)[channel];
  if (image.channel_bytes == 2) {
    const short bits = reinterpret_cast<const short *>(at)[channel];
    return is_signed ? bits : bits & 0xffff;
  }
  return is_signed ? int((signed char)at[channel]) : at[channel] & 0xff;
}

/// NVIDIA's values have eight bits, below the top of a group of eight codes.
__device__ inline float from_srgb(int code) {
  static constexpr unsigned short table[] = {
      0,     5,     10,    15,    20,    25,    30,    35,    40,    45,
      50,    55,    60,    66,    72,    78,    85,    92,    99,    107,
      115,   123,   131,   140,   150,   159,   169,   180,   190,   201,
      213,   224,   236,   250,   262,   276,   290,   304,   318,   332,
      348,   364,   380,   396,   412,   430,   448,   466,   484,   504,
      524,   544,   564,   584,   604,   624,   648,   672,   692,   716,
      740,   764,   788,   816,   840,   864,   896,   920,   944,   976,
      1000,  1032,  1064,  1088,  1120,  1152,  1184,  1216,  1248,  1280,
      1312,  1352,  1384,  1416,  1456,  1488,  1528,  1560,  1600,  1640,
      1672,  1712,  1752,  1792,  1832,  1872,  1920,  1952,  2000,  2048,
      2080,  2128,  2176,  2224,  2272,  2320,  2368,  2416,  2464,  2512,
      2560,  2608,  2656,  2704,  2752,  2816,  2864,  2912,  2976,  3024,
      3072,  3136,  3184,  3248,  3296,  3360,  3424,  3472,  3536,  3600,
      3664,  3712,  3776,  3840,  3904,  3968,  4032,  4096,  4160,  4224,
      4288,  4352,  4416,  4512,  4576,  4640,  4704,  4768,  4864,  4928,
      4992,  5056,  5152,  5216,  5280,  5376,  5440,  5536,  5600,  5696,
      5760,  5824,  5920,  6016,  6080,  6176,  6240,  6336,  6400,  6496,
      6592,  6688,  6752,  6848,  6944,  7008,  7104,  7200,  7296,  7392,
      7488,  7584,  7680,  7744,  7872,  7936,  8064,  8128,  8256,  8320,
      8448,  8512,  8640,  8768,  8832,  8960,  9024,  9152,  9280,  9344,
      9472,  9600,  9664,  9792,  9920,  9984,  10112, 10240, 10304, 10432,
      10560, 10688, 10816, 10880, 11008, 11136, 11264, 11392, 11456, 11584,
      11712, 11840, 11968, 12096, 12224, 12352, 12480, 12608, 12736, 12864,
      12992, 13120, 13248, 13376, 13504, 13632, 13760, 13888, 14016, 14144,
      14272, 14400, 14528, 14656, 14848, 14976, 15104, 15232, 15360, 15488,
      15616, 15744, 16000, 16128, 16256, 16384};
  return float(table[code]) / 16384;
}

/// Integers stay as they are stored.
__device__ inline float value_of(unsigned encoding, int bits) {
  if (encoding == hipshift_float)
    return __builtin_bit_cast(float, bits);
  if (encoding == hipshift_half)
    return __builtin_bit_cast(_Float16, short(bits));
  return encoding == hipshift_srgb ? from_srgb(bits) : float(bits);
}

/// From -1 to 1, rounded as a division is, whatever the compiler's flags.
__device__ inline float normalised(int code, int most) {
  return float(clamp(code, -most, most) * (1.0 / most));
}

/// One channel of the texel \p at, unfiltered.
__device__ inline unsigned read(const hipshift_image &image, const char *at,
                                unsigned channel) {
  if (channel >= image.channels)
    return 0;
  const unsigned encoding = encoding_of(image, channel);
  const int bits = load(image, at, channel);
  const bool is_byte = image.channel_bytes == 1;
  float value;
  if (encoding == hipshift_unorm)
    value = normalised(is_byte ? bits * 257 : bits, 65535);
  else if (encoding == hipshift_snorm)
    value = is_byte ? normalised(bits, 127) : normalised(bits, 32767);
  else if (encoding == hipshift_srgb || encoding == hipshift_half)
    value = value_of(encoding, bits);
  else
    return bits;
  return bits_of(value);
}

__device__ inline texel read(const hipshift_image &image, const char *at) {
  texel result = 0;
  for (unsigned channel = 0; channel < image.channels; ++channel)
    result[channel] = read(image, at, channel);
  return result;
}

/// One channel's weighted sum over the square that starts at corner \p first.
__device__ inline double blend(const hipshift_image &image,
                               const footprint &around, int first,
                               corners weights, unsigned channel) {
  const unsigned encoding = encoding_of(image, channel);
  corner_values values;
  float least = encoding == hipshift_half ? 1.0f / 16384 : 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int bits = load(image, around[first + i], channel);
    values[i] = value_of(encoding, bits);
    if (encoding == hipshift_srgb && weights[i]) // Eight share an exponent.
      least = __builtin_fmaxf(least, from_srgb(bits | 7));
  }
  const int bits = encoding == hipshift_half   ? 15
                   : encoding == hipshift_srgb ? 8
                                               : 28;
  return blend(values, weights, bits, least);
}

/// A filter's result has the precision of the format, or 16 bits.
__device__ inline unsigned finish(const hipshift_image &image, double sum,
                                  unsigned channel) {
  const unsigned encoding = encoding_of(image, channel);
  if (encoding == hipshift_float)
    return bits_of(to_float(sum));
  if (encoding == hipshift_half || encoding == hipshift_srgb)
    return bits_of(to_half(sum));
  const int fixed = int(sum * 256);
  const bool is_byte = image.channel_bytes == 1;
  if (encoding == hipshift_unorm)
    return bits_of(normalised(share(fixed, is_byte ? 257 : 1), 65535));
  if (encoding != hipshift_snorm)
    return share(fixed, 1);
  const int wide = is_byte ? fixed + (((fixed >> 4) + (fixed >> 12) + 4) >> 3)
                           : share(fixed, 1);
  return bits_of(normalised(wide, 32767));
}

// Fetches, for any image. Each is long, and so is not inlined.

/// \p level counts 256ths.
__device__ inline __attribute__((noinline, pure)) texel
sample(const hipshift_image &image, unsigned shape, float3 at, unsigned layer,
       int level) {
  if (image.shape != shape)
    return 0;
  level = clamp(level, image.lowest, image.highest);
  if (!image.filters_levels)
    level = (level + 128) & ~255;
  const int upper = level & 255;
  if (!image.filters && !upper)
    return read(image, footprint(image, level >> 8, at, layer, false)[0]);

  using totals = double __attribute__((ext_vector_type(4)));
  totals sums = -0.0;
#pragma nounroll
  for (int step = 0; step < (upper ? 2 : 1); ++step) {
    const footprint around(image, (level >> 8) + step, at, layer,
                           image.filters);
    const int whole = step ? upper : 256 - upper,
              far = whole - share(whole, 256 - around.z.fraction);
#pragma nounroll
    for (int first = 0; first < (far ? 8 : 4); first += 4) {
      const corners weights = weights_of(first ? far : whole - far,
                                         around.x.fraction, around.y.fraction);
#pragma nounroll
      for (unsigned channel = 0; channel < image.channels; ++channel)
        sums[channel] += blend(image, around, first, weights, channel);
    }
  }
  texel result = 0;
  for (unsigned channel = 0; channel < image.channels; ++channel)
    result[channel] = finish(image, sums[channel], channel);
  return result;
}

__device__ inline __attribute__((noinline, pure)) texel
gather(const hipshift_image &image, float x, float y, unsigned channel) {
  if (image.shape != hipshift_plane)
    return 0;
  const footprint around(image, 0, float3(x, y, 0), 0, true);
  const auto corner = [&](int i) {
    // Signed bytes show the filter's precision.
    if (image.encoding != hipshift_snorm || channel >= image.channels)
      return read(image, around[i], channel);
    return finish(image, load(image, around[i], channel), channel);
  };
  return {corner(2), corner(3), corner(1), corner(0)};
}

__device__ inline __attribute__((noinline, pure)) texel
element(const hipshift_image &image, unsigned index) {
  if (image.shape != hipshift_buffer || index >= image.size[0])
    return 0;
  return read(image, image.levels[0] +
                         size_t(index) * image.channels * image.channel_bytes);
}

// Levels.

__device__ inline int level_of(const hipshift_image &image, float lod) {
  const float fixed = lod == lod ? lod * 256 : 0;
  return int(__builtin_amdgcn_fmed3f(fixed, -8192, 8192)) + image.bias;
}

/// NVIDIA's estimate of a vector's length.
__device__ inline float length_of(float3 v) {
  const float x = __builtin_fabsf(v.x), y = __builtin_fabsf(v.y),
              z = __builtin_fabsf(v.z);
  return __builtin_fmaxf(__builtin_fmaxf(x, y), z) +
         __builtin_amdgcn_fmed3f(x, y, z) * 11 / 32 +
         __builtin_fminf(__builtin_fminf(x, y), z) / 4;
}

/// From the longest side or diagonal of a pixel, given its two sides.
__device__ inline int level_of(const hipshift_image &image, float3 dx,
                               float3 dy) {
  const float3 size(image.size[0], image.size[1], image.size[2]);
  dx *= size;
  dy *= size;
  const float side = __builtin_fmaxf(length_of(dx), length_of(dy));
  const float diagonal =
      __builtin_fmaxf(length_of(dx + dy), length_of(dx - dy)) * 11 / 16;
  const float lod = __builtin_log2f(__builtin_fmaxf(side, diagonal));
  return level_of(image, __builtin_floorf(lod * 256) / 256);
}

// Cubemaps.

/// The face that a direction points at. In a tie, z wins and then y.
__device__ inline unsigned face_of(float3 v) {
  const float x = __builtin_fabsf(v.x), y = __builtin_fabsf(v.y),
              z = __builtin_fabsf(v.z);
  if (x > y && x > z)
    return v.x < 0;
  return y > z ? 2 + (v.y < 0) : 4 + (v.z < 0);
}

/// \p v along a face's width and height, and toward the face.
__device__ inline float3 on_face(unsigned face, float3 v) {
  const float sign = face % 2 ? -1 : 1;
  if (face < 2)
    return {-sign * v.z, -v.y, sign * v.x};
  return face < 4 ? float3(v.x, sign * v.z, sign * v.y)
                  : float3(sign * v.x, -v.y, sign * v.z);
}

/// From 0 to 1, rounded down to what a coordinate keeps.
__device__ inline float across_face(float along, float toward) {
  const float ratio = __builtin_isnormal(along) ? along / toward : 0;
  return 0.5f +
         __builtin_floorf(ratio == ratio ? ratio * 4194304 : 0) / 8388608;
}

} // namespace sampler
} // namespace hipshift

#endif
#endif // HIPSHIFT_SAMPLER_H
