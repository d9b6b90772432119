// hipshift: off
// Parts of CUDA's runtime and driver APIs that HIP lacks or shapes differently.

#ifndef HIPSHIFT_RUNTIME_API_H
#define HIPSHIFT_RUNTIME_API_H

#if defined(__cplusplus) &&                                                    \
    (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) ||                      \
     defined(__HIP_PLATFORM_NVIDIA__))

#include <hip/hip_runtime_api.h>

namespace hipshift {

enum sharedCarveout {
  sharedmemCarveoutDefault = -1,
  sharedmemCarveoutMaxL1 = 0,
  sharedmemCarveoutMaxShared = 100,
};

struct graphExecUpdateResultInfo {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
  hipGraphNode_t errorFromNode; // HIP does not tell: always null.
};

inline hipError_t graphExecUpdate(hipGraphExec_t exec, hipGraph_t graph,
                                  hipGraphNode_t *error_node,
                                  hipGraphExecUpdateResult *result) {
  return hipGraphExecUpdate(exec, graph, error_node, result);
}

inline hipError_t graphExecUpdate(hipGraphExec_t exec, hipGraph_t graph,
                                  graphExecUpdateResultInfo *info) {
  *info = {};
  return hipGraphExecUpdate(exec, graph, &info->errorNode, &info->result);
}

// CUDA 13 names a place in memory by a struct, CUDA 12 and HIP by a number.
inline int deviceOf(int device) { return device; }

inline int deviceOf(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id
                                                   : hipCpuDeviceId;
}

#if defined(__HIP_PLATFORM_NVIDIA__)

inline hipError_t moduleFuncSetAttribute(hipFunction_t function,
                                         hipFunction_attribute attribute,
                                         int value) {
  return hipCUResultTohipError(cuFuncSetAttribute(function, attribute, value));
}

inline hipError_t moduleFuncSetCacheConfig(hipFunction_t function,
                                           hipFuncCache_t config) {
  return hipCUResultTohipError(
      cuFuncSetCacheConfig(function, static_cast<CUfunc_cache>(config)));
}

#else

// On AMD, shared memory is separate from the cache, and a kernel may use all of
// it without asking. There is nothing to set.

inline hipError_t moduleFuncSetAttribute(hipFunction_t /*function*/,
                                         hipFunction_attribute /*attribute*/,
                                         int /*value*/) {
  return hipSuccess;
}

inline hipError_t moduleFuncSetCacheConfig(hipFunction_t /*function*/,
                                           hipFuncCache_t /*config*/) {
  return hipSuccess;
}

#endif

} // namespace hipshift

#endif
#endif // HIPSHIFT_RUNTIME_API_H
