#include "arrays.h"
#include <curand.h>

int main() {
  curandGenerator_t generator;
  float *points = numbers<float>(24);
  OK(curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL32));
  OK(curandSetQuasiRandomGeneratorDimensions(generator, 4));
  OK(curandSetGeneratorOffset(generator, 3));
  for (int call = 0; call < 2; ++call) {
    OK(curandGenerateUniform(generator, points, 24));
    OK(cudaDeviceSynchronize());
    // Away from the ties of rounding.
    for (int i = 0; i < 24; ++i)
      points[i] *= 16;
    show("uniform", points, 24);
  }
  OK(curandGenerateNormal(generator, points, 8, 1, 2));
  show("normal", points, 8);
  OK(curandDestroyGenerator(generator));

  curandDirectionVectors32_t *directions;
  OK(curandGetDirectionVectors32(&directions, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
  printf("directions: %x %x %x\n", directions[1][5], directions[40][31], directions[3000][17]);
}
