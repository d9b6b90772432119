// RUN: check-rule %s %t
#include <cuda_runtime.h>

constexpr int2 wider(int2 v) {
  // DIAG: :[[@LINE+1]]:5: error: a component of HIP's vector types is no constant expression
  v.x = 2;
  return v;
}
constexpr int2 tile = wider({1, 1});
