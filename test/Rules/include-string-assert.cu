// RUN: check-rule %s %t
// RUN: %amd7cc --offload-arch=gfx942 -fsyntax-only %t/out/include-string-assert.cu
// CHECK: #include <assert.h>
// CHECK-NOT: string.h

__global__ void kernel(int n) { assert(threadIdx.x < n); }
