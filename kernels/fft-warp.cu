// Circular convolution by 32-point FFTs that live in a warp's registers.
#include <cuComplex.h>
#include <cuda_runtime.h>
#include <math_constants.h>

#include <cstdio>

typedef cuFloatComplex Complex;

__host__ __device__ static inline Complex operator+(const Complex &a, const Complex &b) { return cuCaddf(a, b); }
__host__ __device__ static inline Complex operator-(const Complex &a, const Complex &b) { return cuCsubf(a, b); }
__host__ __device__ static inline Complex operator*(const Complex &a, const Complex &b) {
  return make_cuFloatComplex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

#define ALL_THREADS_IN_WARP 0xffffffffU

__device__ static Complex exchange(Complex z, int partner) {
  z.x = __shfl_sync(ALL_THREADS_IN_WARP, z.x, partner);
  z.y = __shfl_sync(ALL_THREADS_IN_WARP, z.y, partner);
  return z;
}

template <int Direction> __device__ Complex fft32(Complex z) {
  const int lane = threadIdx.x;
  z = exchange(z, __brev(lane) >> 27);
  for (int half = 1; half < warpSize; half *= 2) {
    Complex twiddle;
    sincosf(Direction * CUDART_PI_F * (lane & (half - 1)) / half, &twiddle.y, &twiddle.x);
    if (lane & half)
      z = z * twiddle;
    const Complex other = exchange(z, lane ^ half);
    z = (lane & half) ? other - z : z + other;
  }
  return z;
}

__global__ void convolve(Complex *signals, const Complex *filter) {
  Complex &sample = signals[(blockIdx.x * blockDim.y + threadIdx.y) * 32 + threadIdx.x];
  const Complex scale = {1.0f / 32};
  sample = fft32<+1>(fft32<-1>(sample) * cuConjf(fft32<-1>(filter[threadIdx.x]))) * scale;
}

int main() {
  const int signalCount = 6;
  Complex host[(signalCount + 1) * 32], *device;
  for (int i = 0; i < (signalCount + 1) * 32; i++)
    host[i] = make_cuComplex((i * 11 % 13 - 6) / 7.0f, (i * i % 7 - 3) / 3.0f);

  cudaMalloc(&device, sizeof(host));
  cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice);
  convolve<<<2, dim3{32, signalCount / 2}>>>(device, device + signalCount * 32);
  if (cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;

  for (int s = 0; s < signalCount; s++) {
    const Complex z = host[s * 32 + s * 5 + 1];
    printf("signal %d: %.5f %+.5fi, magnitude %.5f\n", s, cuCrealf(z), cuCimagf(z), cuCabsf(z));
  }
  return 0;
}
