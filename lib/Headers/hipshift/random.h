// hipshift: off
// cuRAND's host API, for C and C++. XORWOW and Philox give cuRAND's numbers.
// Other generators are hipRAND's, whose library is loaded when one is created.

#ifndef HIPSHIFT_RANDOM_H
#define HIPSHIFT_RANDOM_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) ||                       \
    defined(__HIP_PLATFORM_NVIDIA__)

#if defined(__cplusplus)
extern "C++" { // A C header may include this one within `extern "C"`.
#include <hiprand/hiprand.h>
#else
// hipRAND's header names this C++ class.
#define __half struct hipshift_rand_half
#include <hiprand/hiprand.h>
#undef __half
#endif

#if defined(__HIP_PLATFORM_NVIDIA__)

#define hipshift_randGenerator_st curandGenerator_st
typedef curandGenerator_t hipshift_randGenerator_t;

static inline curandRngType_t hipshift_rand_type(hiprandRngType_t type) {
  switch (type) {
  case HIPRAND_RNG_PSEUDO_DEFAULT:
    return CURAND_RNG_PSEUDO_DEFAULT;
  case HIPRAND_RNG_PSEUDO_XORWOW:
    return CURAND_RNG_PSEUDO_XORWOW;
  case HIPRAND_RNG_PSEUDO_MRG32K3A:
    return CURAND_RNG_PSEUDO_MRG32K3A;
  case HIPRAND_RNG_PSEUDO_MTGP32:
    return CURAND_RNG_PSEUDO_MTGP32;
  case HIPRAND_RNG_PSEUDO_MT19937:
    return CURAND_RNG_PSEUDO_MT19937;
  case HIPRAND_RNG_PSEUDO_PHILOX4_32_10:
    return CURAND_RNG_PSEUDO_PHILOX4_32_10;
  default: // Both vendors list the quasirandom generators in one order.
    return (curandRngType_t)((int)type - (int)HIPRAND_RNG_QUASI_DEFAULT +
                             (int)CURAND_RNG_QUASI_DEFAULT);
  }
}

#define HIPSHIFT_RAND_CREATE(name, generator, type, is_for_host)               \
  (hiprandStatus_t) curand##name(generator, hipshift_rand_type(type))
#define HIPSHIFT_RAND_CALL(own, name, ...)                                     \
  (hiprandStatus_t) curand##name(__VA_ARGS__)
#define HIPSHIFT_RAND_HANDLE(g) (g)
#define HIPSHIFT_RAND_ORDERING(order) (curandOrdering_t)(order)

#else

#include "random_sequence.h"

#if defined(_WIN32)
#define HIPSHIFT_RAND_FIND(name) (&name)
#else
#include <dlfcn.h>
#if defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
// HIP's runtime brings these along, so that no build needs -ldl.
#pragma weak dlopen
#pragma weak dlsym
#endif

// A hipRAND that the program has linked comes first.
static inline void *hipshift_rand_find(const char *name) {
  void *const linked = dlsym(dlopen("", RTLD_LAZY), name);
  if (linked)
    return linked;
  void *const library = dlopen("libhiprand.so.1", RTLD_LAZY);
  return library ? dlsym(library, name) : library;
}

#define HIPSHIFT_RAND_FIND(name) ((__typeof__(&name))hipshift_rand_find(#name))
#endif

typedef struct hipshift_randGenerator_st {
  hiprandGenerator_t other; // Null for XORWOW and Philox.
  hipshift_rand_sequence own;
  int ordering; // 0 is the default one.
} *hipshift_randGenerator_t;

static inline hiprandStatus_t
hipshift_rand_release(hipshift_randGenerator_t g) {
  hipError_t error = hipSuccess;
  if (g->own.device_lanes)
    error = hipFree(g->own.device_lanes);
  free(g->own.host_lanes);
  free(g);
  return error == hipSuccess ? HIPRAND_STATUS_SUCCESS
                             : HIPRAND_STATUS_PREEXISTING_FAILURE;
}

static inline hiprandStatus_t
hipshift_rand_create_other(hiprandGenerator_t *other, hiprandRngType_t type,
                           int is_for_host) {
  hiprandStatus_t (*const create)(hiprandGenerator_t *, hiprandRngType_t) =
      is_for_host ? HIPSHIFT_RAND_FIND(hiprandCreateGeneratorHost)
                  : HIPSHIFT_RAND_FIND(hiprandCreateGenerator);
  if (type < HIPRAND_RNG_PSEUDO_DEFAULT ||
      type > HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64)
    return HIPRAND_STATUS_TYPE_ERROR;
  return create ? create(other, type) : HIPRAND_STATUS_INITIALIZATION_FAILED;
}

static inline hiprandStatus_t
hipshift_rand_create(hipshift_randGenerator_t *generator, hiprandRngType_t type,
                     int is_for_host) {
  hipshift_randGenerator_t g = (hipshift_randGenerator_t)calloc(1, sizeof *g);
  hiprandStatus_t status = HIPRAND_STATUS_ALLOCATION_FAILED;
  if (!g)
    return status;
  g->own.is_for_host = is_for_host;
  g->own.is_philox = type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10;
  if (g->own.is_philox || type == HIPRAND_RNG_PSEUDO_XORWOW ||
      type == HIPRAND_RNG_PSEUDO_DEFAULT) {
    g->own.host_lanes = (hipshift_rand_lane *)malloc(
        hipshift_rand_lane_count(&g->own) * sizeof(hipshift_rand_lane));
    if (g->own.host_lanes)
      status = HIPRAND_STATUS_SUCCESS;
  } else {
    status = hipshift_rand_create_other(&g->other, type, is_for_host);
  }
  if (status == HIPRAND_STATUS_SUCCESS)
    *generator = g;
  else
    free(g);
  return status;
}

static inline hiprandStatus_t hipshift_rand_status(hipError_t error) {
  return error == hipSuccess            ? HIPRAND_STATUS_SUCCESS
         : error == hipErrorOutOfMemory ? HIPRAND_STATUS_ALLOCATION_FAILED
                                        : HIPRAND_STATUS_LAUNCH_FAILURE;
}

static inline hiprandStatus_t hipshift_rand_set_seed(hipshift_rand_sequence *s,
                                                     unsigned long long seed) {
  s->is_seeded &= seed == s->seed;
  s->seed = seed;
  return HIPRAND_STATUS_SUCCESS;
}

static inline hiprandStatus_t
hipshift_rand_set_offset(hipshift_rand_sequence *s, unsigned long long offset) {
  s->is_seeded = 0;
  s->offset = s->next_offset = offset;
  return HIPRAND_STATUS_SUCCESS;
}

static inline hiprandStatus_t hipshift_rand_reseed(hipshift_rand_sequence *s) {
  s->is_seeded = 0;
  return hipshift_rand_status(hipshift_rand_prepare(s));
}

#if HIPRAND_VERSION >= 201100 // ROCm 6.2
// Every pseudorandom ordering gives the numbers of the default one.
static inline hiprandStatus_t
hipshift_rand_set_ordering(hipshift_randGenerator_t g,
                           hiprandOrdering_t order) {
  const int ordering = order - HIPRAND_ORDERING_PSEUDO_DEFAULT;
  if (order == HIPRAND_ORDERING_QUASI_DEFAULT)
    return HIPRAND_STATUS_OUT_OF_RANGE;
  g->own.is_seeded &= ordering == g->ordering;
  g->ordering = ordering;
  return HIPRAND_STATUS_SUCCESS;
}
#endif

static inline hiprandStatus_t hipshift_rand_generate(hipshift_rand_sequence *s,
                                                     int kind, void *values,
                                                     size_t count, double mean,
                                                     double deviation) {
  const hipshift_rand_request request = {kind, values, count, mean, deviation};
  if (kind & HIPSHIFT_RAND_NORMAL && count % 2 && !s->is_philox)
    return HIPRAND_STATUS_LENGTH_NOT_MULTIPLE;
  if (kind == HIPSHIFT_RAND_POISSON && !(mean > 0 && mean <= 400000))
    return HIPRAND_STATUS_OUT_OF_RANGE;
  return hipshift_rand_status(hipshift_rand_fill(s, request));
}

#define HIPSHIFT_RAND_CREATE(name, generator, type, is_for_host)               \
  hipshift_rand_create(generator, type, is_for_host)
// The status of `own` if the generator `g` is ours, else of hipRAND's `name`.
#define HIPSHIFT_RAND_CALL(own, name, ...)                                     \
  (!g         ? HIPRAND_STATUS_NOT_INITIALIZED                                 \
   : g->other ? HIPSHIFT_RAND_FIND(hiprand##name)(__VA_ARGS__)                 \
              : (own))
#define HIPSHIFT_RAND_HANDLE(g) (g)->other
#define HIPSHIFT_RAND_ORDERING(order) (order)

#endif

#define HIPSHIFT_RAND_GENERATE(kind, mean, deviation, name, ...)               \
  HIPSHIFT_RAND_CALL(                                                          \
      hipshift_rand_generate(&g->own, kind, values, count, mean, deviation),   \
      name, HIPSHIFT_RAND_HANDLE(g), __VA_ARGS__)

static inline hiprandStatus_t
hipshift_randCreateGenerator(hipshift_randGenerator_t *generator,
                             hiprandRngType_t type) {
  return HIPSHIFT_RAND_CREATE(CreateGenerator, generator, type, 0);
}

static inline hiprandStatus_t
hipshift_randCreateGeneratorHost(hipshift_randGenerator_t *generator,
                                 hiprandRngType_t type) {
  return HIPSHIFT_RAND_CREATE(CreateGeneratorHost, generator, type, 1);
}

static inline hiprandStatus_t
hipshift_randDestroyGenerator(hipshift_randGenerator_t g) {
  const hiprandStatus_t status = HIPSHIFT_RAND_CALL(
      HIPRAND_STATUS_SUCCESS, DestroyGenerator, HIPSHIFT_RAND_HANDLE(g));
#if !defined(__HIP_PLATFORM_NVIDIA__)
  if (status == HIPRAND_STATUS_SUCCESS)
    return hipshift_rand_release(g);
#endif
  return status;
}

static inline hiprandStatus_t hipshift_randSetStream(hipshift_randGenerator_t g,
                                                     hipStream_t stream) {
  return HIPSHIFT_RAND_CALL((g->own.stream = stream, HIPRAND_STATUS_SUCCESS),
                            SetStream, HIPSHIFT_RAND_HANDLE(g), stream);
}

static inline hiprandStatus_t
hipshift_randSetPseudoRandomGeneratorSeed(hipshift_randGenerator_t g,
                                          unsigned long long seed) {
  return HIPSHIFT_RAND_CALL(hipshift_rand_set_seed(&g->own, seed),
                            SetPseudoRandomGeneratorSeed,
                            HIPSHIFT_RAND_HANDLE(g), seed);
}

static inline hiprandStatus_t
hipshift_randSetGeneratorOffset(hipshift_randGenerator_t g,
                                unsigned long long offset) {
  return HIPSHIFT_RAND_CALL(hipshift_rand_set_offset(&g->own, offset),
                            SetGeneratorOffset, HIPSHIFT_RAND_HANDLE(g),
                            offset);
}

#if HIPRAND_VERSION >= 201100 // ROCm 6.2
static inline hiprandStatus_t
hipshift_randSetGeneratorOrdering(hipshift_randGenerator_t g,
                                  hiprandOrdering_t order) {
  return HIPSHIFT_RAND_CALL(hipshift_rand_set_ordering(g, order),
                            SetGeneratorOrdering, HIPSHIFT_RAND_HANDLE(g),
                            HIPSHIFT_RAND_ORDERING(order));
}
#endif

static inline hiprandStatus_t
hipshift_randSetQuasiRandomGeneratorDimensions(hipshift_randGenerator_t g,
                                               unsigned dimensions) {
  return HIPSHIFT_RAND_CALL(HIPRAND_STATUS_TYPE_ERROR,
                            SetQuasiRandomGeneratorDimensions,
                            HIPSHIFT_RAND_HANDLE(g), dimensions);
}

static inline hiprandStatus_t
hipshift_randGenerateSeeds(hipshift_randGenerator_t g) {
  return HIPSHIFT_RAND_CALL(hipshift_rand_reseed(&g->own), GenerateSeeds,
                            HIPSHIFT_RAND_HANDLE(g));
}

static inline hiprandStatus_t hipshift_randGenerate(hipshift_randGenerator_t g,
                                                    unsigned *values,
                                                    size_t count) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_BITS, 0, 0, Generate, values,
                                count);
}

