// RUN: env AMD_FLAGS=-DOTHER_BUILD check-rule %s %t
#include <algorithm>

float low(float a) {
#ifndef OTHER_BUILD
  using std::min;
#endif
  return min(a, 1.5f);
  // CHECK: return hipshift::min(a, 1.5f);
}

float high(float a) {
  using std::max;
  return max(a, 1.5f);
  // CHECK: return max(a, 1.5f);
}
