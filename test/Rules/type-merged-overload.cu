// RUN: %nvcc -w -c %s -o /dev/null
// RUN: check-rule %s %t
// RUN: %hipnvcc -w -c %t/out/type-merged-overload.cu -o /dev/null
#include <cuda.h>
#include <cuda_runtime.h>

// CHECK: int code_driver(const hipError_t);
int code(const CUresult);
// CHECK: int code_driver(hipError_t status) { return -status; }
int code(CUresult status) { return -status; }
// CHECK: int code(hipError_t error) { return error; }
int code(cudaError_t error) { return error; }
CUresult start();
int callers(CUresult status, cudaError_t error) {
  // CHECK: return code_driver(status) + code(error) + code_driver(hipSuccess) + code_driver(start());
  return code(status) + code(error) + code(CUDA_SUCCESS) + code(start());
}

// CHECK: bool failed(hipError_t rc) { return rc != hipSuccess; }
// CHECK-NEXT: #if 0 // 'CUresult' and 'cudaError_t' are one type in HIP.
// CHECK-NEXT: bool failed(
// CHECK-NEXT: #endif
bool failed(cudaError_t rc) { return rc != cudaSuccess; }
bool failed(CUresult rc) { return rc != CUDA_SUCCESS; }
#define FAILED(call) failed(call)

template <class T> struct Api { T last; };
template <> struct Api<cudaError_t> { static const int level = 1; };
// CHECK: #if 0
// CHECK-NEXT: template <> struct Api<hipError_t> { static const int level = 0; };
// DIAG: :[[@LINE+1]]:{{.*}} warning: 'CUresult' and 'cudaError_t' are one type in HIP, so this definition is left out
template <> struct Api<CUresult> { static const int level = 0; };

struct Error {
  Error(cudaError_t) {}
  // DIAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} left out
  Error(CUresult) { throw 1; }
};

// CHECK: void release(void *p) { hipFree(p); }
// CHECK-NEXT: void release_driver(hipDeviceptr_t p)
void release(void *p) { cudaFree(p); }
void release(CUdeviceptr p) { cuMemFree(p); }

// These do not clash.
// CHECK-NOT: {{#if 0|_driver}}
namespace driver { int rank(CUresult) { return 0; } }
namespace runtime { int rank(cudaError_t) { return 1; } }
void wait(CUstream);
void wait(cudaStream_t) {}
void log(CUresult, int) {}
void log(cudaError_t) {}
#ifdef USE_DRIVER
void stop(CUresult) {}
#else
void stop(cudaError_t) {}
#endif
