// hipshift: off
// CUDA 11's texture and surface references. Clang gives such a variable one
// copy on the host and one on each device. Binding stores an object in both.
#ifndef HIPSHIFT_TEXTURE_REFERENCE_H
#define HIPSHIFT_TEXTURE_REFERENCE_H

#include "launch_hook.h"
#include "texture_object.h"

#if defined(__cplusplus) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))
#include <limits.h>
#include <map>
#include <mutex>

namespace hipshift {
namespace detail {

template <class Handle>
size_t offset_of(const void *variable, const Handle &field) {
  return size_t(&field) - size_t(variable);
}

/// What kernels find in \p field of \p variable, on the current device.
template <class Handle>
hipError_t load_object(void **object, const void *variable,
                       const Handle &field) {
  return hipMemcpyFromSymbol(static_cast<void *>(object), variable,
                             sizeof *object, offset_of(variable, field),
                             hipMemcpyDeviceToHost);
}

/// Kernels that were launched before keep what they had.
template <class Handle>
hipError_t store_object(const void *variable, const Handle &field,
                        void *object) {
  void *old = nullptr;
  hipError_t status = hipDeviceSynchronize();
  if (status == hipSuccess && field)
    status = load_object(&old, variable, field);
  if (status == hipSuccess)
    status =
        hipMemcpyToSymbol(variable, static_cast<void *>(&object), sizeof object,
                          offset_of(variable, field), hipMemcpyHostToDevice);
  if (status != hipSuccess)
    return status;
  const_cast<Handle &>(field) = static_cast<Handle>(object);
  return hipFree(old);
}

inline hipTextureDesc settings_of(const textureReference &t,
                                  hipResourceType memory) {
  hipTextureDesc settings = {};
  memcpy(settings.addressMode, t.addressMode, sizeof t.addressMode);
  if (memory != hipResourceTypeLinear)
    settings.filterMode = t.filterMode;
  settings.readMode = t.readMode;
  settings.sRGB = t.sRGB;
  settings.normalizedCoords = t.normalized;
  settings.mipmapFilterMode = t.mipmapFilterMode;
  settings.mipmapLevelBias = t.mipmapLevelBias;
  settings.minMipmapLevelClamp = t.minMipmapLevelClamp;
  settings.maxMipmapLevelClamp = t.maxMipmapLevelClamp;
  return settings;
}

/// The settings with which each reference is bound, on each device.
struct bindings {
  std::mutex lock;
  std::map<std::pair<const textureReference *, int>, hipTextureDesc> settings;
};

inline bindings &all_bindings() {
  static bindings *const all = new bindings; // Destructors may launch.
  return *all;
}

/// Settings that do not suit what is bound are meant for what is bound next.
inline void refresh(const textureReference &t) {
  hipshift_image image;
  void *object = nullptr, *fresh = nullptr;
  if (load_object(&object, &t, t.textureObject) != hipSuccess ||
      hipshift_download(&image, object) != hipSuccess)
    return;
  const hipTextureDesc settings = settings_of(t, image.resource.resType);
  if (hipshift_configure(&image, &settings) == hipSuccess &&
      hipshift_transfer(&fresh, &image, hipMemcpyHostToDevice) == hipSuccess)
    (void)store_object(&t, t.textureObject, fresh);
}

/// As in CUDA, a launch takes the settings that the references have now.
inline void refresh_all() {
  int device = 0;
  const std::lock_guard<std::mutex> guard(all_bindings().lock);
  for (auto &binding : all_bindings().settings) {
    const textureReference &t = *binding.first.first;
    const hipTextureDesc now = settings_of(t, hipResourceTypeArray);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): It has no padding.
    if (memcmp(&now, &binding.second, sizeof now) == 0 ||
        hipGetDevice(&device) != hipSuccess || device != binding.first.second)
      continue;
    binding.second = now;
    refresh(t);
  }
}

/// Any address will do, so the offset is always 0.
inline hipError_t bind(size_t *offset, const textureReference *t,
                       const hipResourceDesc &resource) {
  int device = 0;
  if (!t || hipGetDevice(&device) != hipSuccess)
    return hipErrorInvalidValue;
  if (offset)
    *offset = 0;
  const hipTextureDesc settings = settings_of(*t, resource.resType);
  void *object;
  const hipError_t status =
      hipshift_upload(&object, &resource, &settings, nullptr, 0);
  if (status != hipSuccess)
    return status;
  const std::lock_guard<std::mutex> guard(all_bindings().lock);
  all_bindings().settings[{t, device}] = settings_of(*t, hipResourceTypeArray);
  hipshift_before_launch = refresh_all;
  return store_object(t, t->textureObject, object);
}

/// A reference, or its address.
template <class Base> struct any_reference {
  any_reference(const Base &reference) : address(&reference) {}
  any_reference(const Base *address) : address(address) {}
  const Base *address;
};
using any_texture = any_reference<textureReference>;

/// A format, its address, or none for that of the reference.
struct any_format {
  any_format() = default;
  any_format(const hipChannelFormatDesc &format) : address(&format) {}
  any_format(const hipChannelFormatDesc *address) : address(address) {}

