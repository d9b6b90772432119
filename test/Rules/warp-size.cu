// RUN: check-rule %s %t

#include <cuda.h>
#include <cuda_runtime.h>

#define WARP warpSize
// CHECK: #define WARP hipshift::warp_size
#define WIDTH_OF(p) (p).warpSize
// CHECK: #define WIDTH_OF(p) hipshift::warp_size_of((p))

struct Tiling {
  int warpSize;
  __device__ int twice() const { return 2 * warpSize + this->warpSize; }
  // CHECK: return 2 * warpSize + this->warpSize;
};

__global__ void device(int *out, Tiling own) {
  *out = threadIdx.x % warpSize + WARP + own.warpSize;
  // CHECK: *out = threadIdx.x % hipshift::warp_size + WARP + own.warpSize;
}

__global__ void shadowed(int *out, int warpSize) { *out = warpSize; }
// CHECK: { *out = warpSize; }

const cudaDeviceProp *current();
template <class Any> int width(const Any &any) { return any.warpSize; }
// CHECK: { return hipshift::warp_size_of(any); }

int host(cudaDeviceProp prop, cudaDeviceProp *all, Tiling tiling) {
  tiling.warpSize = prop.warpSize * all[1].warpSize * all->warpSize;
  // CHECK: tiling.warpSize = hipshift::warp_size * hipshift::warp_size * hipshift::warp_size;
  int n = current()->warpSize + tiling.warpSize + width(prop) + width(tiling) + WIDTH_OF(tiling);
  // CHECK: int n = hipshift::warp_size_of(*current()) + tiling.warpSize +
  const int *field = &prop.warpSize;
  // DIAG: :[[@LINE-1]]:{{.*}} warning: the device's 'warpSize' is 64 {{.*}} [warp-size]

  cudaDeviceGetAttribute(&n, cudaDevAttrWarpSize, 0);
  // CHECK: hipshift::get_device_attribute(&n, hipDeviceAttributeWarpSize, 0);
  cudaDeviceGetAttribute(&n, cudaDevAttrMaxThreadsPerBlock, 0);
  // CHECK: hipDeviceGetAttribute(&n, hipDeviceAttributeMaxThreadsPerBlock, 0);
  return n + *field;
}

int attribute(CUdevice_attribute which) {
  int value;
  cuDeviceGetAttribute(&value, which, 0);
  // CHECK: hipshift::get_device_attribute(&value, which, 0);
  return value;
}
int indirect() { return attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE); }

#define QUERY cudaDeviceGetAttribute
// CHECK: #define QUERY hipshift::get_device_attribute
void renamed(int *n) { QUERY(n, cudaDevAttrWarpSize, 0); }

#define PROPERTY(p, field) p.field
// CHECK: #define PROPERTY(p, field) HIPSHIFT_PROPERTY(p.field)
#define MEMBER(p, field) p.field
// CHECK: #define MEMBER(p, field) p.field
#ifdef OFF
struct Own { int warpSize; };
int in_branch(cudaDeviceProp p, Own own) { return PROPERTY(p, warpSize) + MEMBER(own, warpSize); }
#endif

#define SAME(name) name
#ifdef OFF
// DIAG: :[[@LINE+1]]:{{.*}} warning: the device's 'warpSize' is 64
int unparsed(Unknown p) { return p.SAME(warpSize) + p.SAME(major); }
#endif
