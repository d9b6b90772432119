#include "calls.h"

curandStatus_t call_from_c(curandGenerator_t generator, char letter, void* values, size_t n) {
  return call(generator, letter, values, n);
}
