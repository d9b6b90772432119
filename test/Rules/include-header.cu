// RUN: check-rule %s %t
// CHECK-NOT: #include
// CHECK: #include <hip/hip_runtime.h>
// CHECK-NEXT: {{^}}// for threadIdx
// CHECK-NEXT: #include "hipshift/half_compare.h"
// CHECK-NEXT: #  include "hip/hip_fp16.h" /* half */
// CHECK-NEXT: #include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h> // for threadIdx
#  include "cuda_fp16.h" /* half */
#include <cstdio>

#if __has_include(<cuda_bf16.h>)
#include <cuda_bf16.h>
#endif
// CHECK: #if __has_include(<hip/hip_bf16.h>)
// CHECK-NEXT: #include <hip/hip_bf16.h>

#ifdef _WIN32
#include <cuda_d3d11_interop.h>
// CHECK: #include <cuda_d3d11_interop.h>
// DIAG: :[[@LINE-2]]:10: warning: HIP has no counterpart of 'cuda_d3d11_interop.h'{{.*}}off by default
#include "my_cuda_runtime.h"
// CHECK: #include "my_cuda_runtime.h"
#endif

#if 0
#include <nvvm.h>
#endif

const char *text = "#include <cuda_runtime.h>";
// CHECK: "#include <cuda_runtime.h>"

#if __has_include(<nvml.h>)
#include <nvml.h>
// DIAG: :[[@LINE-1]]:10: warning: HIP has no counterpart of 'nvml.h'; use AMD SMI {{.*}} off by default
#endif
