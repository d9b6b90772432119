// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/dialect-one-side-overload.cu && %t/main
#include <cuda_fp16.h>

template <class T> __device__ T grown(T x) { return exp(x); }
__device__ float widened(float2 x) { return x.x; }
__device__ int declared(int x);

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
// CHECK: #if defined(HIPSHIFT_READS_KERNELS) && HIPSHIFT_READS_KERNELS >= 600
template <> __device__ half grown(half x) { return hexp(x); }
#endif

#if __CUDA_ARCH__ >= 530
// CHECK: #if HIPSHIFT_READS_KERNELS >= 530
__device__ float widened(half x) { return __half2float(x); }
#endif

#if __CUDA_ARCH__ >= 700
// CHECK: #if HIPSHIFT_CUDA_ARCH >= 700
__device__ int declared(int x) { return x; }
#endif

template <class T> __global__ void k(float *p) { *p = widened(grown(T(*p))) + declared(1); }

int main() {
  float *p;
  cudaMallocManaged(&p, sizeof *p);
  *p = 0;
  k<half><<<1, 1>>>(p);
  cudaDeviceSynchronize();
  return *p != 2;
}
