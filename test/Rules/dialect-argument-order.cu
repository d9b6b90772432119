// RUN: check-rule %s %t
#include <cstdlib>
#include <random>

float frand() { return rand() / float(RAND_MAX); }
int operand(int i) { return i; }

void fill(float2 *points, std::mt19937 &rng) {
  std::normal_distribution<float> normal;
  points[0] = make_float2(frand(), 2 * (frand() - 1));
  // DIAG: :[[@LINE-1]]:15: warning: GCC evaluates these arguments {{.*}} [dialect-argument-order]
  points[1] = make_float2(normal(rng), normal(rng));
  // DIAG: :[[@LINE-1]]:15: warning: GCC evaluates these arguments
  points[2] = make_float2(frand(), 0);
  points[3] = {frand(), frand()};
  points[4] = make_float2(operand(0), operand(1));
}

__device__ unsigned lcg(unsigned &state) { return state = state * 1664525 + 1013904223; }
__global__ void k(uint2 *out, unsigned seed) { *out = make_uint2(lcg(seed), lcg(seed)); }
