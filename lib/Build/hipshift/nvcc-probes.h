// hipshift: off
// The few names of CUDA's that builds use in the programs with which they try
// the compiler. Those are written as the build runs, so nothing translates
// them.

#ifndef HIPSHIFT_NVCC_PROBES_H
#define HIPSHIFT_NVCC_PROBES_H

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define __NVCC__ 1
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 8
#define __CUDACC_VER_BUILD__ 99
#else
#include <hip/hip_runtime_api.h>
#endif

#define CUDA_VERSION 12080
#define CUDART_VERSION 12080

#define CUDA_SUCCESS hipSuccess
#define CUresult hipError_t
#define cuDeviceGetCount hipGetDeviceCount
#define cuInit hipInit
#define cudaDeviceProp hipDeviceProp_t
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaDriverGetVersion hipDriverGetVersion
#define cudaError_t hipError_t
#define cudaFree hipFree
#define cudaGetDevice hipGetDevice
#define cudaGetDeviceCount hipGetDeviceCount
#define cudaGetErrorString hipGetErrorString
#define cudaGetLastError hipGetLastError
#define cudaMalloc hipMalloc
#define cudaRuntimeGetVersion hipRuntimeGetVersion
#define cudaSetDevice hipSetDevice
#define cudaStream_t hipStream_t
#define cudaSuccess hipSuccess

// Builds choose nvcc's architecture by this. It is the one that the sources get
// from arch.h.
static inline hipError_t cudaGetDeviceProperties(hipDeviceProp_t *properties,
                                                 int device) {
  hipError_t status = hipGetDeviceProperties(properties, device);
  properties->major = 9;
  properties->minor = 0;
  return status;
}

#endif // HIPSHIFT_NVCC_PROBES_H
