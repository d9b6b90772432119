// RUN: check-rule %s %t
// RUN: echo 'int cudnnEnabled; void nppiOwn(); int n = cudnnEnabled;' > %t-own.cu
// RUN: hipshift translate %t-own.cu 2>&1 | not grep library-unsupported

// DIAG: :[[@LINE+1]]:10: error: this file uses cuDNN, which has no twin on AMD; use MIOpen
#include <cudnn.h>
#include <cudnn_ops.h>

// CHECK: void f(cudnnHandle_t h, hipStream_t s) {
void f(cudnnHandle_t h, cudaStream_t s) {
  cudnnSetStream(h, s);
  // DIAG: :[[@LINE+1]]:3: error: this file uses NPP, {{.*}} RPP
  NppiSize size;
  nppiSet_8u_C1R(0, nullptr, 0, size);
}
