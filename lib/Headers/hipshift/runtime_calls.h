// hipshift: off
// Calls of the runtime that accept and answer what CUDA's do, for C and C++.
#ifndef HIPSHIFT_RUNTIME_CALLS_H
#define HIPSHIFT_RUNTIME_CALLS_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

#include "default_argument.h"
#include <hip/hip_runtime_api.h>

static inline hipError_t hipshift_free_async(void *pointer,
                                             hipStream_t stream) {
  return pointer ? hipFreeAsync(pointer, stream) : hipSuccess;
}

static inline hipError_t
hipshift_pointer_get_attributes(hipPointerAttribute_t *attributes,
                                const void *pointer) {
  const char unregistered = 0;
  return hipPointerGetAttributes(attributes, pointer ? pointer : &unregistered);
}

static inline hipError_t hipshift_stream_get_flags(hipStream_t stream,
                                                   unsigned *flags) {
  const size_t legacy_stream = 1;
  if ((size_t)stream > legacy_stream || !flags)
    return hipStreamGetFlags(stream, flags);
  *flags = hipStreamDefault;
  return hipSuccess;
}

static inline hipError_t hipshift_mem_advise(const void *pointer, size_t size,
                                             hipMemoryAdvise advice,
                                             int device) {
#if HIP_VERSION >= 71700000 // ROCm 10.2
  const hipMemLocation location = {device == hipCpuDeviceId
                                       ? hipMemLocationTypeHost
                                       : hipMemLocationTypeDevice,
                                   device};
  return hipMemAdvise_v2(pointer, size, advice, location);
#else
  return hipMemAdvise(pointer, size, advice, device);
#endif
}

/// ROCm's pinned memory is coherent if it has no flag, or is mapped. CUDA's is
/// always both.
static inline hipError_t
hipshift_host_malloc(void **pointer, size_t size,
                     unsigned flags HIPSHIFT_DEFAULT(0)) {
  return hipHostMalloc(pointer, size, flags ? flags | hipHostMallocMapped : 0);
}

/// A GPU with no image hardware reports no limits. These are array.h's.
static inline void hipshift_set_image_limits(hipDeviceProp_t *p) {
  p->maxTexture1D = p->maxTexture2D[0] = p->maxTexture2DLinear[0] =
      p->maxSurface2D[0] = 131072;
  p->maxTexture2D[1] = p->maxTexture2DLinear[1] = p->maxSurface2D[1] = 65536;
  p->maxTexture1DLinear = 1 << 28;
  p->maxTexture2DLinear[2] = 1 << 21;
  p->maxTexture1DMipmap = p->maxTextureCubemap = p->maxTexture1DLayered[0] =
      p->maxTextureCubemapLayered[0] = p->maxSurface1D = p->maxSurfaceCubemap =
          p->maxSurface1DLayered[0] = p->maxSurfaceCubemapLayered[0] = 32768;
  p->maxTexture1DLayered[1] = p->maxTexture2DLayered[2] =
      p->maxSurface1DLayered[1] = p->maxSurface2DLayered[2] = 2048;
  p->maxTextureCubemapLayered[1] = p->maxSurfaceCubemapLayered[1] = 2046;
  for (int i = 0; i < 2; ++i)
    p->maxTexture2DMipmap[i] = p->maxTexture2DGather[i] =
        p->maxTexture2DLayered[i] = p->maxSurface2DLayered[i] = 32768;
  for (int i = 0; i < 3; ++i)
    p->maxTexture3D[i] = p->maxTexture3DAlt[i] = p->maxSurface3D[i] = 16384;
}

static inline hipError_t
hipshift_get_device_properties(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status != hipSuccess)
    return status;
  properties->sharedMemPerMultiprocessor =
      properties->maxSharedMemoryPerMultiProcessor;
  // Early releases of ROCm 6 leave this zero.
  properties->sharedMemPerBlockOptin = properties->sharedMemPerBlock;
  // ROCm counts the largest blocks, where CUDA counts the smallest.
  const int wavefronts =
      properties->maxThreadsPerMultiProcessor / properties->warpSize;
  properties->maxBlocksPerMultiProcessor = wavefronts < 32 ? wavefronts : 32;
  properties->unifiedAddressing = 1;
  if (properties->maxTexture2D[0] <= 0)
    hipshift_set_image_limits(properties);
  return status;
}

