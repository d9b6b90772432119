// hipshift: off
// The driver API's arrays, textures and surfaces, for C and C++. Its handles
// are those of the runtime API.
#ifndef HIPSHIFT_TEXTURE_DRIVER_H
#define HIPSHIFT_TEXTURE_DRIVER_H

#include "array_copy.h"
#include "texture_object.h"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

// NOLINTBEGIN(modernize-use-nullptr): C reads this too.

/// The driver has fewer kinds of error.
static inline hipError_t hipshift_driver_status(hipError_t status) {
  return status == HIPSHIFT_BAD_FORMAT || status == hipErrorInvalidPitchValue
             ? hipErrorInvalidValue
             : status;
}

static inline hipChannelFormatDesc hipshift_from_driver(hipArray_Format format,
                                                        unsigned channels) {
  const int code = format, size = (code - 1) % 7;
  if (format == HIP_AD_FORMAT_HALF || format == HIP_AD_FORMAT_FLOAT)
    return hipshift_format(code, channels, hipChannelFormatKindFloat);
  return hipshift_format(
      channels && code && code <= HIP_AD_FORMAT_SIGNED_INT32 ? 8 << size : 0,
      channels,
      code < HIP_AD_FORMAT_SIGNED_INT8 ? hipChannelFormatKindUnsigned
                                       : hipChannelFormatKindSigned);
}

static inline void hipshift_to_driver(hipArray_Format *format,
                                      unsigned *channels,
                                      hipChannelFormatDesc f) {
  const int first = f.f == hipChannelFormatKindSigned
                        ? HIP_AD_FORMAT_SIGNED_INT8
                        : HIP_AD_FORMAT_UNSIGNED_INT8;
  *format =
      (hipArray_Format)(f.f == hipChannelFormatKindFloat ? f.x
                                                         : first + f.x / 16);
  *channels = f.w ? 4 : f.y ? 2 : 1;
}

// Arrays.

static inline hipError_t
hipshift_mipmapped_array_create(hipMipmappedArray_t *mipmap,
                                const HIP_ARRAY3D_DESCRIPTOR *shape,
                                unsigned count) {
  hipshift_mipmap *levels = NULL;
  if (!mipmap || !shape)
    return hipErrorInvalidValue;
  const hipChannelFormatDesc format =
      hipshift_from_driver(shape->Format, shape->NumChannels);
  const hipError_t status = hipshift_allocate_levels(
      &levels, &format,
      make_hipExtent(shape->Width, shape->Height, shape->Depth), count,
      shape->Flags);
  *mipmap = (hipMipmappedArray_t)levels;
  return hipshift_driver_status(status);
}

static inline hipError_t
hipshift_array_3d_create(hipArray_t *array,
                         const HIP_ARRAY3D_DESCRIPTOR *shape) {
  hipMipmappedArray_t mipmap = NULL;
  const hipError_t status =
      hipshift_mipmapped_array_create(array ? &mipmap : NULL, shape, 1);
  return status == hipSuccess ? hipshift_find_level(array, mipmap, 0) : status;
}

static inline hipError_t hipshift_array_create(hipArray_t *array,
                                               const HIP_ARRAY_DESCRIPTOR *d) {
  if (!d)
    return hipErrorInvalidValue;
  const HIP_ARRAY3D_DESCRIPTOR shape = {d->Width,  d->Height,      0,
                                        d->Format, d->NumChannels, 0};
  return hipshift_array_3d_create(array, &shape);
}

#define hipshift_array_destroy hipshift_free_array
#define hipshift_mipmapped_array_destroy hipshift_free_mipmapped_array
#define hipshift_mipmapped_array_get_level hipshift_find_level

static inline hipError_t
hipshift_array_get_descriptor(HIP_ARRAY_DESCRIPTOR *shape, hipArray_t handle) {
  const hipshift_array *array = (const hipshift_array *)handle;
  if (!shape || !array)
    return array ? hipErrorInvalidValue : hipErrorInvalidHandle;
  shape->Width = array->extent.width;
  shape->Height = array->extent.height;
  hipshift_to_driver(&shape->Format, &shape->NumChannels, array->format);
  return hipSuccess;
}

static inline hipError_t
hipshift_array_3d_get_descriptor(HIP_ARRAY3D_DESCRIPTOR *shape,
                                 hipArray_t handle) {
  const hipshift_array *array = (const hipshift_array *)handle;
  if (!shape || !array)
    return array ? hipErrorInvalidValue : hipErrorInvalidHandle;
  shape->Width = array->extent.width;
  shape->Height = array->extent.height;
  shape->Depth = array->extent.depth;
  shape->Flags = array->flags;
  hipshift_to_driver(&shape->Format, &shape->NumChannels, array->format);
  return hipSuccess;
}

