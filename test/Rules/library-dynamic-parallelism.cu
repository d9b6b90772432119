// RUN: check-rule %s %t

__global__ void child() {}
void host() { child<<<1, 1>>>(); cudaDeviceSynchronize(); }
__host__ __device__ cudaExtent size() { return {}; }

__global__ void parent() {
  // DIAG: :[[@LINE+1]]:8: error: this device code launches kernels {{.*}} no dynamic parallelism
  child<<<1, 1, 0, cudaStreamTailLaunch>>>();
  child<<<1, 1>>>();
  cudaGetLastError();
}
