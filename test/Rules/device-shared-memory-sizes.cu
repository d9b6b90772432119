// RUN: check-rule %s %t
#include <algorithm>
#include <cuda_fp16.h>

#define OPT_IN(kernel, bytes) cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)
// DIAG: :[[@LINE-1]]:{{[0-9]+}}: error: this kernel asks for 98304 bytes
#define MODEST(kernel, bytes) cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)
constexpr auto Dynamic = cudaFuncAttributeMaxDynamicSharedMemorySize;

template <int Stages> struct Storage {
  half a[Stages][4096];
  union { float4 b[Stages][512]; int flag; };
};
__global__ void plain() {}
template <int N> __global__ void mixed() { __shared__ float tile[N]; tile[0] = 0; }

template <int Stages> void tooMuch() {
  int bytes = sizeof(Storage<Stages>);
  cudaFuncSetAttribute(plain, Dynamic, bytes);
  // DIAG: :[[@LINE-1]]:40: error: this kernel asks for 81920 bytes
  auto kernel = &mixed<Stages * 1024>;
  size_t tiles = 3 * sizeof(Storage<1>);
  cudaFuncSetAttribute(kernel, Dynamic, tiles);
  // DIAG: :[[@LINE-1]]:41: error: this kernel asks for 69632 bytes
}

template <int Stages> void fits() {
  size_t bytes = sizeof(Storage<Stages>);
  if (bytes >= 48 * 1024)
    cudaFuncSetAttribute(plain, Dynamic, bytes);
}

void uses() {
  tooMuch<2>(), tooMuch<5>(), fits<1>(), fits<3>();
  OPT_IN(plain, 1024 * sizeof(half));
  OPT_IN(plain, 48 * 1024 * sizeof(half));
  MODEST(plain, 1024 * sizeof(half2));
  MODEST(plain, 50000);
}

int limit() {
  int bytes;
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  return bytes;
}

void bounded(int bytes, const cudaDeviceProp &prop) {
  cudaFuncSetAttribute(plain, Dynamic, limit());
  cudaFuncSetAttribute(plain, Dynamic, std::min(bytes, 60000));
  cudaFuncSetAttribute(plain, Dynamic, std::min<size_t>(bytes, prop.sharedMemPerBlock));
  if (bytes > prop.sharedMemPerBlock)
    cudaFuncSetAttribute(plain, Dynamic, bytes);
  // DIAG: :[[@LINE-1]]:42: warning: this may ask for more
}

void chooses(const cudaDeviceProp &prop) {
  if (prop.sharedMemPerBlockOptin >= sizeof(Storage<6>))
    cudaFuncSetAttribute(plain, Dynamic, sizeof(Storage<6>));
  // DIAG: :[[@LINE-1]]:42: warning: this kernel asks for 98304 bytes
}

void chooses_by_unit(const cudaDeviceProp &prop) {
  if (prop.sharedMemPerMultiprocessor >= sizeof(Storage<6>))
    cudaFuncSetAttribute(plain, Dynamic, sizeof(Storage<6>));
  // DIAG: :[[@LINE-1]]:42: warning: this kernel asks for 98304 bytes
}

struct Varying {
#ifdef WIDE
  float more[32768];
#endif
  float tile[64];
};

void unknown() {
  cudaFuncSetAttribute(plain, Dynamic, sizeof(Varying));
  // DIAG: :[[@LINE-1]]:40: warning: this may ask for more
}