  hipChannelFormatDesc of(any_texture t) const {
    return address     ? *address
           : t.address ? t.address->channelDesc
                       : hipChannelFormatDesc();
  }
  const hipChannelFormatDesc *address = nullptr;
};

} // namespace detail

using ::texture;

template <class T, int Type = hipTextureType1D>
struct
#if defined(__HIP__)
    __attribute__((device_builtin_surface_type))
#endif
    surface : hipshift_surface_reference {
  hipChannelFormatDesc channelDesc;
};

} // namespace hipshift

inline hipError_t hipshift_bind_texture(size_t *offset,
                                        hipshift::detail::any_texture t,
                                        const void *data,
                                        hipshift::detail::any_format format,
                                        size_t bytes = UINT_MAX) {
  void *start = nullptr;
  size_t size = 0;
  // A size that was left out ends with the allocation.
  if (bytes == UINT_MAX && data &&
      hipMemGetAddressRange(&start, &size, const_cast<void *>(data)) ==
          hipSuccess)
    bytes = size - (size_t(data) - size_t(start));
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {const_cast<void *>(data), format.of(t), bytes};
  return hipshift_report(hipshift::detail::bind(offset, t.address, resource));
}

inline hipError_t hipshift_bind_texture(size_t *offset,
                                        hipshift::detail::any_texture t,
                                        const void *data,
                                        size_t bytes = UINT_MAX) {
  return hipshift_bind_texture(offset, t, data, {}, bytes);
}

inline hipError_t
hipshift_bind_texture_2d(size_t *offset, hipshift::detail::any_texture t,
                         const void *data, hipshift::detail::any_format format,
                         size_t width, size_t height, size_t pitch) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypePitch2D;
  resource.res.pitch2D = {const_cast<void *>(data), format.of(t), width, height,
                          pitch};
  return hipshift_report(hipshift::detail::bind(offset, t.address, resource));
}

inline hipError_t hipshift_bind_texture_2d(size_t *offset,
                                           hipshift::detail::any_texture t,
                                           const void *data, size_t width,
                                           size_t height, size_t pitch) {
  return hipshift_bind_texture_2d(offset, t, data, {}, width, height, pitch);
}

inline hipError_t
hipshift_bind_texture_to_array(hipshift::detail::any_texture t,
                               hipArray_const_t array,
                               hipshift::detail::any_format /*format*/ = {}) {
  hipResourceDesc resource = {};
  resource.res.array.array = const_cast<hipArray_t>(array);
  return hipshift_report(hipshift::detail::bind(nullptr, t.address, resource));
}

inline hipError_t hipshift_bind_texture_to_mipmapped_array(
    hipshift::detail::any_texture t, hipMipmappedArray_const_t mipmap,
    hipshift::detail::any_format /*format*/ = {}) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = const_cast<hipMipmappedArray_t>(mipmap);
  return hipshift_report(hipshift::detail::bind(nullptr, t.address, resource));
}

inline hipError_t hipshift_bind_surface_to_array(
    hipshift::detail::any_reference<hipshift_surface_reference> s,
    hipArray_const_t array, hipshift::detail::any_format /*format*/ = {}) {
  hipResourceDesc resource = {};
  resource.res.array.array = const_cast<hipArray_t>(array);
  hipSurfaceObject_t object;
  hipError_t status =
      hipshift_make_surface(s.address ? &object : nullptr, &resource);
  if (status == hipSuccess)
    status = hipshift::detail::store_object(s.address, s.address->surfaceObject,
                                            object);
  return hipshift_report(status);
}

/// The reference then reads zeros.
inline hipError_t hipshift_unbind_texture(hipshift::detail::any_texture t) {
  if (t.address && !t.address->textureObject)
    return hipSuccess;
  hipResourceDesc nothing = {};
  nothing.resType = hipResourceTypeLinear;
  if (t.address)
    nothing.res.linear = {t.address->textureObject,
                          {8, 0, 0, 0, hipChannelFormatKindUnsigned},
                          0};
  return hipshift_report(hipshift::detail::bind(nullptr, t.address, nothing));
}

inline hipError_t
hipshift_get_texture_alignment_offset(size_t *offset,
                                      hipshift::detail::any_texture t) {
  if (!offset || !t.address || !t.address->textureObject)
    return hipshift_report(hipErrorInvalidValue);
  *offset = 0;
  return hipSuccess;
}

inline hipError_t hipshift_get_texture_reference(const textureReference **t,
                                                 const void *symbol) {
  *t = static_cast<const textureReference *>(symbol);
  return hipSuccess;
}

inline hipError_t
hipshift_get_surface_reference(const hipshift_surface_reference **s,
                               const void *symbol) {
  *s = static_cast<const hipshift_surface_reference *>(symbol);
  return hipSuccess;
}

#elif defined(__cplusplus) && defined(__CUDACC__) && __CUDACC_VER_MAJOR__ < 12

namespace hipshift {
using ::surface;
using ::texture;
} // namespace hipshift

#endif
#endif // HIPSHIFT_TEXTURE_REFERENCE_H
