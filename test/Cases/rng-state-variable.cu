// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Generator states in __device__ variables. cuRAND's states are plain structs; hipRAND's have constructors.
#include <curand_kernel.h>

constexpr int kWalkers = 64;

__device__ curandState walker_states[kWalkers];
__device__ curandStatePhilox4_32_10_t noise_state;

__global__ void seed(unsigned long long value) {
  curand_init(value, threadIdx.x, 0, &walker_states[threadIdx.x]);
  if (threadIdx.x == 0) curand_init(value, 0, 0, &noise_state);
}

__global__ void walk(float *positions) {
  curandState state = walker_states[threadIdx.x];
  positions[threadIdx.x] += curand_uniform(&state) - 0.5f;
  walker_states[threadIdx.x] = state;
  if (threadIdx.x == 0) positions[0] += curand_normal(&noise_state);
}

// CHECK: __device__ hipshift_randState walker_states[kWalkers];
