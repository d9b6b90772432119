// hipshift: off
// For helpers that host compilers must be able to call too.

#ifndef HIPSHIFT_HOST_DEVICE_H
#define HIPSHIFT_HOST_DEVICE_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#define HIPSHIFT_HOST_DEVICE __host__ __device__
#elif defined(__CUDACC__)
#define HIPSHIFT_HOST_DEVICE __host__ __device__
#else
#define HIPSHIFT_HOST_DEVICE
#endif

#endif // HIPSHIFT_HOST_DEVICE_H
