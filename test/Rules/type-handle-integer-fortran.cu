// RUN: check-rule %s %t
#include <cufft.h>

// DIAG: :[[@LINE+1]]:56: error: {{.*}} which no 'int' can hold
extern "C" void plan_(int *plan, int *n) { cufftPlan1d(plan, *n, CUFFT_Z2Z, 1); }
// CHECK: hipfftPlan1d(plan,