// Copies.

static inline hipshift_end
hipshift_driver_end(hipMemoryType type, hipArray_t array, const void *host,
                    const void *device, size_t pitch, size_t rows, hipPos at) {
  return type == hipMemoryTypeArray
             ? hipshift_in_array(array, at)
             : hipshift_in_memory(type == hipMemoryTypeHost ? host : device,
                                  pitch, rows, at);
}

/// The end `src` or `dst` of the copy `p`. A pitch of 0 means no gaps.
#define HIPSHIFT_END(side, rows, z)                                            \
  hipshift_driver_end(p->side##MemoryType, p->side##Array, p->side##Host,      \
                      p->side##Device,                                         \
                      p->side##Pitch ? p->side##Pitch : p->WidthInBytes, rows, \
                      make_hipPos(p->side##XInBytes, p->side##Y, z))

static inline hipError_t hipshift_drv_copy_2d(const hip_Memcpy2D *p,
                                              const hipStream_t *stream) {
  if (!p)
    return hipErrorInvalidValue;
  return hipshift_copy_box(HIPSHIFT_END(dst, 0, 0), HIPSHIFT_END(src, 0, 0),
                           make_hipExtent(p->WidthInBytes, p->Height, 1),
                           stream);
}

static inline hipError_t hipshift_drv_copy_3d(const HIP_MEMCPY3D *p,
                                              const hipStream_t *stream) {
  if (!p)
    return hipErrorInvalidValue;
  return hipshift_driver_status(hipshift_copy_box(
      HIPSHIFT_END(dst, p->dstHeight ? p->dstHeight : p->Height, p->dstZ),
      HIPSHIFT_END(src, p->srcHeight ? p->srcHeight : p->Height, p->srcZ),
      make_hipExtent(p->WidthInBytes, p->Height, p->Depth), stream));
}

#undef HIPSHIFT_END

static inline hipError_t hipshift_memcpy_param_2d(const hip_Memcpy2D *p) {
  return hipshift_drv_copy_2d(p, NULL);
}

static inline hipError_t hipshift_memcpy_param_2d_async(const hip_Memcpy2D *p,
                                                        hipStream_t stream) {
  return hipshift_drv_copy_2d(p, &stream);
}

static inline hipError_t hipshift_drv_memcpy_3d(const HIP_MEMCPY3D *p) {
  return hipshift_drv_copy_3d(p, NULL);
}

static inline hipError_t hipshift_drv_memcpy_3d_async(const HIP_MEMCPY3D *p,
                                                      hipStream_t stream) {
  return hipshift_drv_copy_3d(p, &stream);
}

static inline hipError_t hipshift_copy_to_line(hipArray_t to, size_t at,
                                               const void *from, size_t bytes,
                                               const hipStream_t *stream) {
  return hipshift_copy_box(hipshift_bytes_of(to, at, 0),
                           hipshift_rows_at(from, 0),
                           make_hipExtent(bytes, 1, 1), stream);
}

static inline hipError_t hipshift_copy_from_line(void *to, hipArray_t from,
                                                 size_t at, size_t bytes,
                                                 const hipStream_t *stream) {
  return hipshift_copy_box(hipshift_rows_at(to, 0),
                           hipshift_bytes_of(from, at, 0),
                           make_hipExtent(bytes, 1, 1), stream);
}

static inline hipError_t hipshift_memcpy_htoa(hipArray_t to, size_t at,
                                              const void *from, size_t bytes) {
  return hipshift_copy_to_line(to, at, from, bytes, NULL);
}

static inline hipError_t hipshift_memcpy_atoh(void *to, hipArray_t from,
                                              size_t at, size_t bytes) {
  return hipshift_copy_from_line(to, from, at, bytes, NULL);
}

#define hipshift_memcpy_dtoa hipshift_memcpy_htoa
#define hipshift_memcpy_atod hipshift_memcpy_atoh

static inline hipError_t hipshift_memcpy_htoa_async(hipArray_t to, size_t at,
                                                    const void *from,
                                                    size_t bytes,
                                                    hipStream_t stream) {
  return hipshift_copy_to_line(to, at, from, bytes, &stream);
}

static inline hipError_t hipshift_memcpy_atoh_async(void *to, hipArray_t from,
                                                    size_t at, size_t bytes,
                                                    hipStream_t stream) {
  return hipshift_copy_from_line(to, from, at, bytes, &stream);
}

static inline hipError_t hipshift_memcpy_atoa(hipArray_t to, size_t to_offset,
                                              hipArray_t from,
                                              size_t from_offset,
                                              size_t bytes) {
  return hipshift_copy_box(hipshift_bytes_of(to, to_offset, 0),
                           hipshift_bytes_of(from, from_offset, 0),
                           make_hipExtent(bytes, 1, 1), NULL);
}

// Objects.

static inline hipResourceDesc
hipshift_resource_from_driver(const HIP_RESOURCE_DESC *from) {
  hipResourceDesc to;
  memset(&to, 0, sizeof to);
  to.resType = (hipResourceType)from->resType;
  to.res.linear.devPtr = from->res.linear.devPtr; // Or either kind of array.
  if (to.resType >= hipResourceTypeLinear) {
    // Linear and pitched memory start alike.
    to.res.pitch2D.desc = hipshift_from_driver(from->res.pitch2D.format,
                                               from->res.pitch2D.numChannels);
    to.res.pitch2D.width = from->res.pitch2D.width;
    to.res.pitch2D.height = from->res.pitch2D.height;
    to.res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
  }
  return to;
}

// The two APIs' descriptions of a texture, and of a view, share these fields.
#define HIPSHIFT_COPY_SETTINGS(to, from, Address, Filter)                      \
  for (int axis = 0; axis < 3; ++axis)                                         \
    (to).addressMode[axis] = (Address)(from).addressMode[axis];                \
  (to).filterMode = (Filter)(from).filterMode;                                 \
  (to).mipmapFilterMode = (Filter)(from).mipmapFilterMode;                     \
  (to).maxAnisotropy = (from).maxAnisotropy;                                   \
  (to).mipmapLevelBias = (from).mipmapLevelBias;                               \
  (to).minMipmapLevelClamp = (from).minMipmapLevelClamp;                       \
  (to).maxMipmapLevelClamp = (from).maxMipmapLevelClamp;                       \
  memcpy((to).borderColor, (from).borderColor, sizeof(to).borderColor)

static inline hipError_t hipshift_tex_object_create(
    hipTextureObject_t *texture, const HIP_RESOURCE_DESC *resource,
    const HIP_TEXTURE_DESC *settings, const HIP_RESOURCE_VIEW_DESC *view) {
  if (!resource || !settings)
    return hipErrorInvalidValue;
  const hipResourceDesc memory = hipshift_resource_from_driver(resource);
  struct hipResourceViewDesc seen;
  if (view)
    memcpy(&seen, view, sizeof seen);
  hipTextureDesc how;
  HIPSHIFT_COPY_SETTINGS(how, *settings, enum hipTextureAddressMode,
                         enum hipTextureFilterMode);
  how.normalizedCoords = !!(settings->flags & HIP_TRSF_NORMALIZED_COORDINATES);
  how.sRGB = !!(settings->flags & HIP_TRSF_SRGB);
  how.readMode = settings->flags & HIP_TRSF_READ_AS_INTEGER
                     ? hipReadModeElementType
                     : hipReadModeNormalizedFloat;
  // The driver drops what does not suit the format, where the runtime refuses.
  for (;;) {
    const hipError_t status =
        hipshift_make_texture(texture, &memory, &how, view ? &seen : NULL, 1);
    if (status == hipshift_error_invalid_filter_setting)
      how.filterMode = how.mipmapFilterMode = hipFilterModePoint;
    else if (status == hipshift_error_invalid_norm_setting)
      how.readMode = hipReadModeElementType;
    else
      return hipshift_driver_status(status);
  }
}

static inline hipError_t
hipshift_surf_object_create(hipSurfaceObject_t *surface,
                            const HIP_RESOURCE_DESC *resource) {
  if (!resource)
    return hipErrorInvalidValue;
  const hipResourceDesc memory = hipshift_resource_from_driver(resource);
  return hipshift_make_surface(surface, &memory);
}

#define hipshift_tex_object_destroy hipshift_destroy_texture_object
#define hipshift_surf_object_destroy hipshift_destroy_surface_object

static inline hipError_t
hipshift_tex_object_get_resource_desc(HIP_RESOURCE_DESC *to, void *handle) {
  hipshift_image image;
  const hipResourceDesc *from = &image.resource;
  const hipError_t status =
      to ? hipshift_download(&image, handle) : hipErrorInvalidValue;
  if (status != hipSuccess)
    return status;
  memset(to, 0, sizeof *to);
  to->resType = (HIPresourcetype)from->resType;
  to->res.linear.devPtr = from->res.linear.devPtr;
  if (from->resType >= hipResourceTypeLinear) {
    hipshift_to_driver(&to->res.pitch2D.format, &to->res.pitch2D.numChannels,
                       from->res.pitch2D.desc);
    to->res.pitch2D.width = from->res.pitch2D.width;
    to->res.pitch2D.height = from->res.pitch2D.height;
    to->res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
  }
  return status;
}

#define hipshift_surf_object_get_resource_desc                                 \
  hipshift_tex_object_get_resource_desc

static inline hipError_t
hipshift_tex_object_get_texture_desc(HIP_TEXTURE_DESC *to,
                                     hipTextureObject_t texture) {
  hipshift_image image;
  const hipError_t status =
      to ? hipshift_download(&image, texture) : hipErrorInvalidValue;
  if (status != hipSuccess)
    return status;
  memset(to, 0, sizeof *to);
  HIPSHIFT_COPY_SETTINGS(*to, image.settings, HIPaddress_mode, HIPfilter_mode);
  to->flags =
      (image.encoding <= hipshift_signed ? HIP_TRSF_READ_AS_INTEGER : 0u) |
      (image.settings.normalizedCoords ? HIP_TRSF_NORMALIZED_COORDINATES : 0u) |
      (image.settings.sRGB ? HIP_TRSF_SRGB : 0u);
  return status;
}

#undef HIPSHIFT_COPY_SETTINGS

static inline hipError_t
hipshift_tex_object_get_resource_view_desc(HIP_RESOURCE_VIEW_DESC *to,
                                           hipTextureObject_t texture) {
  hipshift_image image;
  const hipError_t status =
      to ? hipshift_download(&image, texture) : hipErrorInvalidValue;
  if (status == hipSuccess) {
    memset(to, 0, sizeof *to);
    memcpy(to, &image.view, sizeof image.view);
  }
  return status;
}

// NOLINTEND(modernize-use-nullptr)

#elif defined(__HIP_PLATFORM_NVIDIA__)

#define HIPSHIFT_CU(name, ...) hipCUResultTohipError(cu##name(__VA_ARGS__))

// clang-format off
#define hipshift_array_3d_create(array, ...) HIPSHIFT_CU(Array3DCreate, (CUarray *)(array), __VA_ARGS__)
#define hipshift_array_3d_get_descriptor(shape, array) HIPSHIFT_CU(Array3DGetDescriptor, shape, (CUarray)(array))
#define hipshift_array_create(array, ...) HIPSHIFT_CU(ArrayCreate, (CUarray *)(array), __VA_ARGS__)
#define hipshift_array_destroy(array) HIPSHIFT_CU(ArrayDestroy, (CUarray)(array))
#define hipshift_array_get_descriptor(shape, array) HIPSHIFT_CU(ArrayGetDescriptor, shape, (CUarray)(array))
#define hipshift_drv_memcpy_3d hipDrvMemcpy3D
#define hipshift_drv_memcpy_3d_async hipDrvMemcpy3DAsync
#define hipshift_memcpy_atoa hipMemcpyAtoA
#define hipshift_memcpy_atod hipMemcpyAtoD
#define hipshift_memcpy_atoh hipMemcpyAtoH
#define hipshift_memcpy_atoh_async hipMemcpyAtoHAsync
#define hipshift_memcpy_dtoa hipMemcpyDtoA
#define hipshift_memcpy_htoa hipMemcpyHtoA
#define hipshift_memcpy_htoa_async hipMemcpyHtoAAsync
#define hipshift_memcpy_param_2d hipMemcpyParam2D
#define hipshift_memcpy_param_2d_async hipMemcpyParam2DAsync
#define hipshift_mipmapped_array_create hipMipmappedArrayCreate
#define hipshift_mipmapped_array_destroy hipMipmappedArrayDestroy
#define hipshift_mipmapped_array_get_level hipMipmappedArrayGetLevel
#define hipshift_surf_object_create(...) HIPSHIFT_CU(SurfObjectCreate, __VA_ARGS__)
#define hipshift_surf_object_destroy(...) HIPSHIFT_CU(SurfObjectDestroy, __VA_ARGS__)
#define hipshift_surf_object_get_resource_desc(...) HIPSHIFT_CU(SurfObjectGetResourceDesc, __VA_ARGS__)
#define hipshift_tex_object_create(...) HIPSHIFT_CU(TexObjectCreate, __VA_ARGS__)
#define hipshift_tex_object_destroy(...) HIPSHIFT_CU(TexObjectDestroy, __VA_ARGS__)
#define hipshift_tex_object_get_resource_desc(...) HIPSHIFT_CU(TexObjectGetResourceDesc, __VA_ARGS__)
#define hipshift_tex_object_get_resource_view_desc(...) HIPSHIFT_CU(TexObjectGetResourceViewDesc, __VA_ARGS__)
#define hipshift_tex_object_get_texture_desc(...) HIPSHIFT_CU(TexObjectGetTextureDesc, __VA_ARGS__)
// clang-format on

#endif
#endif // HIPSHIFT_TEXTURE_DRIVER_H
