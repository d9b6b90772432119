// hipshift: off
// Makes CUDA's texture and surface objects, for C and C++. Kernels read them
// with texture.h and texture_surface.h.
#ifndef HIPSHIFT_TEXTURE_OBJECT_H
#define HIPSHIFT_TEXTURE_OBJECT_H

#include "image.h"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

// NOLINTBEGIN(modernize-use-nullptr): C reads this too.

static inline hipChannelFormatDesc hipshift_format(int bits, unsigned channels,
                                                   hipChannelFormatKind kind) {
  const hipChannelFormatDesc format = {
      channels > 4 ? 0 : bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
      channels > 3 ? bits : 0, kind};
  return format;
}

/// The levels of \p resource, with linear and pitched memory as one array.
static inline hipError_t hipshift_levels_of(hipshift_mipmap *result,
                                            const hipResourceDesc *resource) {
  hipshift_array *first = result->levels;
  memset(result, 0, sizeof *result);
  result->count = 1;
  switch (resource->resType) {
  case hipResourceTypeArray:
    if (!resource->res.array.array)
      return hipErrorInvalidHandle;
    *first = *(const hipshift_array *)resource->res.array.array;
    return hipSuccess;
  case hipResourceTypeMipmappedArray:
    if (!resource->res.mipmap.mipmap)
      return hipErrorInvalidHandle;
    *result = *(const hipshift_mipmap *)resource->res.mipmap.mipmap;
    return hipSuccess;
  case hipResourceTypeLinear:
    first->data = (char *)resource->res.linear.devPtr;
    first->format = resource->res.linear.desc;
    if (hipshift_is_format(first->format))
      first->extent.width = resource->res.linear.sizeInBytes /
                            hipshift_texel_bytes(first->format);
    break;
  case hipResourceTypePitch2D:
    first->data = (char *)resource->res.pitch2D.devPtr;
    first->format = resource->res.pitch2D.desc;
    first->extent.width = resource->res.pitch2D.width;
    first->extent.height = resource->res.pitch2D.height;
    if (resource->res.pitch2D.pitchInBytes % 32 ||
        !hipshift_is_shape(
            make_hipExtent(hipshift_at_least_1(first->extent.width),
                           first->extent.height, 0),
            0))
      return hipErrorInvalidValue;
    break;
  default:
    return hipErrorInvalidValue;
  }
  if (!hipshift_is_format(first->format))
    return HIPSHIFT_BAD_FORMAT;
  return first->data ? hipSuccess : hipErrorInvalidValue;
}

static inline hipError_t
hipshift_apply_view(hipshift_mipmap *mipmap,
                    const struct hipResourceViewDesc *view) {
  const hipshift_array whole = mipmap->levels[0];
  hipChannelFormatDesc format = whole.format;
  if (view->format > hipResViewFormatFloat4)
    return hipErrorNotSupported; // It is block-compressed.
  if (view->format != hipResViewFormatNone) {
    // Unsigned and signed for 8, 16 and 32 bits, then half and float; each with
    // 1, 2 and 4 channels.
    const int type = ((int)view->format - 1) / 3;
    format = hipshift_format(type < 6 ? 8 << type / 2 : 16 << (type - 6),
                             1u << ((int)view->format - 1) % 3,
                             type >= 6  ? hipChannelFormatKindFloat
                             : type % 2 ? hipChannelFormatKindSigned
                                        : hipChannelFormatKindUnsigned);
  }
  const int has_layers = (whole.flags & hipArrayLayered) != 0;
  if (hipshift_texel_bytes(format) != hipshift_texel_bytes(whole.format) ||
      view->width != whole.extent.width ||
      view->height != whole.extent.height ||
      view->firstMipmapLevel > view->lastMipmapLevel ||
      view->lastMipmapLevel >= mipmap->count ||
      (has_layers && (view->firstLayer > view->lastLayer ||
                      view->lastLayer >= whole.extent.depth)))
    return hipErrorInvalidValue;

  mipmap->count = view->lastMipmapLevel - view->firstMipmapLevel + 1;
  for (unsigned i = 0; i < mipmap->count; ++i) {
    hipshift_array level = mipmap->levels[view->firstMipmapLevel + i];
    level.format = format;
    if (has_layers) {
      level.data += view->firstLayer * hipshift_slice_bytes(&level);
      level.extent.depth = view->lastLayer - view->firstLayer + 1;
    }
    mipmap->levels[i] = level;
  }
  return hipSuccess;
}