static inline hiprandStatus_t
hipshift_randGenerateLongLong(hipshift_randGenerator_t g,
                              unsigned long long *values, size_t count) {
  return HIPSHIFT_RAND_CALL(HIPRAND_STATUS_TYPE_ERROR, GenerateLongLong,
                            HIPSHIFT_RAND_HANDLE(g), values, count);
}

static inline hiprandStatus_t
hipshift_randGenerateUniform(hipshift_randGenerator_t g, float *values,
                             size_t count) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_UNIFORM, 0, 0, GenerateUniform,
                                values, count);
}

static inline hiprandStatus_t
hipshift_randGenerateUniformDouble(hipshift_randGenerator_t g, double *values,
                                   size_t count) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_UNIFORM | HIPSHIFT_RAND_DOUBLE, 0,
                                0, GenerateUniformDouble, values, count);
}

static inline hiprandStatus_t
hipshift_randGenerateNormal(hipshift_randGenerator_t g, float *values,
                            size_t count, float mean, float deviation) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_NORMAL, mean, deviation,
                                GenerateNormal, values, count, mean, deviation);
}

static inline hiprandStatus_t
hipshift_randGenerateNormalDouble(hipshift_randGenerator_t g, double *values,
                                  size_t count, double mean, double deviation) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_NORMAL | HIPSHIFT_RAND_DOUBLE,
                                mean, deviation, GenerateNormalDouble, values,
                                count, mean, deviation);
}

static inline hiprandStatus_t
hipshift_randGenerateLogNormal(hipshift_randGenerator_t g, float *values,
                               size_t count, float mean, float deviation) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_LOG_NORMAL, mean, deviation,
                                GenerateLogNormal, values, count, mean,
                                deviation);
}

static inline hiprandStatus_t
hipshift_randGenerateLogNormalDouble(hipshift_randGenerator_t g, double *values,
                                     size_t count, double mean,
                                     double deviation) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_LOG_NORMAL | HIPSHIFT_RAND_DOUBLE,
                                mean, deviation, GenerateLogNormalDouble,
                                values, count, mean, deviation);
}

static inline hiprandStatus_t
hipshift_randGeneratePoisson(hipshift_randGenerator_t g, unsigned *values,
                             size_t count, double mean) {
  return HIPSHIFT_RAND_GENERATE(HIPSHIFT_RAND_POISSON, mean, 0, GeneratePoisson,
                                values, count, mean);
}

#if defined(__cplusplus)
}
#endif

#endif
#endif // HIPSHIFT_RANDOM_H
