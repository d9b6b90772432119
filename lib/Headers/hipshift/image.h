// hipshift: off
// What the handle of a texture or a surface points to, in device memory. The
// host writes it once, and kernels read it.
#ifndef HIPSHIFT_IMAGE_H
#define HIPSHIFT_IMAGE_H

#include "array.h"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

// PyTorch's build would give the whole word a name that HIP lacks.
#define HIPSHIFT_JOINED(first, second) first##second
typedef struct HIPSHIFT_JOINED(surface, Reference) hipshift_surface_reference;
#undef HIPSHIFT_JOINED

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
  ((unsigned)((shape) << 12 | (filters) << 8 | (channels) << 4 |               \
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

#endif
#endif // HIPSHIFT_IMAGE_H