static inline hipError_t hipshift_check_settings(const hipTextureDesc *settings,
                                                 hipChannelFormatDesc format,
                                                 unsigned levels) {
  const int is_float = format.f == hipChannelFormatKindFloat;
  const int normalises = settings->readMode == hipReadModeNormalizedFloat;
  const int can_normalise = !is_float && format.x < 32;
  const int filters =
      settings->filterMode == hipFilterModeLinear ||
      (levels > 1 && settings->mipmapFilterMode == hipFilterModeLinear);
  if (((int)settings->filterMode | (int)settings->readMode) & ~1)
    return hipErrorInvalidValue;
  if (filters && !is_float && !(normalises && can_normalise))
    return hipshift_error_invalid_filter_setting;
  return normalises && !can_normalise ? hipshift_error_invalid_norm_setting
                                      : hipSuccess;
}

static inline unsigned hipshift_encoding_of(hipChannelFormatDesc format,
                                            const hipTextureDesc *settings) {
  const int is_signed = format.f == hipChannelFormatKindSigned;
  if (format.f == hipChannelFormatKindFloat)
    return format.x == 16 ? hipshift_half : hipshift_float;
  if (settings->readMode != hipReadModeNormalizedFloat)
    return is_signed ? hipshift_signed : hipshift_unsigned;
  if (is_signed)
    return hipshift_snorm;
  return settings->sRGB && format.x == 8 ? hipshift_srgb : hipshift_unorm;
}

/// \p value, from 0 to 1, in \p bits bits. NVIDIA cuts it to four bits more
/// before it rounds.
static inline unsigned hipshift_to_unorm(float value, unsigned bits) {
  const float clamped = value > 0 ? value < 1 ? value : 1 : 0;
  const unsigned fixed = (unsigned)(clamped * (float)(16u << bits));
  return (fixed - (fixed >> bits) + 7) >> 4;
}

/// It compares whole powers, since a C program need not link `pow`.
static inline unsigned hipshift_to_srgb(double value) {
  const double fifth = value * value * value * value * value;
  unsigned code = 0;
  for (; code < 255; ++code) {
    const double edge = (code + 0.5) / 255, base = (edge + 0.055) / 1.055;
    const double cube = base * base * base;
    if (!(edge > 0.04045 ? fifth >= cube * cube * cube * cube
                         : value * 12.92 >= edge))
      break;
  }
  return code;
}

/// It rounds toward zero.
static inline unsigned hipshift_to_half(unsigned bits) {
  const unsigned sign = bits >> 16 & 0x8000, rest = bits & 0x7fffffff;
  const unsigned exponent = rest >> 23;
  if (exponent == 255)
    return sign | (rest << 9 ? 0x7e00 : 0x7c00);
  if (exponent > 142)
    return sign | 0x7bff;
  if (exponent > 112)
    return sign | ((rest >> 13) - (112 << 10));
  return exponent < 103
             ? sign
             : sign | ((rest & 0x7fffff) | 0x800000) >> (126 - exponent);
}

/// The bits of one channel of the border. Integers take those of the float.
static inline unsigned hipshift_border_of(const hipshift_image *image,
                                          unsigned channel) {
  const float value = image->settings.borderColor[channel];
  const unsigned width = 8 * image->channel_bytes;
  unsigned bits;
  memcpy(&bits, &value, sizeof bits);
  switch (image->encoding) {
  case hipshift_srgb:
    return image->channels > 1 && channel == image->channels - 1
               ? hipshift_to_unorm(value, width)
               : hipshift_to_srgb(value);
  case hipshift_unorm:
    return hipshift_to_unorm(value, width);
  case hipshift_snorm:
    return value < 0 ? 0 - hipshift_to_unorm(-value, width - 1)
                     : hipshift_to_unorm(value, width - 1);
  case hipshift_half:
    return hipshift_to_half(bits);
  default:
    return bits;
  }
}

