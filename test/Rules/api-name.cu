// RUN: check-rule %s %t
// RUN: %hipnvcc -c %t/out/api-name.cu -o /dev/null

#include <cuda.h>
#include <cuda_runtime.h>

// CHECK: #define RELEASE(p) hipFree(p)
#define RELEASE(p) cudaFree(p)

// CHECK: typedef struct ihipStream_t *Queue;
#ifdef __clang__
typedef struct CUstream_st *Queue;
#endif

// CHECK: {{^}}hipGraphicsResource *shared;
// CHECK-NEXT: {{^}}hipExtent size;
struct cudaGraphicsResource *shared;
struct cudaExtent size;

cudaError_t runtime(float **p) {
  // CHECK: hipDeviceProp_t properties;
  // CHECK-NEXT: hipDeviceGetAttribute(&properties.l2CacheSize, hipDeviceAttributeMultiprocessorCount, 0);
  // CHECK-NEXT: hipHostMalloc(p, 4);
  // CHECK-NEXT: hipHostMalloc(p, 4, hipHostMallocMapped);
  // CHECK-NEXT: hipHostFree(*p);
  // CHECK-NEXT: return ::hipDeviceSynchronize();
  cudaDeviceProp properties;
  cudaDeviceGetAttribute(&properties.l2CacheSize, cudaDevAttrMultiProcessorCount, 0);
  cudaMallocHost(p, 4);
  cudaHostAlloc(p, 4, cudaHostAllocMapped);
  cudaFreeHost(*p);
  return ::cudaThreadSynchronize();
}

// HIP_SUCCESS exists too, but in another enum.
bool driver(CUfunction f, CUevent *e, void **args) {
  // CHECK: hipEventCreateWithFlags(e, hipEventDisableTiming);
  // CHECK-NEXT: hipshift::moduleFuncSetAttribute(f, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8);
  // CHECK-NEXT: return hipModuleLaunchKernel(f, 1, 1, 1, 1, 1, 1, 0, 0, args, 0) == hipSuccess;
  cuEventCreate(e, CU_EVENT_DISABLE_TIMING);
  cuFuncSetAttribute(f, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8);
  return cuLaunchKernel(f, 1, 1, 1, 1, 1, 1, 0, 0, args, 0) == CUDA_SUCCESS;
}

bool update(cudaGraphExec_t exec, cudaGraph_t graph) {
  // CHECK: hipshift::graphExecUpdateResultInfo info;
  // CHECK-NEXT: hipshift::graphExecUpdate(exec, graph, &info);
  cudaGraphExecUpdateResultInfo info;
  cudaGraphExecUpdate(exec, graph, &info);
  return info.result == cudaGraphExecUpdateSuccess;
}

// CHECK: struct Pool { void cudaMemset(); };
// CHECK-NEXT: void own(Pool pool, int cudaMemcpy) { pool.cudaMemset(); ++cudaMemcpy; }
// CHECK-NEXT: const char *text = "cudaFree", *cudaFreeList; // cudaFree
struct Pool { void cudaMemset(); };
void own(Pool pool, int cudaMemcpy) { pool.cudaMemset(); ++cudaMemcpy; }
const char *text = "cudaFree", *cudaFreeList; // cudaFree

namespace imported { using ::cudaFree; }
namespace mine { void cudaFree(void *); }
void qualified(void *p) { imported::cudaFree(p); mine::cudaFree(p); }
// CHECK: namespace imported { using ::hipFree; }
// CHECK: { imported::hipFree(p); mine::cudaFree(p); }
