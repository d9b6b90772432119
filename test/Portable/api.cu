// RUN: check-portable %s %t

// CHECK: #include "hipshift/portable_cuda.h"
// CHECK-NEXT: #include "hipshift/portable_cuda_runtime.h"
// CHECK-NEXT: #include "hipshift/portable_device_launch_parameters.h"
// CHECK-NEXT: #include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <cstdio>

// CHECK: #if HIPSHIFT_PICK(__has_include(<cuda_fp16.h>), __has_include(<hip/hip_fp16.h>))
#if __has_include(<cuda_fp16.h>)
#else
#error both vendors have half
#endif

// CHECK: #if !defined(__DRIVER_TYPES_H__) && !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H)
#ifndef __DRIVER_TYPES_H__
#error both vendors have the runtime
#endif

__global__ void kernel(int *) {}

// CHECK: void CUDART_CB done(void *) {}
void CUDART_CB done(void *) {}

// CHECK: struct cudaGraphicsResource *resource;
struct cudaGraphicsResource *resource;

void arguments(CUdeviceptr device, cudaStream_t stream) {
  // CHECK: cudaFuncSetCacheConfig((const void *)kernel, cudaFuncCachePreferL1);
  cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1);
  cudaEvent_t event;
  // CHECK: cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaEventCreate(&event, cudaEventDisableTiming);
  // CHECK: cuMemFree(device);
  cuMemFree(device);
  unsigned long long address = 0;
  // CHECK: cuMemFree(HIPSHIFT_IF_AMD((void *)) address);
  cuMemFree(address);
  // CHECK: cuMemcpy(device, device, 4 HIPSHIFT_IF_AMD(, hipMemcpyDefault));
  cuMemcpy(device, device, 4);
  // CHECK: HIPSHIFT_IF_NVIDIA(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4096));
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4096);
  int width;
  // CHECK: HIPSHIFT_PICK(cudaDeviceGetAttribute, hipshift::get_device_attribute)(&width, cudaDevAttrWarpSize, 0);
  cudaDeviceGetAttribute(&width, cudaDevAttrWarpSize, 0);
}

void field(CUmemAllocationProp &properties) {
  // CHECK: properties.HIPSHIFT_PICK(requestedHandleTypes, requestedHandleType) = CU_MEM_HANDLE_TYPE_NONE;
  properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_NONE;
}

int describe(cudaError_t status) {
  // CHECK: if (HIPSHIFT_PICK(status == cudaErrorNvlinkUncorrectable, false))
  if (status == cudaErrorNvlinkUncorrectable)
    return 3;
  switch (status) {
  case cudaSuccess: return 0;
  // CHECK: HIPSHIFT_IF_NVIDIA(case cudaErrorMpsConnectionFailed: return 1;)
  case cudaErrorMpsConnectionFailed: return 1;
  default: return 2;
  }
}

// CHECK: #define GPU(name) cuda##name
#define GPU(name) cuda##name
#define CALL(name, ...) GPU(name)(__VA_ARGS__)
void pasted() {
  // CHECK: GPU(DeviceProp) properties;
  GPU(DeviceProp) properties;
  CALL(GetDeviceProperties, &properties, 0);
}

// A macro would rename this member too.
struct Pool { void cudaFreeHost(void *); };
// CHECK: void release(Pool pool, void *p) { pool.cudaFreeHost(p); HIPSHIFT_PICK(cudaFreeHost, hipHostFree)(p); }
void release(Pool pool, void *p) { pool.cudaFreeHost(p); cudaFreeHost(p); }

// ALIAS: #define CUDART_CB{{$}}
// ALIAS: #define cudaDeviceProp hipDeviceProp_t
// ALIAS-NOT: cudaDeviceSetLimit
// ALIAS: #define cudaEventCreateWithFlags hipEventCreateWithFlags
// ALIAS-NOT: cudaFree
// ALIAS: #define cudaGetDeviceProperties hipGetDeviceProperties
// ALIAS: #define cudaGraphicsResource _hipGraphicsResource
// ALIAS-NOT: cudaMalloc
