// hipshift: off
// HIPSHIFT_CUDA_ARCH stands in for __CUDA_ARCH__, which HIP leaves undefined.
// Like it, it is defined only while device code is compiled.

#ifndef HIPSHIFT_ARCH_H
#define HIPSHIFT_ARCH_H

// The compute capability whose branches AMD takes. A build may set another.
#ifndef HIPSHIFT_ARCH_LEVEL
#define HIPSHIFT_ARCH_LEVEL 900
#endif

#if defined(__CUDA_ARCH__)
#define HIPSHIFT_CUDA_ARCH __CUDA_ARCH__
#elif defined(__HIP_DEVICE_COMPILE__)
#define HIPSHIFT_CUDA_ARCH HIPSHIFT_ARCH_LEVEL
#elif defined(__HIP__)
// Clang's host pass reads device code too, where the value may be used. This is
// no macro, so #if does not see it.
constexpr int HIPSHIFT_CUDA_ARCH = HIPSHIFT_ARCH_LEVEL;
#endif

// For tests that only choose __host__ and __device__. Unlike nvcc, Clang checks
// kernels in its host pass too, so their callees need those words there.
#if defined(__CUDA_ARCH__)
#define HIPSHIFT_READS_KERNELS __CUDA_ARCH__
#elif defined(__HIP__)
#define HIPSHIFT_READS_KERNELS HIPSHIFT_ARCH_LEVEL
#endif

#endif // HIPSHIFT_ARCH_H
