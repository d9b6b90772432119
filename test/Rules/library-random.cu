// XORWOW and Philox become support headers' own. Other generators stay hipRAND's, with a warning.
// RUN: check-rule %s %t
// RUN: %amdcc --offload-arch=gfx942 --cuda-device-only -fsyntax-only -Wall -Werror -isystem %{sdk}/rocm7-headers/include \
// RUN:   %t/out/library-random.cu
// RUN: %hipnvcc -isystem %{sdk}/rocm/include -ptx %t/out/library-random.cu -o %t/nvidia.ptx
// RUN: xorwow-polynomials %t/out/hipshift/random_engines.h

// CHECK:      #include "hipshift/random_kernel.h"
// CHECK:      #include "hipshift/random.h"
// CHECK-NEXT: #include <hiprand/hiprand_kernel.h>
#include <curand.h>
#include <curand_kernel.h>

// CHECK: return hipshift_rand(s) + hipshift_rand_uniform(s)
template <class State> __device__ double draw(State *s, curandDiscreteDistribution_t table) {
  return curand(s) + curand_uniform(s) + curand_uniform_double(s) + curand_normal(s) + curand_normal_double(s) +
         curand_log_normal(s, 0, 1) + curand_log_normal_double(s, 0, 1) + curand_poisson(s, 3) +
         curand_discrete(s, table);
}

template <class State> __device__ double start_and_draw(curandDiscreteDistribution_t table) {
  State s;
  curand_init(1, threadIdx.x, 0, &s);
  skipahead(4ULL, &s);
  skipahead_sequence(1, &s);
  return draw(&s, table) + curand_normal2(&s).x + curand_log_normal2_double(&s, 0, 1).y;
}

// CHECK: #define DRAW(kind) hipshift_rand_##kind(&shared)
#define DRAW(kind) curand_##kind(&shared)

__global__ void mix(double *out, curandDiscreteDistribution_t table, curandDirectionVectors32_t *vectors) {
  // CHECK: __shared__ struct hipshift_randStateXORWOW shared;
  __shared__ struct curandStateXORWOW shared;
  curand_init(1, 2, 3, &shared);
  out[0] = DRAW(uniform) + shared.d + curand_box_muller(&shared).x;
  out[1] = start_and_draw<curandState>(table) + start_and_draw<curandStatePhilox4_32_10_t>(table);

  // CHECK: start_and_draw<hiprandStateMRG32k3a>
  // DIAG: :[[#@LINE+1]]:27: warning: 'hiprandStateMRG32k3a' differs from 'curandStateMRG32k3a': hipRAND does not promise
  out[2] = start_and_draw<curandStateMRG32k3a>(table);
  curandStateSobol32 sobol;
  curand_init(vectors[0], 0, &sobol);
  curandStateScrambledSobol32 scrambled;
  curand_init(vectors[0], 7, 0, &scrambled);
  out[3] = draw(&sobol, table) + draw(&scrambled, table);
}

#define TYPE(name) CURAND_RNG_PSEUDO_##name

void generate(curandGenerator_t g, unsigned *values) {
  // CHECK: hipshift_randCreateGenerator(&g, HIPRAND_RNG_PSEUDO_DEFAULT);
  curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGenerator(&g, TYPE(XORWOW));
  // DIAG: :[[#@LINE+1]]:29: warning: this macro makes 'CURAND_RNG_PSEUDO_MTGP32', whose counterpart differs
  curandCreateGenerator(&g, TYPE(MTGP32));
  curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_LEGACY);
  // DIAG: :[[#@LINE+1]]:33: warning: {{.*}} only the default, best and legacy orderings
  curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_SEEDED);
  // DIAG: :[[#@LINE+1]]:3: warning: {{.*}} the values have the same distribution, but are not cuRAND's
  curandGeneratePoisson(g, values, 8, 2.5);
}
