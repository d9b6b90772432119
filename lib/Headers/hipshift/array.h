// hipshift: off
// CUDA's arrays, in ordinary device memory, for C and C++. Only the functions
// of these headers understand the handles; HIP's own do not.
#ifndef HIPSHIFT_ARRAY_H
#define HIPSHIFT_ARRAY_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

#include "default_argument.h"
#include <hip/hip_runtime_api.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(modernize-use-nullptr): C reads this too.

// HIP lacks the first two of CUDA's errors, and ROCm 6.3 the third.
#define hipshift_error_invalid_filter_setting ((hipError_t)26)
#define hipshift_error_invalid_norm_setting ((hipError_t)27)
#define HIPSHIFT_BAD_FORMAT ((hipError_t)911)

enum { hipshift_most_levels = 18 };

/// Its rows and slices follow each other with no gaps.
typedef struct hipshift_array {
  char *data;
  hipChannelFormatDesc format;
  hipExtent extent; ///< As it was asked for: a missing axis is 0.
  unsigned flags;
} hipshift_array;

typedef struct hipshift_mipmap {
  unsigned count;
  hipshift_array levels[hipshift_most_levels];
} hipshift_mipmap;

/// Makes a failure the last error too.
static inline hipError_t hipshift_report(hipError_t status) {
#ifdef hipGetLastError // It is last_error.h's.
  return hipshift_keep_error(status);
#else
  if (status != hipSuccess && hipPeekAtLastError() == hipSuccess)
    (void)hipGetDeviceCount(NULL); // HIP has no call that sets it.
  return status;
#endif
}

static inline size_t hipshift_at_least_1(size_t n) { return n ? n : 1; }

static inline size_t hipshift_texel_bytes(hipChannelFormatDesc format) {
  return (size_t)(format.x + format.y + format.z + format.w) / 8;
}

static inline size_t hipshift_row_bytes(const hipshift_array *array) {
  return array->extent.width * hipshift_texel_bytes(array->format);
}

static inline size_t hipshift_slice_bytes(const hipshift_array *array) {
  return hipshift_row_bytes(array) * hipshift_at_least_1(array->extent.height);
}

static inline int hipshift_is_volume(const hipshift_array *array) {
  return array->extent.depth &&
         !(array->flags & (hipArrayLayered | hipArrayCubemap));
}

/// One, two or four equal channels.
static inline int hipshift_is_format(hipChannelFormatDesc f) {
  const int has_size =
      f.x == 16 || f.x == 32 || (f.x == 8 && f.f != hipChannelFormatKindFloat);
  return has_size && (unsigned)f.f <= hipChannelFormatKindFloat &&
         (f.y == 0 || f.y == f.x) && (f.z == 0 || f.z == f.y) && f.w == f.z;
}

/// The limits are those of NVIDIA's GPUs since Pascal.
static inline int hipshift_is_shape(hipExtent e, unsigned flags) {
  const unsigned known = hipArrayLayered | hipArraySurfaceLoadStore |
                         hipArrayCubemap | hipArrayTextureGather;
  const int is_layered = (flags & hipArrayLayered) != 0;
  if (!e.width || (flags & ~known) ||
      ((flags & hipArrayTextureGather) && (!e.height || e.depth)))
    return 0;
  if ((flags & hipArrayCubemap) &&
      (e.width != e.height || (is_layered ? e.depth % 6 : e.depth != 6)))
    return 0;
  if (is_layered || (flags & hipArrayCubemap))
    return e.width <= 32768 && e.height <= 32768 && e.depth && e.depth <= 2048;
  if (e.depth)
    return e.height && e.width <= 16384 && e.height <= 16384 &&
           e.depth <= 32768;
  return e.width <= 131072 && e.height <= 65536;
}

static inline size_t hipshift_halved(size_t n, unsigned times) {
  return n ? hipshift_at_least_1(n >> times) : 0;
}

static inline hipError_t hipshift_free_levels(hipshift_mipmap *mipmap) {
  hipError_t status = hipSuccess;
  for (unsigned i = 0; mipmap && i < mipmap->count; ++i)
    if (status == hipSuccess)
      status = hipFree(mipmap->levels[i].data);
  free(mipmap);
  return status;
}

/// A plain array is the only level of one of these.
static inline hipError_t
hipshift_allocate_levels(hipshift_mipmap **result,
                         const hipChannelFormatDesc *format, hipExtent extent,
                         unsigned count, unsigned flags) {
  if (!format || !hipshift_is_shape(extent, flags))
    return hipErrorInvalidValue;
  if (!hipshift_is_format(*format))
    return HIPSHIFT_BAD_FORMAT;
  hipshift_mipmap *mipmap = (hipshift_mipmap *)calloc(1, sizeof *mipmap);
  if (!mipmap)
    return hipErrorOutOfMemory;
  hipshift_array level = {NULL, *format, extent, flags};
  const unsigned shrinks = (unsigned)hipshift_is_volume(&level);
  size_t sizes;
  do {
    const hipError_t status = hipMalloc(
        (void **)&level.data,
        hipshift_slice_bytes(&level) * hipshift_at_least_1(level.extent.depth));
    if (status != hipSuccess) {
      (void)hipshift_free_levels(mipmap);
      return status;
    }
    mipmap->levels[mipmap->count++] = level;
    extent = level.extent;
    sizes = extent.width | extent.height | (shrinks ? extent.depth : 0);
    level.extent = make_hipExtent(hipshift_halved(extent.width, 1),
                                  hipshift_halved(extent.height, 1),
                                  hipshift_halved(extent.depth, shrinks));
  } while (mipmap->count < count && sizes > 1);
  *result = mipmap;
  return hipSuccess;
}

