// hipshift: off
// CUDA 11's texture and surface references. Clang gives such a variable one
// copy on the host and one on each device. Binding stores an object in both.
#ifndef HIPSHIFT_TEXTURE_REFERENCE_H
#define HIPSHIFT_TEXTURE_REFERENCE_H

#include "texture_object.h"

#if defined(__cplusplus) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))
#include <limits.h>

namespace hipshift {
namespace detail {

/// Makes \p object what kernels find in \p field of \p variable. Those that
/// were launched before keep what they had.
template <class Handle>
hipError_t store_object(const void *variable, const Handle &field,
                        void *object) {
  const size_t offset = reinterpret_cast<const char *>(&field) -
                        static_cast<const char *>(variable);
  void *old = nullptr;
  hipError_t status = hipDeviceSynchronize();
  if (status == hipSuccess && field)
    status = hipMemcpyFromSymbol(static_cast<void *>(&old), variable,
                                 sizeof old, offset, hipMemcpyDeviceToHost);
  if (status == hipSuccess)
    status = hipMemcpyToSymbol(variable, static_cast<void *>(&object),
                               sizeof object, offset, hipMemcpyHostToDevice);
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

/// Any address will do, so the offset is always 0.
inline hipError_t bind(size_t *offset, const textureReference *t,
                       const hipResourceDesc &resource) {
  if (!t)
    return hipErrorInvalidValue;
  if (offset)
    *offset = 0;
  const hipTextureDesc settings = settings_of(*t, resource.resType);
  void *object;
  const hipError_t status =
      hipshift_upload(&object, &resource, &settings, nullptr, 0);
  return status == hipSuccess ? store_object(t, t->textureObject, object)
                              : status;
}

/// Settings that do not suit what is bound are meant for what is bound next.
inline void refresh(const textureReference &t) {
  hipshift_image image;
  void *object = nullptr;
  if (hipshift_download(&image, t.textureObject) != hipSuccess)
    return;
  const hipTextureDesc settings = settings_of(t, image.resource.resType);
  if (hipshift_configure(&image, &settings) == hipSuccess &&
      hipshift_transfer(&object, &image, hipMemcpyHostToDevice) == hipSuccess)
    (void)store_object(&t, t.textureObject, object);
}

/// A field of a reference. As in CUDA, a change shows in the next launch.
template <class T> struct setting {
  operator T() const { return field; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  T operator=(const setting &other) const { return *this = other.field; }
  T operator=(T value) const {
    if (value != field) {
      field = value;
      refresh(owner);
    }
    return value;
  }

  textureReference &owner;
  T &field;
};

/// The fields that are set on the host, which hide those of its base.
struct texture_settings : textureReference {
  texture_settings() : textureReference() {}

  using plain = textureReference;
  setting<int> normalized{*this, plain::normalized}, sRGB{*this, plain::sRGB};
  setting<hipTextureFilterMode> filterMode{*this, plain::filterMode},
      mipmapFilterMode{*this, plain::mipmapFilterMode};
  setting<hipTextureAddressMode> addressMode[3] = {
      {*this, plain::addressMode[0]},
      {*this, plain::addressMode[1]},
      {*this, plain::addressMode[2]}};
  setting<float> mipmapLevelBias{*this, plain::mipmapLevelBias},
      minMipmapLevelClamp{*this, plain::minMipmapLevelClamp},
      maxMipmapLevelClamp{*this, plain::maxMipmapLevelClamp};
};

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

#if defined(__HIP__)
#define HIPSHIFT_BUILTIN(kind) __attribute__((device_builtin_##kind##_type))
#else
#define HIPSHIFT_BUILTIN(kind)
#endif

template <class T, int Type = hipTextureType1D,
          hipTextureReadMode Mode = hipReadModeElementType>
struct HIPSHIFT_BUILTIN(texture) texture : detail::texture_settings {
  texture(int is_normalized = 0,
          hipTextureFilterMode filter = hipFilterModePoint,
          hipTextureAddressMode address = hipAddressModeClamp,
          hipChannelFormatDesc format = hipCreateChannelDesc<T>()) {
    normalized = is_normalized;
    readMode = Mode;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = format;
  }
};

template <class T, int Type = hipTextureType1D>
struct HIPSHIFT_BUILTIN(surface) surface : surfaceReference {
  hipChannelFormatDesc channelDesc;
};

#undef HIPSHIFT_BUILTIN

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
    hipshift::detail::any_reference<surfaceReference> s, hipArray_const_t array,
    hipshift::detail::any_format /*format*/ = {}) {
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

/// An unbound reference reads zeros.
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

inline hipError_t hipshift_get_surface_reference(const surfaceReference **s,
                                                 const void *symbol) {
  *s = static_cast<const surfaceReference *>(symbol);
  return hipSuccess;
}

#elif defined(__cplusplus) && defined(__CUDACC__) && __CUDACC_VER_MAJOR__ < 12

namespace hipshift {
using ::surface;
using ::texture;
} // namespace hipshift

#endif
#endif // HIPSHIFT_TEXTURE_REFERENCE_H
