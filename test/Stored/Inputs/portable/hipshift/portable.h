// hipshift: off
// Lets AMD's compilers read the CUDA names that this project uses.
//
// 'hipshift translate' writes this file. It adds the names that are new, and of
// what you change it keeps only the #define lines of the list at the end.
#ifndef HIPSHIFT_PORTABLE_FORMAT
#define HIPSHIFT_PORTABLE_FORMAT 1

#if defined(__HIP__)
#include <hip/hip_runtime.h> // As nvcc includes cuda_runtime.h.
#endif

#if defined(__HIP_PLATFORM_AMD__)
#define HIPSHIFT_PICK(nvidia, amd) amd
#define HIPSHIFT_IF_NVIDIA(...)
#define HIPSHIFT_IF_AMD(...) __VA_ARGS__
#else
#define HIPSHIFT_PICK(nvidia, amd) nvidia
#define HIPSHIFT_IF_NVIDIA(...) __VA_ARGS__
#define HIPSHIFT_IF_AMD(...)
#endif
#endif

#if defined(__HIP_PLATFORM_AMD__)
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaMallocManaged hipMallocManaged
#endif
