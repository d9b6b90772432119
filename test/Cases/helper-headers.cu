// Includes the small toolkit headers for launch parameters and math constants with quotes.
// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// CHECK: #include "hip/hip_runtime.h"
// CHECK-NEXT: #include "hip/hip_math_constants.h"
// CHECK: HIP_INF_F : degrees * (HIP_PI_F / 180.f);

#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include "math_constants.h"

__global__ void to_radians(float *v) {
  float degrees = v[threadIdx.x];
  v[threadIdx.x] = degrees < 0 ? CUDART_INF_F : degrees * (CUDART_PI_F / 180.f);
}

void run(float *v) { to_radians<<<1, 32>>>(v); }
