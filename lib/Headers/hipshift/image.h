// hipshift: off
// What the handle of a texture or a surface points to, in device memory. The
// host writes it once, and kernels read it.
#ifndef HIPSHIFT_IMAGE_H
#define HIPSHIFT_IMAGE_H

#include "array.h"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

/// A fetch of another shape than the image's reads zeros. A line is a plane of
/// height 1.
enum { hipshift_buffer, hipshift_plane, hipshift_volume };

/// What a fetch makes of a channel's bits.
enum {
  hipshift_unsigned,
  hipshift_signed,
  hipshift_unorm,
  hipshift_snorm,
  hipshift_srgb,
  hipshift_half,
  hipshift_float
};

/// Names a kind of image that kernels read inline: one level of under 4 GiB,
/// with clamped coordinates in texels, and texels that need no conversion.
#define HIPSHIFT_PLAIN_IMAGE(shape, channels, channel_bytes, filters)          \
  ((unsigned)((shape) << 12 | (filters) << 8 | (channels) << 4 |              \
              (channel_bytes)))

typedef struct hipshift_image {
  unsigned plain;   ///< HIPSHIFT_PLAIN_IMAGE, or 0.
  unsigned pitch;   ///< Of the first level, in bytes. The others have no gaps.
  unsigned size[3]; ///< At least 1. The last counts layers, except in a volume.
  unsigned shape, encoding, channels, channel_bytes;
  /// The fraction bits that a normalised coordinate keeps, or 0.
  unsigned precision;
  unsigned modes[3], filters, filters_levels;
  int bias, lowest, highest; ///< In 256ths of a level.
  unsigned border[4];        ///< One texel, in the image's format.
  char *levels[hipshift_most_levels];

  // For the host.
  hipChannelFormatDesc format;
  unsigned level_count, flags;
  hipResourceDesc resource;
  hipTextureDesc settings;
  struct hipResourceViewDesc view;
} hipshift_image;

/// What NVIDIA's GPUs read from each byte of sRGB, in units of 2^-14.
#define HIPSHIFT_SRGB_TABLE {0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 66, 72, 78, 85, 92, 99, 107, 115, 123, 131, 140, 150, 159, 169, 180, 190, 201, 213, 224, 236, 250, 262, 276, 290, 304, 318, 332, 348, 364, 380, 396, 412, 430, 448, 466, 484, 504, 524, 544, 564, 584, 604, 624, 648, 672, 692, 716, 740, 764, 788, 816, 840, 864, 896, 920, 944, 976, 1000, 1032, 1064, 1088, 1120, 1152, 1184, 1216, 1248, 1280, 1312, 1352, 1384, 1416, 1456, 1488, 1528, 1560, 1600, 1640, 1672, 1712, 1752, 1792, 1832, 1872, 1920, 1952, 2000, 2048, 2080, 2128, 2176, 2224, 2272, 2320, 2368, 2416, 2464, 2512, 2560, 2608, 2656, 2704, 2752, 2816, 2864, 2912, 2976, 3024, 3072, 3136, 3184, 3248, 3296, 3360, 3424, 3472, 3536, 3600, 3664, 3712, 3776, 3840, 3904, 3968, 4032, 4096, 4160, 4224, 4288, 4352, 4416, 4512, 4576, 4640, 4704, 4768, 4864, 4928, 4992, 5056, 5152, 5216, 5280, 5376, 5440, 5536, 5600, 5696, 5760, 5824, 5920, 6016, 6080, 6176, 6240, 6336, 6400, 6496, 6592, 6688, 6752, 6848, 6944, 7008, 7104, 7200, 7296, 7392, 7488, 7584, 7680, 7744, 7872, 7936, 8064, 8128, 8256, 8320, 8448, 8512, 8640, 8768, 8832, 8960, 9024, 9152, 9280, 9344, 9472, 9600, 9664, 9792, 9920, 9984, 10112, 10240, 10304, 10432, 10560, 10688, 10816, 10880, 11008, 11136, 11264, 11392, 11456, 11584, 11712, 11840, 11968, 12096, 12224, 12352, 12480, 12608, 12736, 12864, 12992, 13120, 13248, 13376, 13504, 13632, 13760, 13888, 14016, 14144, 14272, 14400, 14528, 14656, 14848, 14976, 15104, 15232, 15360, 15488, 15616, 15744, 16000, 16128, 16256, 16384}

#endif
#endif // HIPSHIFT_IMAGE_H
