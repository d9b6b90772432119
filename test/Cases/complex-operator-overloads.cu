// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Gives cuFloatComplex multiplication operators that compute the complex product, not the component-wise one.
#include <cuComplex.h>
#include <cuda_runtime.h>

__host__ __device__ inline cuFloatComplex operator*(const cuFloatComplex &l, const cuFloatComplex &r) { return cuCmulf(l, r); }
__host__ __device__ inline cuFloatComplex &operator*=(cuFloatComplex &l, const cuFloatComplex &r) { return l = cuCmulf(l, r); }

__global__ void rotate(cuFloatComplex *wave, cuFloatComplex phase) {
  cuFloatComplex doubled = phase * phase;
  wave[threadIdx.x] *= doubled;
}

// CHECK: hipFloatComplex multiply(const hipFloatComplex &l, const hipFloatComplex &r) { return hipCmulf(l, r); }
// CHECK: hipFloatComplex &multiply_assign(hipFloatComplex &l, const hipFloatComplex &r)
// CHECK: hipFloatComplex doubled = multiply(phase, phase);
// CHECK: multiply_assign(wave[threadIdx.x], doubled);
