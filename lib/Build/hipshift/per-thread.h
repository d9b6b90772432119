// hipshift: off
// Read before each source that has a default stream for each thread. HIP's
// macros then lead to functions that take a device variable only by address.

#if defined(__HIP__) && !defined(HIPSHIFT_PER_THREAD_H)
#define HIPSHIFT_PER_THREAD_H
#include <hip/hip_runtime_api.h>

template <class T>
hipError_t hipMemcpyToSymbol_spt(const T &symbol, const void *from, size_t size,
                                 size_t offset = 0,
                                 hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol_spt((const void *)&symbol, from, size, offset, kind);
}

template <class T>
hipError_t hipMemcpyFromSymbol_spt(void *to, const T &symbol, size_t size,
                                   size_t offset = 0,
                                   hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol_spt(to, (const void *)&symbol, size, offset, kind);
}

template <class T>
hipError_t hipMemcpyToSymbolAsync_spt(const T &symbol, const void *from,
                                      size_t size, size_t offset,
                                      hipMemcpyKind kind,
                                      hipStream_t stream = hipStreamPerThread) {
  return hipMemcpyToSymbolAsync_spt((const void *)&symbol, from, size, offset,
                                    kind, stream);
}

template <class T>
hipError_t
hipMemcpyFromSymbolAsync_spt(void *to, const T &symbol, size_t size,
                             size_t offset, hipMemcpyKind kind,
                             hipStream_t stream = hipStreamPerThread) {
  return hipMemcpyFromSymbolAsync_spt(to, (const void *)&symbol, size, offset,
                                      kind, stream);
}
#endif
