// RUN: check-rule %s %t

#include <cublasLt.h>
#include <cublas_v2.h>

void declared(cublasOperation_t);
cublasOperation_t (*chooser)(int);

void f(bool flag, cublasHandle_t h) {
  // DIAG: :[[@LINE+1]]:13: warning: the members of 'cublasOperation_t' have other numbers
  declared((cublasOperation_t)flag);
  // DIAG: :[[@LINE+1]]:{{.*}} warning: the members of 'cublasFillMode_t'
  auto fill = static_cast<cublasFillMode_t>(1);
  // DIAG: :[[@LINE+1]]:{{.*}} warning: a hipBLAS handle cannot serve as a hipBLASLt handle
  auto light = reinterpret_cast<cublasLtHandle_t>(h);
  declared((cublasOperation_t)(flag ? CUBLAS_OP_T : CUBLAS_OP_N));
  size_t size = sizeof(cublasOperation_t) - 1;
}
