// hipshift: off
// Launches with attributes, for C and C++. ROCm 6 has none, and ROCm 7 lacks
// most of the attributes.
#ifndef HIPSHIFT_LAUNCH_ATTRIBUTES_H
#define HIPSHIFT_LAUNCH_ATTRIBUTES_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) ||                       \
    defined(__HIP_PLATFORM_NVIDIA__)
#if defined(__HIP__)
#include <hip/hip_runtime.h>
#else
#include <hip/hip_runtime_api.h>
#endif

// C reads this too.
// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr)

// CUDA's numbers, which HIP shares where it has the attribute.
#define hipshiftLaunchAttributeIgnore ((hipshiftLaunchAttributeID)0)
#define hipshiftLaunchAttributeAccessPolicyWindow ((hipshiftLaunchAttributeID)1)
#define hipshiftLaunchAttributeCooperative ((hipshiftLaunchAttributeID)2)
#define hipshiftLaunchAttributeSynchronizationPolicy                           \
  ((hipshiftLaunchAttributeID)3)
#define hipshiftLaunchAttributeClusterDimension ((hipshiftLaunchAttributeID)4)
#define hipshiftLaunchAttributeClusterSchedulingPolicyPreference               \
  ((hipshiftLaunchAttributeID)5)
#define hipshiftLaunchAttributeProgrammaticStreamSerialization                 \
  ((hipshiftLaunchAttributeID)6)
#define hipshiftLaunchAttributeProgrammaticEvent ((hipshiftLaunchAttributeID)7)
#define hipshiftLaunchAttributePriority ((hipshiftLaunchAttributeID)8)
#define hipshiftLaunchAttributeMemSyncDomainMap ((hipshiftLaunchAttributeID)9)
#define hipshiftLaunchAttributeMemSyncDomain ((hipshiftLaunchAttributeID)10)
#define hipshiftLaunchAttributePreferredClusterDimension                       \
  ((hipshiftLaunchAttributeID)11)
#define hipshiftLaunchAttributeLaunchCompletionEvent                           \
  ((hipshiftLaunchAttributeID)12)
#define hipshiftLaunchAttributePreferredSharedMemoryCarveout                   \
  ((hipshiftLaunchAttributeID)14)

#define hipshiftLaunchMemSyncDomainDefault ((hipshiftLaunchMemSyncDomain)0)
#define hipshiftLaunchMemSyncDomainRemote ((hipshiftLaunchMemSyncDomain)1)
#define hipshiftClusterSchedulingPolicyDefault                                 \
  ((hipshiftClusterSchedulingPolicy)0)
#define hipshiftClusterSchedulingPolicySpread                                  \
  ((hipshiftClusterSchedulingPolicy)1)
#define hipshiftClusterSchedulingPolicyLoadBalancing                           \
  ((hipshiftClusterSchedulingPolicy)2)

#if defined(__HIP_PLATFORM_NVIDIA__)

typedef cudaLaunchAttributeID hipshiftLaunchAttributeID;
typedef cudaLaunchAttributeValue hipshiftLaunchAttributeValue;
typedef cudaLaunchMemSyncDomain hipshiftLaunchMemSyncDomain;
typedef cudaLaunchMemSyncDomainMap hipshiftLaunchMemSyncDomainMap;
typedef enum cudaClusterSchedulingPolicy hipshiftClusterSchedulingPolicy;
typedef cudaLaunchAttribute hipshiftLaunchAttribute;
typedef cudaLaunchConfig_t hipshiftLaunchConfig;

#else

typedef hipKernelNodeAttrID hipshiftLaunchAttributeID;
typedef int hipshiftClusterSchedulingPolicy;
#if HIP_VERSION >= 70200000
typedef hipLaunchMemSyncDomain hipshiftLaunchMemSyncDomain;
typedef hipLaunchMemSyncDomainMap hipshiftLaunchMemSyncDomainMap;
#else
typedef int hipshiftLaunchMemSyncDomain;
typedef struct {
  unsigned char default_, remote;
} hipshiftLaunchMemSyncDomainMap;
#endif

typedef union hipshiftLaunchAttributeValue {
  char pad[64];
  hipAccessPolicyWindow accessPolicyWindow;
  int cooperative, syncPolicy, programmaticStreamSerializationAllowed, priority;
  struct {
    unsigned x, y, z;
  } clusterDim, preferredClusterDim;
  hipshiftClusterSchedulingPolicy clusterSchedulingPolicyPreference;
  struct {
    hipEvent_t event;
    int flags, triggerAtBlockStart;
  } programmaticEvent;
  struct {
    hipEvent_t event;
    int flags;
  } launchCompletionEvent;
  hipshiftLaunchMemSyncDomainMap memSyncDomainMap;
  hipshiftLaunchMemSyncDomain memSyncDomain;
  unsigned sharedMemCarveout;

#ifdef __cplusplus
  /// HIP's functions for streams and graph nodes take HIP's own union, whose
  /// members lie in the same places.
  struct pointer {
    hipshiftLaunchAttributeValue *to;

    operator hipshiftLaunchAttributeValue *() const { return to; }
    template <class T, class = decltype(T::accessPolicyWindow)>
    operator T *() const {
      return reinterpret_cast<T *>(to);
    }
  };
  pointer operator&() { return {this}; }
#endif
} hipshiftLaunchAttributeValue;

typedef struct hipshiftLaunchAttribute {
  hipshiftLaunchAttributeID id;
  char pad[8 - sizeof(hipshiftLaunchAttributeID)];
  hipshiftLaunchAttributeValue val;
} hipshiftLaunchAttribute;