/// NVIDIA's GPUs keep more bits for larger images.
static inline unsigned hipshift_precision_of(const hipshift_image *image) {
  const unsigned *size = image->size;
  const unsigned longest = size[0] > size[1] ? size[0] : size[1];
  if (image->shape == hipshift_volume)
    return 21u + (longest >= 2304 || size[2] >= 2304);
  return 21u + (longest > 8192) + (longest > 65536);
}

static inline int hipshift_to_level(float value) {
  return value > -32 ? value < 32 ? (int)(value * 256) : 32 * 256 : -32 * 256;
}

static inline void hipshift_set_sampling(hipshift_image *image) {
  const hipTextureDesc *settings = &image->settings;
  const int last = 256 * ((int)image->level_count - 1);
  const int lowest = hipshift_to_level(settings->minMipmapLevelClamp),
            highest = hipshift_to_level(settings->maxMipmapLevelClamp);
  image->bias = hipshift_to_level(settings->mipmapLevelBias);
  image->lowest = lowest < 0 ? 0 : lowest < last ? lowest : last;
  image->highest = highest < last ? highest : last;
  image->filters = settings->filterMode == hipFilterModeLinear;
  image->filters_levels = settings->mipmapFilterMode == hipFilterModeLinear;
  image->precision =
      settings->normalizedCoords || (image->flags & hipArrayCubemap) ||
              image->resource.resType == hipResourceTypeMipmappedArray
          ? hipshift_precision_of(image)
          : 0;
  for (int axis = 0; axis < 3; ++axis) {
    const unsigned mode = settings->addressMode[axis];
    image->modes[axis] = image->precision || mode == hipAddressModeBorder
                             ? mode
                             : (unsigned)hipAddressModeClamp;
  }
  for (unsigned i = 0; i < image->channels; ++i) {
    const unsigned bits = hipshift_border_of(image, i);
    memcpy((char *)image->border + i * image->channel_bytes, &bits,
           image->channel_bytes);
  }
}

static inline unsigned hipshift_plain_of(const hipshift_image *image) {
  if (image->encoding != hipshift_unsigned &&
      image->encoding != hipshift_signed && image->encoding != hipshift_float)
    return 0;
  const unsigned filters = image->shape == hipshift_buffer ? 0 : image->filters;
  const unsigned axes = image->shape == hipshift_buffer ? 0 : image->shape + 1;
  for (unsigned axis = 0; axis < axes; ++axis)
    if (image->precision || image->modes[axis] != hipAddressModeClamp ||
        (size_t)image->pitch * image->size[1] * image->size[2] >> 32 ||
        image->pitch >> 24)
      return 0;
  return HIPSHIFT_PLAIN_IMAGE(image->shape, image->channels,
                              image->channel_bytes, filters);
}

static inline hipError_t hipshift_configure(hipshift_image *image,
                                            const hipTextureDesc *settings) {
  image->settings = *settings;
  image->encoding = hipshift_encoding_of(image->format, settings);
  hipshift_set_sampling(image);
  image->plain = hipshift_plain_of(image);
  return hipshift_check_settings(settings, image->format, image->level_count);
}

