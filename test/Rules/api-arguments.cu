// RUN: check-rule %s %t
// RUN: %hipnvcc -c %t/out/api-arguments.cu -o /dev/null
// RUN: echo 'int f(void **p) { return cudaMallocHost(p, 4); }' > %t.c
// RUN: hipshift translate %t.c | FileCheck %s --check-prefix=IN-C
// IN-C: hipHostMalloc(p, 4, hipHostMallocDefault)

#include <cuda.h>
#include <cuda_runtime.h>

template <int A, int B> __global__ void kernel(float *) {}
__global__ void other(float *) {}
__constant__ float table[4];

// CHECK: #define PREFER(k) hipFuncSetCacheConfig((const void *)(k), hipFuncCachePreferL1)
#define PREFER(k) cudaFuncSetCacheConfig(k, cudaFuncCachePreferL1)

void kernels(bool which, const void *address, void **args, size_t limit) {
  cudaFuncAttributes a;
  // CHECK: hipFuncGetAttributes(&a, (const void *)kernel<1, 2>);
  // CHECK-NEXT: hipFuncGetAttributes(&a, (const void *)(which ? other : kernel<1, 2>));
  // CHECK-NEXT: hipFuncGetAttributes(&a, (void *)other);
  // CHECK-NEXT: hipFuncGetAttributes(&a, address);
  // CHECK-NEXT: hipLaunchKernel((const void *)&other, 1, 1, args, 0, 0);
  // CHECK-NEXT: hipLaunchCooperativeKernel((const void *)other, 1, 1, args, 64, 0);
  cudaFuncGetAttributes(&a, kernel<1, 2>);
  cudaFuncGetAttributes(&a, which ? other : kernel<1, 2>);
  cudaFuncGetAttributes(&a, (void *)other);
  cudaFuncGetAttributes(&a, address);
  cudaLaunchKernel(&other, 1, 1, args);
  cudaLaunchCooperativeKernel(other, 1, 1, args, 64);
  PREFER(other);
  int grid, block;
  // CHECK: hipOccupancyMaxPotentialBlockSize(&grid, &block, other, 0, (int)limit);
  // CHECK-NEXT: hipOccupancyMaxPotentialBlockSize(&grid, &block, other, 0, 256);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, other, 0, limit);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, other, 0, 256);
}

void overloads(cudaEvent_t e, cudaGraph_t g, cudaGraphExec_t x, cudaStream_t s, float *host) {
  // CHECK: hipEventCreate(&e);
  // CHECK-NEXT: hipEventCreateWithFlags(&e, hipEventBlockingSync);
  // CHECK-NEXT: hipGraphInstantiateWithFlags(&x, g, 0);
  // CHECK-NEXT: hipGraphInstantiate(&x, g, NULL, NULL, 0);
  // CHECK-NEXT: hipMemcpyToSymbolAsync(table, host, 16, 0, hipMemcpyHostToDevice);
  // CHECK-NEXT: hipshift_memcpy_from_symbol_async(host, table, 4, 8, hipMemcpyDefault, s);
  cudaEventCreate(&e);
  cudaEventCreate(&e, cudaEventBlockingSync);
  cudaGraphInstantiate(&x, g);
  cudaGraphInstantiate(&x, g, NULL, NULL, 0);
  cudaMemcpyToSymbolAsync(table, host, 16);
  cudaMemcpyFromSymbolAsync(host, table, 4, 8, cudaMemcpyDefault, s);

  float *first, *mapped;
  cudaStreamCaptureStatus status;
  cudaGraphNode_t node;
  // CHECK: hipHostGetDevicePointer((void **)&mapped, host, 0);
  // CHECK-NEXT: hipMallocPitch(reinterpret_cast<void **>(&first), nullptr, 4, 4);
  // CHECK-NEXT: hipStreamGetCaptureInfo(s, &status, NULL);
  // CHECK-NEXT: hipStreamGetCaptureInfo_v2(s, &status, nullptr, &g, NULL, NULL);
  // CHECK-NEXT: hipGraphMemcpyNodeSetParamsToSymbol(node, (const void *)&table, host, 4, 0, hipMemcpyDefault);
  cudaHostGetDevicePointer(&mapped, host, 0);
  cudaMallocPitch(reinterpret_cast<void **>(&first), nullptr, 4, 4);
  cudaStreamGetCaptureInfo(s, &status);
  cudaStreamGetCaptureInfo(s, &status, nullptr, &g);
  cudaGraphMemcpyNodeSetParamsToSymbol(node, table, host, 4, 0, cudaMemcpyDefault);
}

void cuda13(cudaGraph_t g, cudaGraphNode_t *nodes, size_t n, cudaMemLocation where, cudaStream_t s) {
  // CHECK: hipGraphGetEdges(g, nodes, nodes, &n);
  // CHECK-NEXT: hipMemPrefetchAsync(nodes, n, hipshift::deviceOf(where), s);
  // CHECK-NEXT: hipshift_mem_advise(nodes, n, hipMemAdviseSetAccessedBy, hipshift::deviceOf(where));
  cudaGraphGetEdges(g, nodes, nodes, nullptr, &n);
  cudaMemPrefetchAsync(nodes, n, where, 0, s);
  cudaMemAdvise(nodes, n, cudaMemAdviseSetAccessedBy, where);
}

void driver(const float *constant, float *plain, CUcontext c, CUfunction f, CUstream s) {
  CUdeviceptr d;
  int grid, block;
  // CHECK: hipMalloc((void **)&d, 4);
  // CHECK-NEXT: hipMemcpyHtoD(d, (void *)constant, 4);
  // CHECK-NEXT: hipMemcpyHtoD(d, plain, 4);
  // CHECK-NEXT: hipMemcpyAsync((void *)d, (void *)d, 4, hipMemcpyDefault, s);
  // CHECK-NEXT: hipFree((void *)d);
  // CHECK-NEXT: hipshift_ctx_create(&c, 0, 0);
  // CHECK-NEXT: hipModuleOccupancyMaxPotentialBlockSize(&grid, &block, f, 0, 0);
  cuMemAlloc_v2(&d, 4);
  cuMemcpyHtoD(d, constant, 4);
  cuMemcpyHtoD(d, plain, 4);
  cuMemcpyAsync(d, d, 4, s);
  cuMemFree(d);
  cuCtxCreate(&c, NULL, 0, 0);
  cuOccupancyMaxPotentialBlockSize(&grid, &block, f, NULL, 0, 0);
}

#ifdef WITH_EDGE_DATA
// DIAG: warning: HIP lacks this form of 'cudaGraphGetEdges'; HIP's graph edges carry no data; pass a null pointer
void edges(cudaGraph_t g, cudaGraphEdgeData *data, size_t n) { cudaGraphGetEdges(g, 0, 0, data, &n); }
#endif

#define CREATE cudaEventCreate
// CHECK: #define CREATE hipEventCreate
void through_macro(cudaEvent_t *e) { CREATE(e); CREATE(e, 0); }
// CHECK: { CREATE(e); hipEventCreateWithFlags(e, 0); }

#ifdef ATTRIBUTES
#define TUNE cudaFuncSetSharedMemConfig
#else
#define TUNE cudaFuncSetCacheConfig
#endif
// CHECK: #define TUNE(kernel, ...) hipFuncSetSharedMemConfig((const void *)(kernel), __VA_ARGS__)
// CHECK: #define TUNE(kernel, ...) hipFuncSetCacheConfig((const void *)(kernel), __VA_ARGS__)
void through_chosen_macro() { TUNE(other, cudaFuncCachePreferL1); }
