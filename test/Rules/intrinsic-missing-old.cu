// RUN: check-rule %s %t

__device__ int mul24(int a, int b) { return a * b; }

__global__ void old_names(float *p) {
  p[0] = int_as_float(float_as_int(p[1]) + mul24(2, 3));
  // CHECK: p[0] = __int_as_float(__float_as_int(p[1]) + mul24(2, 3));
  syncthreads();
  // CHECK: __syncthreads();
}