static inline hipError_t
hipshift_describe(hipshift_image *image, const hipResourceDesc *resource,
                  const hipTextureDesc *settings,
                  const struct hipResourceViewDesc *view) {
  hipshift_mipmap mipmap;
  const hipshift_array *first = mipmap.levels;
  const int is_array = resource->resType <= hipResourceTypeMipmappedArray;
  hipError_t status = hipshift_levels_of(&mipmap, resource);
  const int has_words = first->format.x == 32;
  if (status == hipSuccess && view && is_array)
    status = hipshift_apply_view(&mipmap, view);
  if (status != hipSuccess)
    return status;

  memset(image, 0, sizeof *image);
  image->resource = *resource;
  image->format = first->format;
  image->level_count = mipmap.count;
  image->flags = first->flags;
  if (view)
    image->view = *view;
  image->shape = resource->resType == hipResourceTypeLinear ? hipshift_buffer
                 : hipshift_is_volume(first)                ? hipshift_volume
                                                            : hipshift_plane;
  image->size[0] = (unsigned)(image->shape == hipshift_buffer
                                  ? first->extent.width
                                  : hipshift_at_least_1(first->extent.width));
  image->size[1] = (unsigned)hipshift_at_least_1(first->extent.height);
  image->size[2] = (unsigned)hipshift_at_least_1(first->extent.depth);
  image->pitch = (unsigned)(resource->resType == hipResourceTypePitch2D
                                ? resource->res.pitch2D.pitchInBytes
                                : hipshift_row_bytes(first));
  image->channel_bytes = (unsigned)first->format.x / 8;
  image->channels =
      (unsigned)hipshift_texel_bytes(first->format) / image->channel_bytes;
  for (unsigned i = 0; i < mipmap.count; ++i)
    image->levels[i] = mipmap.levels[i].data;
  // CUDA normalises narrow integers that a view makes of 32-bit channels.
  hipTextureDesc actual = *settings;
  if (has_words && first->format.x < 32 &&
      first->format.f != hipChannelFormatKindFloat)
    actual.readMode = hipReadModeNormalizedFloat;
  return hipshift_configure(image, &actual);
}

/// As in CUDA, this neither waits for the program's work nor spoils a capture.
/// If \p *device is null, it is allocated.
static inline hipError_t hipshift_transfer(void **device, hipshift_image *image,
                                           hipMemcpyKind kind) {
  const int uploads = kind == hipMemcpyHostToDevice;
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  hipStream_t stream;
  hipError_t status = hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
  if (status != hipSuccess)
    return status;
  (void)hipThreadExchangeStreamCaptureMode(&mode);
  if (!*device)
    status = hipMalloc(device, sizeof *image);
  if (status == hipSuccess)
    status =
        hipMemcpyAsync(uploads ? *device : image, uploads ? image : *device,
                       sizeof *image, kind, stream);
  if (status == hipSuccess)
    status = hipStreamSynchronize(stream);
  (void)hipThreadExchangeStreamCaptureMode(&mode);
  (void)hipStreamDestroy(stream);
  return status;
}

/// The driver API \p filters_integers of under 32 bits.
static inline hipError_t hipshift_upload(void **handle,
                                         const hipResourceDesc *resource,
                                         const hipTextureDesc *settings,
                                         const struct hipResourceViewDesc *view,
                                         int filters_integers) {
  hipshift_image image;
  const hipError_t status = hipshift_describe(&image, resource, settings, view);
  *handle = NULL;
  if (status != hipSuccess &&
      !(status == hipshift_error_invalid_filter_setting && filters_integers &&
        image.channel_bytes < 4))
    return status;
  return hipshift_transfer(handle, &image, hipMemcpyHostToDevice);
}

static inline hipError_t hipshift_download(hipshift_image *image,
                                           void *handle) {
  return handle ? hipshift_transfer(&handle, image, hipMemcpyDeviceToHost)
                : hipErrorInvalidValue;
}

static inline hipError_t hipshift_make_texture(
    hipTextureObject_t *texture, const hipResourceDesc *resource,
    const hipTextureDesc *settings, const struct hipResourceViewDesc *view,
    int filters_integers) {
  void *handle;
  if (!settings)
    return hipErrorInvalidHandle;
  // ROCm's `textureAlignment` is 256. Both kinds of memory start the union.
  if (!texture || !resource ||
      (resource->resType >= hipResourceTypeLinear &&
       (size_t)resource->res.linear.devPtr % 256))
    return hipErrorInvalidValue;
  const hipError_t status =
      hipshift_upload(&handle, resource, settings, view, filters_integers);
  *texture = (hipTextureObject_t)handle;
  return status;
}

