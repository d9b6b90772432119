// hipshift: off
// Calls of the driver API that do what CUDA's do, for C and C++. In ROCm a
// context is just a device.
#ifndef HIPSHIFT_DRIVER_CALLS_H
#define HIPSHIFT_DRIVER_CALLS_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>
#include <string.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/// Makes the current device the top of the stack of contexts, so that popping
/// the next one can come back to it.
static inline void hipshift_remember_context(void) {
  hipCtx_t current;
  if (hipCtxGetCurrent(&current) == hipSuccess)
    (void)hipCtxSetCurrent(current);
}

/// Makes the top of the stack the current device, which popping does not.
static inline hipError_t hipshift_resume_context(hipError_t status) {
  const hipError_t pending = hipPeekAtLastError();
  hipCtx_t top;
  if (status != hipSuccess)
    return status;
  if (hipCtxPopCurrent(&top) == hipSuccess)
    return hipCtxPushCurrent(top);
  if (pending == hipSuccess)
    (void)hipGetLastError(); // An empty stack is no error.
  return status;
}

static inline hipError_t hipshift_ctx_create(hipCtx_t *context, unsigned flags,
                                             hipDevice_t device) {
  hipshift_remember_context();
  return hipshift_resume_context(hipCtxCreate(context, flags, device));
}

static inline hipError_t hipshift_ctx_destroy(hipCtx_t context) {
  hipshift_remember_context();
  return hipshift_resume_context(hipCtxDestroy(context));
}

static inline hipError_t hipshift_ctx_push_current(hipCtx_t context) {
  hipshift_remember_context();
  return hipCtxPushCurrent(context);
}

static inline hipError_t hipshift_ctx_pop_current(hipCtx_t *context) {
  return hipshift_resume_context(hipCtxPopCurrent(context));
}

/// An invalid number if the context is invalid.
static inline int hipshift_device_of_context(hipCtx_t context) {
  hipDevice_t device = -1;
  if (hipshift_ctx_push_current(context) == hipSuccess) {
    (void)hipCtxGetDevice(&device);
    (void)hipshift_ctx_pop_current(&context);
  }
  return device;
}

static inline hipError_t hipshift_ctx_enable_peer_access(hipCtx_t peer,
                                                         unsigned flags) {
  const int device = hipshift_device_of_context(peer);
  return hipDeviceEnablePeerAccess(device, flags);
}

static inline hipError_t hipshift_ctx_disable_peer_access(hipCtx_t peer) {
  const int device = hipshift_device_of_context(peer);
  return hipDeviceDisablePeerAccess(device);
}

/// Makes a device current, and tells which one was.
static inline hipError_t hipshift_visit_device(int device, int *previous) {
  const hipError_t status = hipGetDevice(previous);
  return status == hipSuccess ? hipSetDevice(device) : status;
}

static inline hipError_t hipshift_primary_ctx_set_flags(hipDevice_t device,
                                                        unsigned flags) {
  int previous;
  hipError_t status = hipshift_visit_device(device, &previous);
  if (status == hipSuccess) {
    status = hipSetDeviceFlags(flags);
    (void)hipSetDevice(previous);
  }
  return status;
}

static inline hipError_t hipshift_primary_ctx_reset(hipDevice_t device) {
  int previous;
  hipError_t status = hipshift_visit_device(device, &previous);
  if (status == hipSuccess) {
    status = hipDeviceReset();
    (void)hipSetDevice(previous);
  }
  return status;
}

#pragma GCC diagnostic pop

/// Completes what ROCm wrote: it gives 4 bytes of a size or an id, 1 byte of a
/// flag, and calls managed memory the host's.
static inline void hipshift_complete_attribute(void *data,
                                               hipPointer_attribute attribute,
                                               hipDeviceptr_t pointer) {
  hipPointerAttribute_t about;
  const int is_known = hipPointerGetAttributes(&about, pointer) == hipSuccess &&
                       about.type != hipMemoryTypeUnregistered;
  const unsigned on_device = hipMemoryTypeDevice;
  hipDeviceptr_t base;
  switch (attribute) {
  case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
    if (is_known)
      (void)hipMemGetAddressRange(&base, (size_t *)data, pointer);
    break;
  case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
    memset((char *)data + 4, 0, 4);
    break;
  case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
  case HIP_POINTER_ATTRIBUTE_MAPPED:
  case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    memset((char *)data + 1, 0, 3);
    break;
  case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
    if (is_known && about.isManaged)
      memcpy(data, &on_device, sizeof on_device);
    break;
  default:
    break;
  }
}

static inline hipError_t
hipshift_pointer_get_attribute(void *data, hipPointer_attribute attribute,
                               hipDeviceptr_t pointer) {
  const hipError_t status = hipPointerGetAttribute(data, attribute, pointer);
  if (status == hipSuccess)
    hipshift_complete_attribute(data, attribute, pointer);
  return status;
}

static inline hipError_t
hipshift_drv_pointer_get_attributes(unsigned count,
                                    hipPointer_attribute *attributes,
                                    void **data, hipDeviceptr_t pointer) {
  const hipError_t status =
      hipDrvPointerGetAttributes(count, attributes, data, pointer);
  for (unsigned i = 0; status == hipSuccess && i < count; ++i)
    hipshift_complete_attribute(data[i], attributes[i], pointer);
  return status;
}

#elif defined(__HIP_PLATFORM_NVIDIA__)

#define hipshift_ctx_create hipCtxCreate
#define hipshift_ctx_destroy hipCtxDestroy
#define hipshift_ctx_disable_peer_access hipCtxDisablePeerAccess
#define hipshift_ctx_enable_peer_access hipCtxEnablePeerAccess
#define hipshift_ctx_pop_current hipCtxPopCurrent
#define hipshift_ctx_push_current hipCtxPushCurrent
#define hipshift_drv_pointer_get_attributes hipDrvPointerGetAttributes
#define hipshift_pointer_get_attribute hipPointerGetAttribute
#define hipshift_primary_ctx_reset hipDevicePrimaryCtxReset
#define hipshift_primary_ctx_set_flags hipDevicePrimaryCtxSetFlags

#endif
#endif // HIPSHIFT_DRIVER_CALLS_H
