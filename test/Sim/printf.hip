// RUN: sim-build gfx942 %t.64 %s && %t.64 | FileCheck %s --match-full-lines --strict-whitespace
// RUN: sim-build gfx1100 %t.32 %s && %t.32 | FileCheck %s --match-full-lines --strict-whitespace

#include "Inputs/expect.h"

__global__ void conversions(const char *text) {
  int count = printf("%d %u %5x|%-4c|%lld %hhd 100%%\n", -1, -1, 255, 'a', -1ll << 40, 257);
  printf("%d %.2f %e %lg [%*.*s] %s\n", count, 1.005f, 1e100, 0.5, 6, 3, "abcdef", text);
}

__global__ void order() {
  if (threadIdx.x % 50 == 1)
    printf("block %d thread %d\n", blockIdx.x, threadIdx.x);
}

int main() {
  char *text = managed<char>(200);
  std::memset(text, 'x', 130);
  conversions<<<1, 1>>>(text);
  // A GPU's output appears only once the host waits for it.
  std::puts("launched");
  OK(hipDeviceSynchronize());
  std::puts("synchronized");
  order<<<2, 128>>>();
}

//      CHECK:launched
// CHECK-NEXT:-1 4294967295    ff|a   |-1099511627776 1 100%
// CHECK-NEXT:47 1.00 1.000000e+100 0.5 [   abc] {{(x{130})}}
// CHECK-NEXT:synchronized
// CHECK-NEXT:block 0 thread 1
// CHECK-NEXT:block 0 thread 51
// CHECK-NEXT:block 0 thread 101
// CHECK-NEXT:block 1 thread 1
// CHECK-NEXT:block 1 thread 51
// CHECK-NEXT:block 1 thread 101
