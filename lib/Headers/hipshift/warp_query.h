// hipshift: off
// Device queries that report a warp of 32 lanes, to agree with translated
// kernels.
#ifndef HIPSHIFT_WARP_QUERY_H
#define HIPSHIFT_WARP_QUERY_H

#include "runtime_calls.h"
#include "warp.h"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) ||                       \
    defined(__HIP_PLATFORM_NVIDIA__)
#include <hip/hip_runtime_api.h>

#ifndef __HIP_PLATFORM_NVIDIA__
/// The field for \p attribute, if hipshift_get_device_properties corrects it.
static inline const int *hipshift_field_of(const hipDeviceProp_t *p,
                                           hipDeviceAttribute_t attribute) {
  switch (attribute) {
  case hipDeviceAttributeMaxBlocksPerMultiProcessor:
    return &p->maxBlocksPerMultiProcessor;
  case hipDeviceAttributeMaxTexture1DWidth:
    return &p->maxTexture1D;
  case hipDeviceAttributeMaxTexture1DLinear:
    return &p->maxTexture1DLinear;
  case hipDeviceAttributeMaxTexture2DWidth:
    return &p->maxTexture2D[0];
  case hipDeviceAttributeMaxTexture2DHeight:
    return &p->maxTexture2D[1];
  case hipDeviceAttributeMaxTexture3DWidth:
    return &p->maxTexture3D[0];
  case hipDeviceAttributeMaxTexture3DHeight:
    return &p->maxTexture3D[1];
  case hipDeviceAttributeMaxTexture3DDepth:
    return &p->maxTexture3D[2];
  default:
    return NULL; // NOLINT(modernize-use-nullptr): C reads this too.
  }
}
#endif

/// The spelling for C.
static inline hipError_t
hipshift_get_device_attribute(int *value, hipDeviceAttribute_t attribute,
                              int device) {
#ifndef __HIP_PLATFORM_NVIDIA__
  // On AMD a block may have all shared memory without opting in.
  if (attribute == hipDeviceAttributeSharedMemPerBlockOptin)
    attribute = hipDeviceAttributeMaxSharedMemoryPerBlock;
#endif
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize)
    *value = 32;
#ifndef __HIP_PLATFORM_NVIDIA__
  hipDeviceProp_t p;
  const int *field = hipshift_field_of(&p, attribute);
  if (status == hipSuccess && field &&
      hipshift_get_device_properties(&p, device) == hipSuccess)
    *value = *field;
#endif
  return status;
}

#ifdef __cplusplus
namespace hipshift {

inline hipError_t
get_device_attribute(int *value, hipDeviceAttribute_t attribute, int device) {
  return hipshift_get_device_attribute(value, attribute, device);
}

constexpr int warp_size_of(const hipDeviceProp_t & /*properties*/) {
  return warp_size;
}

} // namespace hipshift
#endif
#define HIPSHIFT_PROPERTIES hipDeviceProp_t
#else
#define HIPSHIFT_PROPERTIES void
#endif

#ifdef __cplusplus
#include <type_traits>

namespace hipshift {

/// `object.warpSize`, where the translator could not see the object's type.
template <
    class T,
    std::enable_if_t<
        !std::is_base_of<HIPSHIFT_PROPERTIES, std::decay_t<T>>::value, int> = 0>
constexpr auto warp_size_of(T &&object) -> decltype((object.warpSize)) {
  return object.warpSize;
}

/// The `warpSize` that a class inherits, from the properties or another base.
template <class Class, class T>
constexpr T inherited_warp_size(const Class * /*object*/, T member) {
  return std::is_base_of<HIPSHIFT_PROPERTIES, Class>::value ? T(warp_size)
                                                            : member;
}

} // namespace hipshift
#endif
#undef HIPSHIFT_PROPERTIES

#endif // HIPSHIFT_WARP_QUERY_H
