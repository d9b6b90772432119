// RUN: check-rule %s %t
// RUN: sed 's/= table;/= in;/' %s > %t/unshared.cu
// RUN: hipshift translate %t/unshared.cu -o %t/unshared 2>&1 | FileCheck %s --check-prefix=QUIET
// QUIET: Nothing needs a person
#include <cassert>

__constant__ float table[16];

__global__ void probe(const float *in, float *out) {
  const float *p = table;
  // DIAG: :[[@LINE+1]]:12: warning: on AMD '__isGlobal' is true of '__constant__' data too
  out[0] = __isGlobal(p) + table[1];
  assert(__isGlobal(in));
}
void fill(const float *from) { cudaMemcpyToSymbol(table, from, sizeof(table)); }
