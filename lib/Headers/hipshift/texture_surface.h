// hipshift: off
// CUDA's surface accesses, on the objects of texture_object.h and the
// references of texture_reference.h. They need no image hardware.
#ifndef HIPSHIFT_TEXTURE_SURFACE_H
#define HIPSHIFT_TEXTURE_SURFACE_H

#include "texture.h"

#if defined(__HIP__)

namespace hipshift {
namespace sampler {

/// An object or a reference.
struct any_surface {
  __device__ any_surface(hipSurfaceObject_t object) : handle(object) {}
  __device__ any_surface(const hipshift_surface_reference &reference)
      : handle(reference.surfaceObject) {}
  hipSurfaceObject_t handle;
};

/// The place of the T at byte \p x of a row, or null if there is none.
template <class T>
__device__ __forceinline__ T *locate(any_surface surface, int x, int y, int z,
                                     hipSurfaceBoundaryMode mode) {
  const header image(surface.handle);
  const int size = sizeof(T), last = int(image.pitch) / size * size - size;
  const int i = clamp(x, 0, last), j = clamp(y, 0, int(image.height) - 1),
            k = clamp(z, 0, int(image.depth) - 1);
  const bool is_outside = last < 0 || i != x || j != y || k != z;
  if (x % size || (is_outside && mode == hipBoundaryModeTrap))
    __builtin_trap();
  if (is_outside && (mode == hipBoundaryModeZero || last < 0))
    return nullptr;
  return reinterpret_cast<T *>(image.data +
                               size_t(k * image.height + j) * image.pitch + i);
}

} // namespace sampler

#define HIPSHIFT_LIST(...) __VA_ARGS__
#define HIPSHIFT_SURFACE(name, parameters, ...)                                \
  template <class T>                                                           \
  __device__ void name##write(                                                 \
      T value, sampler::any_surface s, HIPSHIFT_LIST parameters,               \
      hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                     \
    if (T *place = sampler::locate<T>(s, __VA_ARGS__, mode))                   \
      *place = value;                                                          \
  }                                                                            \
  template <class T>                                                           \
  __device__ T name##read(sampler::any_surface s, HIPSHIFT_LIST parameters,    \
                          hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) { \
    const T *place = sampler::locate<T>(s, __VA_ARGS__, mode);                 \
    return place ? *place : T{};                                               \
  }                                                                            \
  template <class T>                                                           \
  __device__ void name##read(                                                  \
      T *result, sampler::any_surface s, HIPSHIFT_LIST parameters,             \
      hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                     \
    const T *place = sampler::locate<T>(s, __VA_ARGS__, mode);                 \
    *result = place ? *place : T{};                                            \
  }

HIPSHIFT_SURFACE(surf1D, (int x), x, 0, 0)
HIPSHIFT_SURFACE(surf2D, (int x, int y), x, y, 0)
HIPSHIFT_SURFACE(surf3D, (int x, int y, int z), x, y, z)
// The number of a layer has 16 bits and no sign.
HIPSHIFT_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer & 0xffff)
HIPSHIFT_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer & 0xffff)
HIPSHIFT_SURFACE(surfCubemap, (int x, int y, int face), x, y, face & 0xffff)
HIPSHIFT_SURFACE(surfCubemapLayered, (int x, int y, int face), x, y,
                 face & 0xffff)

#undef HIPSHIFT_SURFACE
#undef HIPSHIFT_LIST

} // namespace hipshift

#elif defined(__CUDACC__)

#define HIPSHIFT_SURFACE(name)                                                 \
  using ::name##read;                                                          \
  using ::name##write;

namespace hipshift {
HIPSHIFT_SURFACE(surf1D)
HIPSHIFT_SURFACE(surf2D)
HIPSHIFT_SURFACE(surf3D)
HIPSHIFT_SURFACE(surf1DLayered)
HIPSHIFT_SURFACE(surf2DLayered)
HIPSHIFT_SURFACE(surfCubemap)
HIPSHIFT_SURFACE(surfCubemapLayered)
} // namespace hipshift

#undef HIPSHIFT_SURFACE

#endif
#endif // HIPSHIFT_TEXTURE_SURFACE_H
