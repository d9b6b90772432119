// RUN: %nvcc -w -c %s -o /dev/null
// RUN: check-rule %s %t
#define ONLY __restrict__
// CHECK: #define ONLY __restrict__
#define INPUT(name) const size_t __restrict__ *name
// CHECK: #define INPUT(name) const size_t *name
typedef float2 Pair;
typedef float *Row;

__global__ void before(const size_t __restrict__ *a, float4 __restrict const *b, __restrict__ Pair *c, INPUT(d)) {}
// CHECK: before(const size_t *a, float4 const *b, Pair *c, INPUT(d))
__device__ void arrays(float2 __restrict__ a[][4], float2 ONLY (*b)[8]) {}
// CHECK: arrays(float2 a[][4], float2 (*b)[8])

__global__ void right(float *__restrict__ a, float *const ONLY b, Row __restrict__ c, float *__restrict__ *d) {}
// CHECK: right(float *__restrict__ a, float *const ONLY b, Row __restrict__ c, float *__restrict__ *d)
struct Member {
  __device__ void run() __restrict__ {}
  // CHECK: run() __restrict__ {}
};
