// RUN: check-rule %s %t

__global__ void child() {}
void host() { child<<<1, 1>>>(); cudaDeviceSynchronize(); }
__host__ __device__ cudaExtent size() { return {}; }

// A macro that defines a kernel lends no qualifier to the next function.
#define DEFINE_KERNEL(name) __global__ void name(int *p) { *p = 1; }
#define EACH_NAME(X) X(second) X(third)
#define BOUNDED(threads) __global__ __launch_bounds__(threads)
DEFINE_KERNEL(first)
void afterMacro(int *p) { first<<<1, 1>>>(p); }
EACH_NAME(DEFINE_KERNEL)
void afterList(int *p) { cudaMemset(p, 0, 4); }

DEFINE_KERNEL(fourth)
BOUNDED(32) void parent() {
  // DIAG: :[[@LINE+1]]:8: error: this device code launches kernels {{.*}} no dynamic parallelism
  child<<<1, 1, 0, cudaStreamTailLaunch>>>();
  child<<<1, 1>>>();
  cudaGetLastError();
}
