#include <curand.h>

extern "C" {
#include "calls.h"
}

curandStatus_t call_from_cxx(curandGenerator_t generator, char letter, void* values, size_t n) {
  return call(generator, letter, values, n);
}

curandGenerator_t create(curandRngType_t type, bool for_host) {
  curandGenerator_t generator = nullptr;
  (for_host ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type);
  return generator;
}
