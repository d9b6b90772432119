// RUN: check-rule %s %t

#include <cublas_v2.h>

#define NAME(x) case x: return #x

// CHECK: switch (status) {
// CHECK-NEXT: case HIPBLAS_STATUS_SUCCESS:
// CHECK-NEXT: return "fine";
// CHECK-NEXT: default:
const char *describe(cublasStatus_t status) {
  switch (status) {
  case CUBLAS_STATUS_SUCCESS:
    return "fine";
  case CUBLAS_STATUS_LICENSE_ERROR:
    return "license";
  default:
    return "";
  }
}

// CHECK: switch (error) {
// CHECK-NEXT: NAME(hipSuccess);
// CHECK-NEXT: case hipErrorInvalidValue:
// CHECK-NEXT: if (quiet) return "";
// CHECK-NEXT: return "fallen into";
// CHECK-NEXT: case hipErrorNotReady:
// CHECK-NEXT: return "shared";
const char *describe(cudaError_t error, bool quiet) {
  switch (error) {
  NAME(cudaSuccess);
  NAME(cudaErrorStubLibrary);
  case cudaErrorInvalidValue:
    if (quiet) return "";
  case cudaErrorNotPermitted:
    return "fallen into";
  case cudaErrorTimeout:
  case cudaErrorNotReady:
    return "shared";
  }
}

// DIAG: warning: 'CUBLAS_COMPUTE_32F_FAST_TF32' and 'CUBLAS_COMPUTE_32F' are both 'HIPBLAS_COMPUTE_32F'
// CHECK: switch (type) {
// CHECK-NEXT: case HIPBLAS_COMPUTE_32F: return 23;
// CHECK-NEXT: }
int mantissa(cublasComputeType_t type) {
  switch (type) {
  case CUBLAS_COMPUTE_32F_FAST_TF32: return 10;
  case CUBLAS_COMPUTE_32F: return 23;
  }
}
