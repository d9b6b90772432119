// RUN: check-rule %s %t
#ifdef __CUDACC__
// CHECK: #if defined(__CUDACC__) || defined(__HIPCC__)
#define BOTH __host__ __device__
#else
#define BOTH
#endif

#ifndef __NVCC__ // comment
// CHECK: #if !defined(__NVCC__) && !defined(__HIPCC__) // comment
#error "needs a GPU compiler"
#endif

#if !defined __CUDACC__ && 1
// CHECK: #if !(defined __CUDACC__ || defined(__HIPCC__)) && 1
#error "needs a GPU compiler"
#elif __CUDACC__
// CHECK: #elif (__CUDACC__ || defined(__HIPCC__))
BOTH int value() { return 1; }
#endif

#if defined(__CUDACC__)
// CHECK: #if defined(__CUDACC__){{$}}
#define VENDOR cudaSuccess
// CHECK: #define VENDOR cudaSuccess
#elif defined(__HIPCC__)
#define VENDOR hipSuccess
#endif

__global__ void k(int *p) { *p = value() + VENDOR; }

// CHECK:      #if defined(__CUDACC__) || defined(__HIPCC__)
// CHECK-NEXT: #if defined(__CUDACC__) || defined(__HIPCC__)
#ifdef __CUDACC__
#ifdef __CUDACC__
__global__ void nested() {}
#endif
#endif
