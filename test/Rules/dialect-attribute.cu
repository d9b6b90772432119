// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
struct alignas(16) Params { int n; };
// CHECK: struct alignas(16) Params
typedef struct __device_builtin__ Wide { uint2 low, high; } Wide;
// CHECK: typedef struct Wide {
extern __device__ __device_builtin__ void __threadfence(void);
// CHECK: extern __device__ void __threadfence(void);

__global__ void __maxnreg__(64) k(const __grid_constant__ Params p, float *out) {
  // CHECK: __global__ void k(const Params p, float *out) {
  __shared__ float alignas(16) moved[4];
  // CHECK: alignas(16) __shared__ float moved[4];
  __shared__ alignas(16) float second[4];
  // CHECK: {{^}}  alignas(16) __shared__ float second[4];
  __shared__ float kept alignas(16)[4];
  // CHECK: __shared__ float kept alignas(16)[4];
  __device__ __shared__ float both;
  // CHECK: {{^}}  __shared__ float both;
  *out = moved[p.n] + kept[p.n];
}

#ifdef WITH_CLUSTERS
__global__ void __cluster_dims__(2, 1, 1) clustered() {}
// DIAG: :[[@LINE-1]]:17: warning: AMD GPUs have no thread block clusters
#endif
