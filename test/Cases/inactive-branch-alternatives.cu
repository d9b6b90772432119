// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Defines the same names in both arms of a conditional, each arm using the runtime API.
#include <cuda_runtime.h>

#ifdef USE_MANAGED_POOL
typedef double sample_t;
static cudaError_t grab(sample_t **p, size_t n) { return cudaMallocManaged(p, n * sizeof(sample_t)); }
#else
typedef float sample_t;
static cudaError_t grab(sample_t **p, size_t n) { return cudaMalloc(p, n * sizeof(sample_t)); }
#endif

sample_t *make_samples(size_t n) {
  sample_t *p = nullptr;
  return grab(&p, n) == cudaSuccess ? p : nullptr;
}

// CHECK: return hipMallocManaged(p
// CHECK: return hipMalloc(p
// RUN: %amdcc --offload-arch=gfx942 -c -DUSE_MANAGED_POOL %t/out/inactive-branch-alternatives.cu -o /dev/null
