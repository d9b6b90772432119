// hipshift: off
// For portable style: lets AMD find rocThrust's back end under CUDA's names.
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
#endif

#endif // HIPSHIFT_THRUST_NAMES_H
