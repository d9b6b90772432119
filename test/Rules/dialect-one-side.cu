// RUN: %nvcc -w -c %s -o /dev/null
// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/dialect-one-side.cu && %t/main
#include <cstdio>

#ifdef __CUDA_ARCH__
__device__ int side() { return __popc(1); }
#else
int side() { return rand() * 0 + 2; }
#endif
// CHECK:      #ifdef HIPSHIFT_CUDA_ARCH
// CHECK-NEXT: __host__ __device__ int side() { return {{.*}}popc
// CHECK:      __host__ __device__ int side() { return rand() * 0 + 2; }

#ifdef __CUDA_ARCH__
#define CALLABLE __device__
#else
#define CALLABLE
#endif
// CHECK:      #ifdef HIPSHIFT_READS_KERNELS
// CHECK-NEXT: #define CALLABLE __host__ __device__
CALLABLE int twice(int x) { return 2 * x; }

#if defined(__CUDA_ARCH__)
__device__
#endif
int thrice(int x) { return 3 * x; }
// CHECK:      #if defined(HIPSHIFT_READS_KERNELS)
// CHECK-NEXT: __host__ __device__

#ifdef __CUDA_ARCH__
#define INLINE __device__ inline
#define OFFSET 0
#else
#define INLINE inline
#define OFFSET 1
#endif
// CHECK:      #ifdef HIPSHIFT_CUDA_ARCH
// CHECK-NEXT: #define INLINE __host__ __device__ inline
// CHECK:      #define INLINE HIPSHIFT_HOST_DEVICE inline
INLINE int offset() { return OFFSET; }

#if __CUDA_ARCH__ >= 500
__device__ int recent(int x) { return x + 10; }
#endif
// CHECK: #if HIPSHIFT_READS_KERNELS >= 500

int slowly(int x) { return x; }
__device__ int quickly(int x) {
#ifdef __CUDA_ARCH__
  // CHECK: #ifdef HIPSHIFT_READS_KERNELS
  return x + 100;
#else
  return slowly(x);
#endif
}

#if __CUDA_ARCH__ >= 800
__device__ int generation() { return 0; }
#else
__device__ int generation() { return 1000; }
#endif
// CHECK:      #if HIPSHIFT_CUDA_ARCH >= 800
// CHECK-NEXT: {{^}}__device__ int generation()

template <class T> __global__ void k(T *p) { *p = recent(*p) + quickly(twice(thrice(side()))) + generation() + offset(); }

#ifdef WITH_MACROS
#ifdef __CUDA_ARCH__
#define COUNT(x) __popc(x)
#define FAIL() __builtin_trap()
#else
#define COUNT(x) __builtin_popcount(x)
#define FAIL() exit(1)
#endif
// DIAG: :[[@LINE+1]]:28: warning: Clang checks this in its device pass too, where it calls '__popc'; make 'COUNT' an inline
int onHost(int x) { return COUNT(x) ? x : (FAIL(), 0); }
// DIAG: :[[@LINE+1]]:57: warning: Clang checks this in its host pass too, where it calls 'exit'
__device__ int onDevice(int x) { return COUNT(x) ? x : (FAIL(), 0); }
inline __host__ __device__ int onBoth(int x) { return COUNT(x) ? x : (FAIL(), 0); }
#endif

int main() {
  int *p;
  cudaMallocManaged(&p, sizeof *p);
  *p = 0;
  k<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  return *p != 116 || twice(thrice(side())) != 12 || offset() != 1;
}
