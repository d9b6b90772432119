// hipshift: off
// cuBLAS functions that hipBLAS lacks, in terms of those that it has.

#ifndef HIPSHIFT_BLAS_H
#define HIPSHIFT_BLAS_H

#if defined(__cplusplus) &&                                                    \
    (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) ||                      \
     defined(__HIP_PLATFORM_NVIDIA__))

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif
#include "library_versions.h"
#include "version.h"
#include <hipblas/hipblas.h>

namespace hipshift {

// These agree with the macros, since AMD's numbers would fail a test of either.
inline hipblasStatus_t blasVersion(hipblasHandle_t, int *version) {
  if (!version)
    return HIPBLAS_STATUS_INVALID_VALUE;
  *version = HIPSHIFT_CUBLAS_VERSION;
  return HIPBLAS_STATUS_SUCCESS;
}

inline size_t blasRuntimeVersion() { return HIPSHIFT_CUDART_VERSION; }

// cuBLAS's GemmEx functions take either kind of type to compute in.
inline hipblasComputeType_t computeType(hipblasComputeType_t type) {
  return type;
}

inline hipblasComputeType_t computeType(hipDataType type) {
  switch (type) {
  case HIP_R_16F:
    return HIPBLAS_COMPUTE_16F;
  case HIP_R_64F:
  case HIP_C_64F:
    return HIPBLAS_COMPUTE_64F;
  case HIP_R_32I:
    return HIPBLAS_COMPUTE_32I;
  default:
    return HIPBLAS_COMPUTE_32F;
  }
}

inline hipblasStatus_t sgemmEx(hipblasHandle_t handle,
                               hipblasOperation_t transa,
                               hipblasOperation_t transb, int m, int n, int k,
                               const float *alpha, const void *a,
                               hipDataType a_type, int lda, const void *b,
                               hipDataType b_type, int ldb, const float *beta,
                               void *c, hipDataType c_type, int ldc) {
  return hipblasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda,
                       b, b_type, ldb, beta, c, c_type, ldc,
                       HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

} // namespace hipshift

#endif
#endif // HIPSHIFT_BLAS_H