static inline hipError_t
hipshift_make_surface(hipSurfaceObject_t *surface,
                      const hipResourceDesc *resource) {
  void *handle;
  hipTextureDesc settings;
  memset(&settings, 0, sizeof settings);
  if (!surface || !resource || resource->resType != hipResourceTypeArray)
    return hipErrorInvalidValue;
  const hipError_t status =
      hipshift_upload(&handle, resource, &settings, NULL, 0);
  *surface = (hipSurfaceObject_t)handle;
  return status;
}

static inline hipError_t hipshift_create_texture_object(
    hipTextureObject_t *texture, const hipResourceDesc *resource,
    const hipTextureDesc *settings, const struct hipResourceViewDesc *view) {
  return hipshift_report(
      hipshift_make_texture(texture, resource, settings, view, 0));
}

static inline hipError_t
hipshift_create_surface_object(hipSurfaceObject_t *surface,
                               const hipResourceDesc *resource) {
  return hipshift_report(hipshift_make_surface(surface, resource));
}

static inline hipError_t
hipshift_destroy_texture_object(hipTextureObject_t texture) {
  return hipFree(texture);
}

static inline hipError_t
hipshift_destroy_surface_object(hipSurfaceObject_t surface) {
  return hipFree(surface);
}

#define HIPSHIFT_QUERY(name, Result, Handle, field)                            \
  static inline hipError_t name(Result *result, Handle handle) {               \
    hipshift_image image;                                                      \
    const hipError_t status =                                                  \
        result ? hipshift_download(&image, handle) : hipErrorInvalidValue;     \
    if (status == hipSuccess)                                                  \
      *result = image.field;                                                   \
    return hipshift_report(status);                                            \
  }
HIPSHIFT_QUERY(hipshift_get_texture_object_resource_desc, hipResourceDesc,
               hipTextureObject_t, resource)
HIPSHIFT_QUERY(hipshift_get_texture_object_texture_desc, hipTextureDesc,
               hipTextureObject_t, settings)
HIPSHIFT_QUERY(hipshift_get_texture_object_resource_view_desc,
               struct hipResourceViewDesc, hipTextureObject_t, view)
HIPSHIFT_QUERY(hipshift_get_surface_object_resource_desc, hipResourceDesc,
               hipSurfaceObject_t, resource)
#undef HIPSHIFT_QUERY

// NOLINTEND(modernize-use-nullptr)

#elif defined(__HIP_PLATFORM_NVIDIA__)

// clang-format off
#define hipshift_create_surface_object(...) HIPSHIFT_CUDA(CreateSurfaceObject, __VA_ARGS__)
#define hipshift_create_texture_object(...) HIPSHIFT_CUDA(CreateTextureObject, __VA_ARGS__)
#define hipshift_destroy_surface_object(...) HIPSHIFT_CUDA(DestroySurfaceObject, __VA_ARGS__)
#define hipshift_destroy_texture_object(...) HIPSHIFT_CUDA(DestroyTextureObject, __VA_ARGS__)
#define hipshift_get_surface_object_resource_desc(...) HIPSHIFT_CUDA(GetSurfaceObjectResourceDesc, __VA_ARGS__)
#define hipshift_get_texture_object_resource_desc(...) HIPSHIFT_CUDA(GetTextureObjectResourceDesc, __VA_ARGS__)
#define hipshift_get_texture_object_resource_view_desc(...) HIPSHIFT_CUDA(GetTextureObjectResourceViewDesc, __VA_ARGS__)
#define hipshift_get_texture_object_texture_desc(...) HIPSHIFT_CUDA(GetTextureObjectTextureDesc, __VA_ARGS__)
// clang-format on

#endif
#endif // HIPSHIFT_TEXTURE_OBJECT_H
