// hipshift: off
// CUDA converts between dim3 and uint3 implicitly; HIP does not.

#ifndef HIPSHIFT_DIM3_H
#define HIPSHIFT_DIM3_H

#if defined(__cplusplus)

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime.h>
#elif __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#endif

#if defined(__host__)
namespace hipshift {

__host__ __device__ inline dim3 to_dim3(uint3 v) { return {v.x, v.y, v.z}; }
__host__ __device__ inline uint3 to_uint3(dim3 d) { return {d.x, d.y, d.z}; }

} // namespace hipshift
#endif

#endif

#endif // HIPSHIFT_DIM3_H
