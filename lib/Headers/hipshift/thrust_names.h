// hipshift: off
// Lets each vendor's Thrust find its back end under the other's names.
#ifndef HIPSHIFT_THRUST_NAMES_H
#define HIPSHIFT_THRUST_NAMES_H

#if defined(__HIP__)
#include <thrust/system/hip/execution_policy.h>

namespace thrust {
namespace cuda = hip;
namespace cuda_cub = hip_rocprim;
} // namespace thrust

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cuda = hip;
} // namespace system
THRUST_NAMESPACE_END

#elif defined(__CUDACC__) && defined(__HIP_PLATFORM_NVIDIA__)
#include <thrust/system/cuda/execution_policy.h>

namespace thrust {
namespace hip = cuda;
namespace hip_rocprim = cuda_cub;
} // namespace thrust
#endif

#endif // HIPSHIFT_THRUST_NAMES_H
