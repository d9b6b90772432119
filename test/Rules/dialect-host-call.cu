// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
// RUN: cp %s %t/used.cu && echo '__global__ void k() { viaTable(1); }' >> %t/used.cu
// RUN: not hipshift check %t/used.cu | FileCheck %s --check-prefix=USED
#include <cstdlib>
#include <cstdio>

#define BOTH __host__ __device__
int lookUp(int key);
int twice(int x);
__device__ float twice(float x) { return 2 * x; }

BOTH int viaTable(int key) {
  return lookUp(key);
}
// CHECK:      BOTH int viaTable(int key) {
// CHECK-NEXT: {{^}}#ifdef __HIP_DEVICE_COMPILE__
// CHECK-NEXT: {{^}}  __builtin_trap();
// CHECK-NEXT: #else
// CHECK-NEXT: {{^}}  return lookUp(key);
// CHECK-NEXT: #endif
// CHECK-NEXT: }

struct Point {
  int x;
  BOTH void print() const;
  BOTH void shake() { x = rand(); }
  // CHECK: BOTH void shake() { x = rand(); }
};
BOTH void Point::print() const { puts("point"); }
// DIAG: :[[@LINE-1]]:34: warning: only nvcc accepts the host's 'puts' {{.*}} it now traps
// CHECK: __builtin_trap();

// CHECK-NOT: __builtin_trap
BOTH inline int unused() { return rand(); }
BOTH float overloaded(float x) { return twice(x); }
float fabs(Point p);
BOTH float size(float x) { return fabs(x); }
struct Pair { Pair() = default; int a, b; };
BOTH Pair empty() { return Pair(); }
BOTH int local() { int lookUp(3); return lookUp; }
BOTH int guarded() {
#ifndef __CUDA_ARCH__
  exit(1);
#endif
  return 0;
}

// USED: error: only nvcc accepts the host's 'lookUp' {{.*}} put it under
