// Multiplies half-precision matrices through both the typed and the extended GEMM entry points.
// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// CHECK: #define HIPBLAS_V2
// CHECK: #define HIPBLAS_USE_HIP_HALF
// CHECK: #include <hipblas/hipblas.h>
// CHECK: hipblasHgemm(h, HIPBLAS_OP_N,
// CHECK: HIP_R_32F, n, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);

#include <cublas_v2.h>
#include <cuda_fp16.h>

cublasStatus_t square(cublasHandle_t h, const __half *a, __half *b, float *c, int n) {
  const __half one = __float2half(1.f), zero = __float2half(0.f);
  cublasStatus_t rc = cublasHgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, a, n, &zero, b, n);
  if (rc != CUBLAS_STATUS_SUCCESS) return rc;
  const float onef = 1.f, zerof = 0.f;
  return cublasGemmEx(h, CUBLAS_OP_N, CUBLAS_OP_T, n, n, n, &onef, a, CUDA_R_16F, n, b, CUDA_R_16F, n,
                      &zerof, c, CUDA_R_32F, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
