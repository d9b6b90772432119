#include <hip/hip_runtime.h>

__global__ void vote(unsigned *out) {
  unsigned votes = __ballot(1);
  *out = votes;
}
