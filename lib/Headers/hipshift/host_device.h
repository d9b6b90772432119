// hipshift: off
// For functions that host compilers must be able to call too.

#ifndef HIPSHIFT_HOST_DEVICE_H
#define HIPSHIFT_HOST_DEVICE_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

#if defined(__HIP__) || defined(__CUDACC__)
#define HIPSHIFT_DEVICE __device__
#define HIPSHIFT_HOST_DEVICE __host__ __device__
#else
#define HIPSHIFT_DEVICE
#define HIPSHIFT_HOST_DEVICE
#endif

#endif // HIPSHIFT_HOST_DEVICE_H
