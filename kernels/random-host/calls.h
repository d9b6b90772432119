/* One call of cuRAND's host API, chosen by a letter. Each language has a copy. */
#include <curand.h>

curandStatus_t call_from_c(curandGenerator_t generator, char letter, void* values, size_t n);

static inline curandStatus_t call(curandGenerator_t generator, char letter, void* values, size_t n) {
  switch (letter) {
  case 'i': return curandGenerate(generator, (unsigned*)values, n);
  case 'q': return curandGenerateLongLong(generator, (unsigned long long*)values, n);
  case 'u': return curandGenerateUniform(generator, (float*)values, n);
  case 'U': return curandGenerateUniformDouble(generator, (double*)values, n);
  case 'n': return curandGenerateNormal(generator, (float*)values, n, 1.5f, 0.5f);
  case 'N': return curandGenerateNormalDouble(generator, (double*)values, n, 1.5, 0.5);
  case 'l': return curandGenerateLogNormal(generator, (float*)values, n, -0.5f, 0.25f);
  case 'L': return curandGenerateLogNormalDouble(generator, (double*)values, n, -0.5, 0.25);
  case 's': return curandSetPseudoRandomGeneratorSeed(generator, n);
  case 'o': return curandSetGeneratorOffset(generator, n);
  case 'd': return curandSetQuasiRandomGeneratorDimensions(generator, (unsigned)n);
  case 'r': return curandSetGeneratorOrdering(generator, n ? CURAND_ORDERING_PSEUDO_BEST : CURAND_ORDERING_PSEUDO_DEFAULT);
  default: return curandGenerateSeeds(generator);
  }
}