typedef struct hipshiftLaunchConfig {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  hipshiftLaunchAttribute *attrs;
  unsigned numAttrs;
} hipshiftLaunchConfig;

#endif

typedef struct hipshiftDrvLaunchAttribute {
  hipshiftLaunchAttributeID id;
  char pad[8 - sizeof(hipshiftLaunchAttributeID)];
  hipshiftLaunchAttributeValue value;
} hipshiftDrvLaunchAttribute;

typedef struct hipshiftDrvLaunchConfig {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ;
  unsigned sharedMemBytes;
  hipStream_t hStream;
  hipshiftDrvLaunchAttribute *attrs;
  unsigned numAttrs;
} hipshiftDrvLaunchConfig;

#if defined(__HIP_PLATFORM_NVIDIA__)

#define hipshiftLaunchKernelEx(...)                                            \
  hipCUDAErrorTohipError(cudaLaunchKernelEx(__VA_ARGS__))
#define hipshiftLaunchKernelExC(...)                                           \
  hipCUDAErrorTohipError(cudaLaunchKernelExC(__VA_ARGS__))
#define hipshiftDrvLaunchKernelEx(config, ...)                                 \
  hipCUResultTohipError(                                                       \
      cuLaunchKernelEx((const CUlaunchConfig *)(config), __VA_ARGS__))
#define hipshiftGridDependencySynchronize cudaGridDependencySynchronize
#define hipshiftTriggerProgrammaticLaunchCompletion                            \
  cudaTriggerProgrammaticLaunchCompletion

#else

/// What the attributes ask of a launch. All others are hints, or allow an
/// overlap with the kernel before, which a stream may always decline.
typedef struct {
  int is_cooperative;
  hipEvent_t triggered, started;
} hipshift_launch_needs;

static inline void
hipshift_note_attribute(hipshift_launch_needs *needs,
                        hipshiftLaunchAttributeID id,
                        const hipshiftLaunchAttributeValue *value) {
  if (id == hipshiftLaunchAttributeCooperative)
    needs->is_cooperative = value->cooperative;
  else if (id == hipshiftLaunchAttributeProgrammaticEvent)
    needs->triggered = value->programmaticEvent.event;
  else if (id == hipshiftLaunchAttributeLaunchCompletionEvent)
    needs->started = value->launchCompletionEvent.event;
}

/// The events fire when the kernel ends, which is the latest that CUDA allows.
static inline hipError_t hipshift_finish_launch(hipError_t status,
                                                hipshift_launch_needs needs,
                                                hipStream_t stream) {
  if (status == hipSuccess && needs.triggered)
    status = hipEventRecord(needs.triggered, stream);
  if (status == hipSuccess && needs.started)
    status = hipEventRecord(needs.started, stream);
  return status;
}

static inline hipError_t hipshiftLaunchKernelExC(const hipshiftLaunchConfig *c,
                                                 const void *kernel,
                                                 void **arguments) {
  hipshift_launch_needs needs = {0, NULL, NULL};
  if (!c)
    return hipErrorInvalidValue;
  for (unsigned i = 0; i < c->numAttrs; ++i)
    hipshift_note_attribute(&needs, c->attrs[i].id, &c->attrs[i].val);
  return hipshift_finish_launch(
      needs.is_cooperative
          ? hipLaunchCooperativeKernel(kernel, c->gridDim, c->blockDim,
                                       arguments, (unsigned)c->dynamicSmemBytes,
                                       c->stream)
          : hipLaunchKernel(kernel, c->gridDim, c->blockDim, arguments,
                            c->dynamicSmemBytes, c->stream),
      needs, c->stream);
}

static inline hipError_t
hipshiftDrvLaunchKernelEx(const hipshiftDrvLaunchConfig *c,
                          hipFunction_t kernel, void **arguments,
                          void **extra) {
  hipshift_launch_needs needs = {0, NULL, NULL};
  if (!c)
    return hipErrorInvalidValue;
  for (unsigned i = 0; i < c->numAttrs; ++i)
    hipshift_note_attribute(&needs, c->attrs[i].id, &c->attrs[i].value);
  if (needs.is_cooperative && extra)
    return hipErrorNotSupported;
  return hipshift_finish_launch(
      needs.is_cooperative
          ? hipModuleLaunchCooperativeKernel(
                kernel, c->gridDimX, c->gridDimY, c->gridDimZ, c->blockDimX,
                c->blockDimY, c->blockDimZ, c->sharedMemBytes, c->hStream,
                arguments)
          : hipModuleLaunchKernel(kernel, c->gridDimX, c->gridDimY, c->gridDimZ,
                                  c->blockDimX, c->blockDimY, c->blockDimZ,
                                  c->sharedMemBytes, c->hStream, arguments,
                                  extra),
      needs, c->hStream);
}

#ifdef __cplusplus
extern "C++" {
/// The arguments are converted to the kernel's parameter types.
template <class... Parameters, class... Arguments>
hipError_t hipshiftLaunchKernelEx(const hipshiftLaunchConfig *config,
                                  void (*kernel)(Parameters...),
                                  Arguments &&...arguments) {
  return [&](Parameters... converted) {
    void *addresses[] = {(void *)__builtin_addressof(converted)..., nullptr};
    return hipshiftLaunchKernelExC(config, (const void *)kernel, addresses);
  }(static_cast<Arguments &&>(arguments)...);
}
}
#endif

#if defined(__HIP__)
// A kernel starts only when the one before it in its stream has ended.
__device__ inline void hipshiftGridDependencySynchronize() {}
__device__ inline void hipshiftTriggerProgrammaticLaunchCompletion() {}
#endif

#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr)
#endif

#endif // HIPSHIFT_LAUNCH_ATTRIBUTES_H
