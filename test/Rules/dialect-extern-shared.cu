// RUN: %nvcc -w -ptx %s -o - | FileCheck %s --check-prefix=PTX
// RUN: check-rule %s %t
// PTX: {{^[[:space:]]*}}.shared .align 4 .b8 tile[256];
#define OPEN open[]
#define DYNAMIC(type, declarator) extern __shared__ type declarator;
// CHECK: extern __shared__ type declarator;
extern __global__ void other(int *p) { __shared__ int own; *p = own; }
// CHECK: extern __global__ void other
extern int onHost;
// CHECK: extern int onHost;
extern __shared__ int total;
// CHECK: static __shared__ int total;
// DIAG: :[[@LINE-2]]:1: warning: nvcc takes {{.*}} keep one declaration

__global__ void k(float *out, int i) {
  extern __shared__ float tile[64], last;
  // CHECK: static __shared__ float tile[64], last;
  __shared__ extern float *pointer;
  // CHECK: __shared__ static float *pointer;
  extern __shared__ __align__(16) float rows[][4];
  // CHECK: extern __shared__ __align__(16) float rows[][4];
  extern __shared__ float OPEN;
  // CHECK: extern __shared__ float OPEN;
  DYNAMIC(float, more[])
  pointer = out, tile[i] = last = total = i;
  __syncthreads();
  *pointer = tile[1] + last + rows[i][0] + open[i] + more[i];
}
