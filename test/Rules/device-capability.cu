// RUN: check-rule %s %t
#include <cstdio>
#include <cuda_runtime.h>

bool hasTensorCores(const cudaDeviceProp *gpu) {
  return gpu->major >= 7 && gpu->major < 99;
  // DIAG: :[[@LINE-1]]:15: warning: on AMD this is the gfx generation{{.*}} [device-capability]
}

int generation() {
  int major = 0;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  // DIAG: :[[@LINE-1]]:34: warning: on AMD this is the gfx generation
  return major;
}

struct Version { int major; };
bool quiet(cudaDeviceProp prop, Version library) {
  std::printf("%d.%d\n", prop.major, prop.minor);
  return library.major > 2;
}

bool is_emulated(cudaDeviceProp prop) { return prop.major == 9999; }
