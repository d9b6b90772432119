// hipshift: off
// CUDA's surface accesses. HIP's take no boundary mode, and return no value.
//
// AMD's hardware reads zero outside a surface and drops writes, in any mode.
#ifndef HIPSHIFT_SURFACE_H
#define HIPSHIFT_SURFACE_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>

#define HIPSHIFT_LIST(...) __VA_ARGS__
#define HIPSHIFT_SURFACE(name, parameters, place)                              \
  template <class T>                                                           \
  __device__ void name##write(T value, hipSurfaceObject_t surface,             \
                              HIPSHIFT_LIST parameters, int /*mode*/ = 0) {    \
    ::name##write(value, surface, HIPSHIFT_LIST place);                        \
  }                                                                            \
  template <class T>                                                           \
  __device__ void name##read(T *value, hipSurfaceObject_t surface,             \
                             HIPSHIFT_LIST parameters, int /*mode*/ = 0) {     \
    ::name##read(value, surface, HIPSHIFT_LIST place);                         \
  }                                                                            \
  template <class T>                                                           \
  __device__ T name##read(hipSurfaceObject_t surface,                          \
                          HIPSHIFT_LIST parameters, int /*mode*/ = 0) {        \
    T value;                                                                   \
    ::name##read(&value, surface, HIPSHIFT_LIST place);                        \
    return value;                                                              \
  }

namespace hipshift {
HIPSHIFT_SURFACE(surf1D, (int x), (x))
HIPSHIFT_SURFACE(surf2D, (int x, int y), (x, y))
HIPSHIFT_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
} // namespace hipshift

#undef HIPSHIFT_SURFACE
#undef HIPSHIFT_LIST

#elif defined(__CUDACC__)
namespace hipshift {
using ::surf1Dread;
using ::surf1Dwrite;
using ::surf2Dread;
using ::surf2Dwrite;
using ::surf3Dread;
using ::surf3Dwrite;
} // namespace hipshift
#endif

#endif // HIPSHIFT_SURFACE_H
