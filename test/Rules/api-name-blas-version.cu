// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/api-name-blas-version.cu && %t/main
#include <cublas_v2.h>

int main() {
  int version = 0;
  // CHECK: hipshift::blasVersion(nullptr, &version)
  return cublasGetVersion(nullptr, &version) != CUBLAS_STATUS_SUCCESS || version != CUBLAS_VERSION ||
         cublasGetCudartVersion() != CUDART_VERSION;
}
