// The program runs, to show that its own overloads are the ones that are called.
// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/main %t/out/api-own-overload.cu && %t/main
// RUN: %hipnvcc -std=c++17 -w -ptx %t/out/api-own-overload.cu -o /dev/null
#include <cstdint>

typedef float real;

static __device__ void atomicMax(real *address, real value);
// CHECK:      #ifndef __HIP_PLATFORM_NVIDIA__
// CHECK-NEXT: HIPSHIFT_PREFERRED static __device__ void atomicMax(real *address, real value);
// CHECK-NEXT: #endif

// Unlike HIP's, this compares magnitudes.
static __device__ void atomicMax(real *address, real value) {
  // CHECK: HIPSHIFT_PREFERRED static __device__ void atomicMax(real *address, real value) {
  atomicMax(reinterpret_cast<int *>(address), __float_as_int(fabsf(value)));
}

__device__ size_t atomicAdd(size_t *address, size_t value) {
  // CHECK-NOT: #ifndef
  // CHECK: {{^}}HIPSHIFT_PREFERRED __device__ size_t atomicAdd(size_t *address,
  return atomicAdd(reinterpret_cast<unsigned long long *>(address), 2ull * value);
}

__device__ int64_t atomicAdd(int64_t *address, int64_t value);
// CHECK: {{^}}__device__ int64_t atomicAdd(

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *address, double value);
// CHECK: {{^}}__device__ double atomicAdd(
#endif

namespace own {
__device__ float atomicMin(float *address, float value);
// CHECK: {{^}}__device__ float atomicMin(
} // namespace own

struct Score {
  int points;
};
template <class T> struct Box {};

template <class T> __host__ __device__ T max(T a, T b) { return a.points > b.points ? a : b; }
// CHECK: template <class T> HIPSHIFT_PREFERRED __host__ __device__ T max(T a, T b)
template <class T>
#ifdef __CUDACC__
__device__
#endif
T min(const T &a, const T &b) { return a.points < b.points ? a : b; }
// CHECK: {{^}}HIPSHIFT_PREFERRED T min(const T &a, const T &b)
template <class T> __device__ Box<T> min(Box<T> a, Box<T> b);
// CHECK: template <class T> __device__ Box<T> min(

struct Results {
  float largest;
  size_t sum;
  int spread;
};

__global__ void gather(Results *out) {
  atomicMax(&out->largest, -1.0f * threadIdx.x);
  atomicAdd(&out->sum, 1);
  const Score low{3}, high{max(7, 8)};
  out->spread = max(low, high).points - min(low, high).points;
}

int main() {
  Results *out;
  cudaMallocManaged(&out, sizeof *out);
  *out = {};
  gather<<<1, 4>>>(out);
  cudaDeviceSynchronize();
  return !(out->largest == 3 && out->sum == 8 && out->spread == 5);
}

__device__ float atomicMax_system(float *, float value) { return value; }
// CHECK: HIPSHIFT_PREFERRED __device__ float atomicMax_system(
