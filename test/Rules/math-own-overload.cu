// The program runs, to show that its own functions are the ones that are called.
// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/math-own-overload.cu && %t/main
#include <cuda_bf16.h>
#include <cuda_fp16.h>
// CHECK: #include "hipshift/own_math.h"

typedef __half real;
__device__ float fma(__nv_bfloat16 a, __nv_bfloat16 b, float sum) { return float(a) * float(b) - sum; }
// CHECK: {{^}}HIPSHIFT_OWN_MATH __device__ float fma(
namespace math {
__device__ real pow(real a, int) { return a; }
// CHECK: {{^}}__device__ real pow(
} // namespace math

struct Scaled {
  float tenths;
  friend __device__ float fabs(Scaled s) { return s.tenths / 10; }
  // CHECK: HIPSHIFT_OWN_MATH friend __device__ float fabs(
};
float sqrt(Scaled s);
// CHECK: {{^}}HIPSHIFT_OWN_MATH __device__ float sqrt(Scaled s);
__device__ float sqrt(Scaled s) { return s.tenths + 1; }
// CHECK: {{^}}HIPSHIFT_OWN_MATH __device__ float sqrt(Scaled s) {
__device__ float mad(float a, float b, float c) { return a * (b + c); }
// CHECK: {{^}}HIPSHIFT_OWN_MATH __device__ float mad(

__device__ float2 floor(float2 v) { return v; }
// CHECK: {{^}}__device__ float2 floor(
__device__ float exp(const Scaled &s) { return s.tenths; }
// CHECK: {{^}}__device__ float exp(
float log(Scaled s) { return s.tenths; }
// CHECK: {{^}}float log(

struct Fixed { __device__ operator float() const; __device__ operator int() const; };
struct Plain { __device__ operator float() const; __device__ explicit operator int() const; };
// DIAG: :[[@LINE+1]]:23: warning: HIP's template 'fmod' fails on a class with several conversions
__device__ Fixed fmod(Fixed a, Fixed);
__device__ Plain fmod(Plain a, Plain);

__global__ void k(float *v) {
  using namespace math;
  const float x = v[0];
  v[0] = fma(__float2bfloat16(x), __float2bfloat16(x), x);
  v[1] = pow(real(x), 2);
  v[2] = sqrt(Scaled{x}) + fabs(Scaled{10 * x}) + exp(Scaled{x});
  v[3] = mad(x, x, x);
}

int main() {
  float *v;
  cudaMallocManaged(&v, 4 * sizeof *v);
  v[0] = 4;
  k<<<1, 1>>>(v);
  cudaDeviceSynchronize();
  return v[0] != 12 || v[1] != 4 || v[2] != 13 || v[3] != 32;
}
