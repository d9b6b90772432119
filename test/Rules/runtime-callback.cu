// RUN: check-rule %s %t

#include <cstdio>

static void drop(void *p) { cudaFree(p); }
// DIAG: :[[@LINE+1]]:42: warning: a stream's callback calls 'cudaFree', which CUDA forbids
static void CUDART_CB release(void *p) { drop(p); }
static void report(cudaStream_t, cudaError_t status, void *) { puts(cudaGetErrorString(status)); }
// DIAG: :[[@LINE+1]]:32: warning: a stream's callback calls 'cudaDeviceSynchronize'
static void wait_all(void *) { cudaDeviceSynchronize(); }

void f(cudaStream_t stream, void *p) {
  cudaLaunchHostFunc(stream, (cudaHostFn_t)&release, p);
  cudaStreamAddCallback(stream, report, p, 0);
  // DIAG: :[[@LINE+1]]:44: warning: a stream's callback calls 'cudaMemset'
  cudaLaunchHostFunc(stream, [](void *q) { cudaMemset(q, 0, 4); }, p);
  cudaHostNodeParams node;
  node.fn = wait_all;
}
