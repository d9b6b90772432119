// RUN: check-rule %s %t
// RUN: %hipnvcc -w -c %t/out/api-edge-case.cu -o /dev/null
// RUN: %amdcc --offload-arch=gfx942 -fsyntax-only -Wall -Werror -Wno-unused-value -Wno-unused-result %t/out/api-edge-case.cu
// RUN: hipshift translate %s -o %t.seven --rocm 7.2
// RUN: grep -v '^ *//' %t.seven/api-edge-case.cu | FileCheck %s --check-prefix=SEVEN

#include <cuda.h>

#define ANY_WAY cudaMemcpyDefault
#define GPU(name) cuda##name

__device__ int table[4], limit;

// CHECK-LABEL: void symbols(
void symbols(int *p, cudaMemcpyKind kind) {
  // CHECK: hipMemcpyToSymbol(table, p, 16);
  cudaMemcpyToSymbol(table, p, 16);
  // CHECK: hipMemcpyToSymbol(table, p, 16, 0, hipMemcpyHostToDevice);
  cudaMemcpyToSymbol(table, p, 16, 0, cudaMemcpyHostToDevice);
  // CHECK: hipshift_memcpy_to_symbol(HIP_SYMBOL(limit), p, 4, 0, ANY_WAY);
  cudaMemcpyToSymbol(limit, p, 4, 0, ANY_WAY);
  // CHECK: hipshift_memcpy_from_symbol_async(p, table, 16, 0, kind, 0);
  cudaMemcpyFromSymbolAsync(p, table, 16, 0, kind, 0);
}

// CHECK-LABEL: void pinned(
void pinned(float **p, unsigned flags) {
  // CHECK: hipHostMalloc(p, 4);
  cudaMallocHost(p, 4);
  // CHECK: hipHostMalloc(p, 4, hipHostMallocPortable | hipHostMallocMapped);
  cudaHostAlloc(p, 4, cudaHostAllocPortable | cudaHostAllocMapped);
  // CHECK: hipshift_host_malloc(p, 4, hipHostMallocPortable);
  cudaHostAlloc(p, 4, cudaHostAllocPortable);
  // CHECK: hipshift_host_malloc(p, 4, flags);
  cudaHostAlloc(p, 4, flags);
}

// CHECK-LABEL: void leave(
void leave(CUcontext context) {
  // CHECK: hipshift_ctx_destroy(context);
  cuCtxDetach(context);
}

// CHECK-LABEL: void others(
void others(void *p, int *n, cudaDeviceProp *properties, CUcontext *context) {
  // CHECK: hipshift_free_async(p, 0);
  // SEVEN: hipFreeAsync(p, 0);
  cudaFreeAsync(p, 0);
  // CHECK: GPU(shift_free_async)(p, 0);
  GPU(FreeAsync)(p, 0);
  // CHECK: hipGetDeviceProperties(properties, 0);
  cudaGetDeviceProperties(properties, 0);
  // CHECK: hipshift_get_device_attribute(n, hipDeviceAttributeMaxBlocksPerMultiProcessor, 0);
  cudaDeviceGetAttribute(n, cudaDevAttrMaxBlocksPerMultiprocessor, 0);
  // CHECK: hipDeviceGetAttribute(n, hipDeviceAttributeMultiprocessorCount, 0);
  cudaDeviceGetAttribute(n, cudaDevAttrMultiProcessorCount, 0);
  // CHECK: hipshift_ctx_create(context, 0, 1);
  cuCtxCreate(context, nullptr, 0, 1);
}
