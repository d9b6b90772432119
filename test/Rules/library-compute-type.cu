// RUN: check-rule %s %t

#include <cublas_v2.h>

#define OPERANDS h, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, p, p, t, 1, p, t, 1, p, p, t, 1

void f(cublasHandle_t h, void *p, cudaDataType t, cublasComputeType_t exact, cublasOperation_t op) {
  // CHECK: p, t, 1, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
  // CHECK-NEXT: p, t, 1, hipshift::computeType(t), HIPBLAS_GEMM_DEFAULT);
  // CHECK-NEXT: p, t, 1, exact, HIPBLAS_GEMM_DEFAULT);
  // CHECK-NEXT: hipblasGemmEx(OPERANDS, HIPBLAS_COMPUTE_16F, HIPBLAS_GEMM_DEFAULT);
  cublasGemmEx(h, op, op, 1, 1, 1, p, p, t, 1, p, t, 1, p, p, t, 1, CUDA_R_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP);
  cublasGemmEx(h, op, op, 1, 1, 1, p, p, t, 1, p, t, 1, p, p, t, 1, t, CUBLAS_GEMM_ALGO3);
  cublasGemmEx(h, op, op, 1, 1, 1, p, p, t, 1, p, t, 1, p, p, t, 1, exact, CUBLAS_GEMM_DEFAULT);
  cublasGemmEx(OPERANDS, CUDA_R_16F, CUBLAS_GEMM_DEFAULT);
}