static inline hipError_t
hipshift_allocate_array(hipArray_t *array, const hipChannelFormatDesc *format,
                        hipExtent extent, unsigned flags) {
  hipshift_mipmap *mipmap = NULL;
  const hipError_t status =
      array ? hipshift_allocate_levels(&mipmap, format, extent, 1, flags)
            : hipErrorInvalidValue;
  if (mipmap)
    *array = (hipArray_t)mipmap->levels;
  return status;
}

static inline hipError_t
hipshift_malloc_3d_array(hipArray_t *array, const hipChannelFormatDesc *format,
                         hipExtent extent, unsigned flags HIPSHIFT_DEFAULT(0)) {
  return hipshift_report(hipshift_allocate_array(array, format, extent, flags));
}

static inline hipError_t
hipshift_malloc_array(hipArray_t *array, const hipChannelFormatDesc *format,
                      size_t width, size_t height HIPSHIFT_DEFAULT(0),
                      unsigned flags HIPSHIFT_DEFAULT(0)) {
  return hipshift_malloc_3d_array(array, format,
                                  make_hipExtent(width, height, 0), flags);
}

static inline hipError_t hipshift_free_array(hipArray_t array) {
  if (!array)
    return hipSuccess;
  return hipshift_free_levels(
      (hipshift_mipmap *)((char *)array - offsetof(hipshift_mipmap, levels)));
}

static inline hipError_t hipshift_malloc_mipmapped_array(
    hipMipmappedArray_t *mipmap, const hipChannelFormatDesc *format,
    hipExtent extent, unsigned count, unsigned flags HIPSHIFT_DEFAULT(0)) {
  hipshift_mipmap *levels = NULL;
  const hipError_t status =
      mipmap ? hipshift_allocate_levels(&levels, format, extent, count, flags)
             : hipErrorInvalidValue;
  if (levels)
    *mipmap = (hipMipmappedArray_t)levels;
  return hipshift_report(status);
}

static inline hipError_t
hipshift_free_mipmapped_array(hipMipmappedArray_t mipmap) {
  return hipshift_free_levels((hipshift_mipmap *)mipmap);
}

static inline hipError_t hipshift_find_level(hipArray_t *array,
                                             hipMipmappedArray_const_t mipmap,
                                             unsigned level) {
  hipshift_mipmap *levels = (hipshift_mipmap *)mipmap;
  if (!levels)
    return hipErrorInvalidHandle;
  if (!array || level >= levels->count)
    return hipErrorInvalidValue;
  *array = (hipArray_t)&levels->levels[level];
  return hipSuccess;
}

static inline hipError_t hipshift_get_mipmapped_array_level(
    hipArray_t *array, hipMipmappedArray_const_t mipmap, unsigned level) {
  return hipshift_report(hipshift_find_level(array, mipmap, level));
}

static inline hipError_t hipshift_array_get_info(hipChannelFormatDesc *format,
                                                 hipExtent *extent,
                                                 unsigned *flags,
                                                 hipArray_const_t handle) {
  const hipshift_array *array = (const hipshift_array *)handle;
  if (!array)
    return hipshift_report(hipErrorInvalidHandle);
  if (format)
    *format = array->format;
  if (extent)
    *extent = array->extent;
  if (flags)
    *flags = array->flags;
  return hipSuccess;
}

static inline hipError_t hipshift_get_channel_desc(hipChannelFormatDesc *format,
                                                   hipArray_const_t array) {
  return format ? hipshift_array_get_info(format, NULL, NULL, array)
                : hipshift_report(hipErrorInvalidValue);
}

// NOLINTEND(modernize-use-nullptr)

#elif defined(__HIP_PLATFORM_NVIDIA__)

#define HIPSHIFT_CUDA(name, ...) hipCUDAErrorTohipError(cuda##name(__VA_ARGS__))

// clang-format off
#define hipshift_error_invalid_filter_setting hipCUDAErrorTohipError(cudaErrorInvalidFilterSetting)
#define hipshift_error_invalid_norm_setting hipCUDAErrorTohipError(cudaErrorInvalidNormSetting)
#define hipshift_array_get_info(...) HIPSHIFT_CUDA(ArrayGetInfo, __VA_ARGS__)
#define hipshift_free_array(...) HIPSHIFT_CUDA(FreeArray, __VA_ARGS__)
#define hipshift_free_mipmapped_array(...) HIPSHIFT_CUDA(FreeMipmappedArray, __VA_ARGS__)
#define hipshift_get_channel_desc(...) HIPSHIFT_CUDA(GetChannelDesc, __VA_ARGS__)
#define hipshift_get_mipmapped_array_level(...) HIPSHIFT_CUDA(GetMipmappedArrayLevel, __VA_ARGS__)
#define hipshift_malloc_3d_array(...) HIPSHIFT_CUDA(Malloc3DArray, __VA_ARGS__)
#define hipshift_malloc_array(...) HIPSHIFT_CUDA(MallocArray, __VA_ARGS__)
#define hipshift_malloc_mipmapped_array(...) HIPSHIFT_CUDA(MallocMipmappedArray, __VA_ARGS__)
// clang-format on

#endif
#endif // HIPSHIFT_ARRAY_H
