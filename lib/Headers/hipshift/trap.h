// hipshift: off
// Lets device code call __builtin_trap() on NVIDIA too. Clang needs no help.

#ifndef HIPSHIFT_TRAP_H
#define HIPSHIFT_TRAP_H

#if defined(__NVCC__)

namespace hipshift {

[[noreturn]] __host__ __device__ __forceinline__ void trap() {
#if defined(__CUDA_ARCH__)
  __trap();
  __builtin_unreachable();
#else
  __builtin_trap();
#endif
}

} // namespace hipshift

#define __builtin_trap() ::hipshift::trap()

#endif

#endif // HIPSHIFT_TRAP_H
