// RUN: %nvcc -w -rdc=true -ptx %s -o /dev/null
// RUN: check-rule %s %t
// RUN: %hipnvcc -w -rdc=true -ptx %t/out/type-dim3-conversion.cu -o /dev/null
// RUN: echo '__global__ void k(const unsigned **p) { *p = &threadIdx.x; }' > %t/address.cu
// RUN: not hipshift translate %t/address.cu 2>&1 | grep "error: 'threadIdx' has no storage"
#include <cuda_runtime.h>

__device__ unsigned flatten(uint3 at, dim3 size) { return at.y * size.x + at.x; }
template <class T> __device__ unsigned second(T value) { return value.y; }
struct Place { uint3 at; dim3 size; };

// CHECK: #define RANK flatten(hipshift::to_uint3(threadIdx), blockDim)
#define RANK flatten(threadIdx, blockDim)
// CHECK: #define COUNT flatten(hipshift::to_uint3(gridDim), gridDim)
#define COUNT flatten(gridDim, gridDim)

__global__ void changed(unsigned *out, uint3 corner, dim3 size) {
  // CHECK: uint3 thread = hipshift::to_uint3(threadIdx), extent = hipshift::to_uint3(blockDim);
  uint3 thread = threadIdx, extent = blockDim;
  // CHECK: auto block = hipshift::to_uint3(blockIdx);
  auto block = blockIdx;
  // CHECK: auto grid = dim3(gridDim);
  auto grid = gridDim;
  // CHECK: *out = second(hipshift::to_uint3(threadIdx)) + second(dim3(blockDim)) + RANK + COUNT;
  *out = second(threadIdx) + second(blockDim) + RANK + COUNT;
  // CHECK: *out += flatten(hipshift::to_uint3(size), hipshift::to_dim3(corner));
  *out += flatten(size, corner);
  // CHECK: Place place{hipshift::to_uint3(size), hipshift::to_dim3(corner)};
  Place place{size, corner};
  // CHECK: size = hipshift::to_dim3(thread);
  size = thread;
  // CHECK: dim3 direct(hipshift::to_dim3(corner));
  dim3 direct(corner);
}

__global__ void unchanged(unsigned *out) {
  // CHECK: dim3 size = blockDim, at = threadIdx;
  dim3 size = blockDim, at = threadIdx;
  // CHECK: *out = (at.x) & threadIdx.x + second(size);
  *out = (at.x) & threadIdx.x + second(size);
}

void launch(unsigned *out, uint3 blocks) {
  // CHECK: dim3 blockDim(32);
  dim3 blockDim(32);
  // CHECK: auto threads = blockDim;
  auto threads = blockDim;
  // CHECK: unchanged<<<hipshift::to_dim3(blocks), threads>>>(out);
  unchanged<<<blocks, threads>>>(out);
}

#define THREAD threadIdx
#define SHAPE blockDim
__global__ void through_macros(unsigned *out) {
  // CHECK: uint3 index = hipshift::to_uint3(THREAD);
  uint3 index = THREAD;
  // CHECK: auto size = dim3(SHAPE);
  auto size = SHAPE;
  // CHECK: dim3 same = THREAD;
  dim3 same = THREAD;
  // CHECK: out[THREAD.x]
  out[THREAD.x] = index.y + ++size.x + same.z;
}
