// RUN: check-rule %s %t
#include <cuda_runtime.h>

// CHECK-LABEL: void opaque(
__global__ void opaque(float *f, long *l) {
  float sum = f[threadIdx.x];
  // CHECK:      #ifdef __HIP_PLATFORM_AMD__
  // CHECK-NEXT: asm volatile("" : "+v"(sum) : "v"(l[threadIdx.x]) : "memory");
  // CHECK-NEXT: #else
  // CHECK-NEXT: asm volatile("" : "+f"(sum)
  asm volatile("" : "+f"(sum) : "l"(l[threadIdx.x]) : "memory");
  f[threadIdx.x] = sum;
}

// CHECK-LABEL: #define KEEP(x) HIPSHIFT_PTX(({
// CHECK-NEXT: asm volatile("" : "+v"((x)));
#define KEEP(x) asm volatile("" : "+f"(x))
__global__ void kept(float *f) { KEEP(f[threadIdx.x]); }

// CHECK-LABEL: void compiler_barrier(
// CHECK-NOT: __HIP_PLATFORM_AMD__
__device__ void compiler_barrier() { asm volatile("" ::: "memory"); }
void on_the_host(int x) { asm volatile("" : "+r"(x)); }
