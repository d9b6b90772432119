// hipshift: off
// Pausing a thread, and stopping it for a debugger.

#ifndef HIPSHIFT_CONTROL_H
#define HIPSHIFT_CONTROL_H

#if defined(__HIP__)

#include <hip/hip_runtime.h>

namespace hipshift {

// CUDA promises between none and twice the time, and about a millisecond at
// most. One s_sleep unit is 64 cycles: under 64 ns at any clock above 1 GHz.
__device__ inline void nanosleep(unsigned nanoseconds) {
  const unsigned capped = nanoseconds < 1000000 ? nanoseconds : 1000000;
  for (unsigned slept = 0; slept <= capped; slept += 64)
    __builtin_amdgcn_s_sleep(1);
}

__device__ inline void brkpt() { __builtin_debugtrap(); }

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

HIPSHIFT_FORWARD(nanosleep)
HIPSHIFT_FORWARD(brkpt)

} // namespace hipshift

#endif

#endif // HIPSHIFT_CONTROL_H
