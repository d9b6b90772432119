// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Overloads one function on the driver and runtime status types, which are distinct in CUDA.
#include <cuda.h>
#include <cuda_runtime.h>

static const char *describe(cudaError_t rc) { return cudaGetErrorString(rc); }
static const char *describe(CUresult rc) {
  const char *text = "unknown";
  return cuGetErrorString(rc, &text) == CUDA_SUCCESS ? text : "unknown";
}

const char *start_driver() { return describe(cuInit(0)); }
const char *start_runtime() { return describe(cudaSetDevice(0)); }

// CHECK: static const char *describe(hipError_t rc) { return hipGetErrorString(rc); }
// CHECK: static const char *describe_driver(hipError_t rc) {
// CHECK: return describe_driver(hipInit(0));
// CHECK: return describe(hipSetDevice(0));
