// RUN: check-rule %s %t
#include <curand_kernel.h>

// DIAG: :[[@LINE+1]]:17: warning: {{.*}} [api-caveat]
struct Walker { curandStateSobol64_t state; };
__global__ void k(unsigned *directions) {
  __shared__ curandStateSobol32 quasi[32];
  // CHECK: __shared__ hipshift::uninitialized<hiprandStateSobol32[32]> quasi_storage;
  __shared__ Walker walker;
  // CHECK: __shared__ hipshift::uninitialized<Walker> walker_storage;
  __shared__ curandState plain[32];
  // CHECK: __shared__ hipshift_randState plain[32];
  curand_init(directions, 0, quasi);
  curand_init(1, 0, 0, plain);
}
__device__ curandStateSobol32 *allocated;

__device__ Walker walkers[4];
// CHECK: __device__ hipshift::uninitialized<Walker[4]> walkers;
__device__ unsigned long long next() { return curand(&walkers[0].state); }
// CHECK: (&walkers.get()[0].state); }
void load(const Walker *from) { cudaMemcpyToSymbol(walkers, from, sizeof walkers); }
// CHECK: walkers{{\)?}}, from, sizeof walkers); }

#ifdef HIDDEN
// DIAG: :[[@LINE+1]]:19: warning: hipRAND's state of this generator has a constructor
__device__ Walker others[4];
#define OWN others[threadIdx.x]
#endif