// ROCm refuses hipMemcpyDefault with a symbol. It tells from the other address
// where that lies, whichever of the allowed directions is named.

static inline hipError_t hipshift_memcpy_to_symbol(
    const void *symbol, const void *from, size_t size,
    size_t offset HIPSHIFT_DEFAULT(0),
    hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDefault)) {
  kind = kind == hipMemcpyDefault ? hipMemcpyHostToDevice : kind;
  return hipMemcpyToSymbol(symbol, from, size, offset, kind);
}

static inline hipError_t hipshift_memcpy_to_symbol_async(
    const void *symbol, const void *from, size_t size,
    size_t offset HIPSHIFT_DEFAULT(0),
    hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDefault),
    hipStream_t stream HIPSHIFT_DEFAULT(nullptr)) {
  kind = kind == hipMemcpyDefault ? hipMemcpyHostToDevice : kind;
  return hipMemcpyToSymbolAsync(symbol, from, size, offset, kind, stream);
}

static inline hipError_t hipshift_memcpy_from_symbol(
    void *to, const void *symbol, size_t size,
    size_t offset HIPSHIFT_DEFAULT(0),
    hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDefault)) {
  kind = kind == hipMemcpyDefault ? hipMemcpyDeviceToHost : kind;
  return hipMemcpyFromSymbol(to, symbol, size, offset, kind);
}

static inline hipError_t hipshift_memcpy_from_symbol_async(
    void *to, const void *symbol, size_t size,
    size_t offset HIPSHIFT_DEFAULT(0),
    hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDefault),
    hipStream_t stream HIPSHIFT_DEFAULT(nullptr)) {
  kind = kind == hipMemcpyDefault ? hipMemcpyDeviceToHost : kind;
  return hipMemcpyFromSymbolAsync(to, symbol, size, offset, kind, stream);
}

#ifdef __cplusplus
// CUDA's overloads, which take a typed pointer or a variable by reference.

template <class T>
hipError_t hipshift_host_malloc(T **pointer, size_t size, unsigned flags = 0) {
  return hipshift_host_malloc((void **)pointer, size, flags);
}

template <class T>
hipError_t hipshift_memcpy_to_symbol(const T &symbol, const void *from,
                                     size_t size, size_t offset = 0,
                                     hipMemcpyKind kind = hipMemcpyDefault) {
  return hipshift_memcpy_to_symbol((const void *)&symbol, from, size, offset,
                                   kind);
}

template <class T>
hipError_t hipshift_memcpy_to_symbol_async(
    const T &symbol, const void *from, size_t size, size_t offset = 0,
    hipMemcpyKind kind = hipMemcpyDefault, hipStream_t stream = nullptr) {
  return hipshift_memcpy_to_symbol_async((const void *)&symbol, from, size,
                                         offset, kind, stream);
}

template <class T>
hipError_t hipshift_memcpy_from_symbol(void *to, const T &symbol, size_t size,
                                       size_t offset = 0,
                                       hipMemcpyKind kind = hipMemcpyDefault) {
  return hipshift_memcpy_from_symbol(to, (const void *)&symbol, size, offset,
                                     kind);
}

template <class T>
hipError_t hipshift_memcpy_from_symbol_async(
    void *to, const T &symbol, size_t size, size_t offset = 0,
    hipMemcpyKind kind = hipMemcpyDefault, hipStream_t stream = nullptr) {
  return hipshift_memcpy_from_symbol_async(to, (const void *)&symbol, size,
                                           offset, kind, stream);
}
#endif

#elif defined(__HIP_PLATFORM_NVIDIA__)

#define hipshift_free_async hipFreeAsync
#define hipshift_get_device_properties hipGetDeviceProperties
#define hipshift_host_malloc hipHostMalloc
#define hipshift_mem_advise hipMemAdvise
#define hipshift_memcpy_from_symbol hipMemcpyFromSymbol
#define hipshift_memcpy_from_symbol_async hipMemcpyFromSymbolAsync
#define hipshift_memcpy_to_symbol hipMemcpyToSymbol
#define hipshift_memcpy_to_symbol_async hipMemcpyToSymbolAsync
#define hipshift_pointer_get_attributes hipPointerGetAttributes
#define hipshift_stream_get_flags hipStreamGetFlags

#endif
#endif // HIPSHIFT_RUNTIME_CALLS_H
