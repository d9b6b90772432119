// RUN: check-rule %s %t
#include <cufft.h>
#include <map>
#include <vector>

bool isMade(cufftHandle plan) { return plan >= 0 && plan != 0; }
// CHECK: { return (long long)plan >= 0 && plan != 0; }

constexpr cufftHandle NoPlan = -1;
// CHECK: const hipfftHandle NoPlan = (hipfftHandle)-1;
int keep(std::map<int, cufftHandle> &bySize, std::map<cufftHandle, int> &sizes) {
  std::vector<cufftHandle> plans(3, -1);
  // CHECK: plans(3, (hipfftHandle)-1);
  plans.push_back(-1);
  // CHECK: plans.push_back((hipfftHandle)-1);
  bySize[8] = -1;
  // CHECK: bySize[8] = (hipfftHandle)-1;
  return sizes[plans[0]] + bySize.count(8);
  // CHECK: return sizes[plans[0]] + bySize.count(8);
}

void make(int *version) {
  cufftHandle plans[2] = {-1, 0};
  // CHECK: plans[2] = {(hipfftHandle)-1, 0};
  cufftPlan1d(&plans[0], 8, CUFFT_C2C, 1);
  cufftPlan1d(plans + 1, 8, CUFFT_C2C, 1);
  // DIAG: :[[@LINE+1]]:3: warning: {{.*}} [api-caveat]
  cufftGetVersion(version);
  int plan;
  // DIAG: :[[@LINE+1]]:15: error: 'cufftHandle' is an integer in CUDA and a pointer on AMD, which no 'int' can hold
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  // DIAG: :[[@LINE+1]]:10: error: {{.*}} which no 'int' can hold
  plan = plans[0];
  // DIAG: :[[@LINE+1]]:16: error: {{.*}} which no 'int' can hold
  cufftDestroy(plan);
}
