// RUN: check-rule %s %t
#include <cuda.h>

#if CUDART_VERSION < 11000 || (defined(CUDA_VERSION) && CUDA_VERSION < 11000)
// CHECK: #if HIPSHIFT_CUDART_VERSION < 11000 || (defined(HIPSHIFT_CUDA_VERSION) && HIPSHIFT_CUDA_VERSION < 11000)
#error "too old"
#endif

#ifndef CUDART_VERSION
// CHECK: #if !defined(CUDART_VERSION) && !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H)
#error "include the runtime first"
#endif

static_assert(__CUDACC_VER_MAJOR__ * 10 + __CUDACC_VER_MINOR__ == 128);
// CHECK: HIPSHIFT_CUDACC_VER_MAJOR * 10 + HIPSHIFT_CUDACC_VER_MINOR

#if CUDA_VERSION >= 13000
// DIAG: :[[@LINE-1]]:5: warning: {{.*}} skips this code{{.*}} [macro-version]
int newest;
#endif

#if defined(USE_ROCM) || CUDA_VERSION >= 11000
// CHECK: #if defined(USE_ROCM) || CUDA_VERSION >= 11000
#endif
