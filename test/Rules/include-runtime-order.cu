// On NVIDIA, HIP's header replaces assert with a macro that ignores precedence.
// RUN: check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/include-runtime-order.cu -o - | grep __assertfail
#include <cassert>
#include <cuda_runtime.h>
// CHECK:     #include <hip/hip_runtime.h>
// CHECK:     #include <cassert>
// CHECK-NOT: #include

__global__ void k(int i, int n) { assert(i < n); }
