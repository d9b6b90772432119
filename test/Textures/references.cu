// CUDA 12 has no references, so nothing here is recorded: the values follow from the programming guide.
// RUN: rm -rf %t && hipshift translate %s -o %t/hip/ && hipshift translate %s -o %t/portable/ --style portable
// RUN: sim-build gfx942 %t/a %t/hip/references.cu && %t/a | FileCheck %s
// RUN: sim-build gfx1100 %t/b %t/portable/references.cu && %t/b | FileCheck %s
#include <cstdio>

static texture<float, 2> image;
texture<int2> pairs;
namespace {
texture<unsigned char, 2, cudaReadModeNormalizedFloat> bytes(0, cudaFilterModePoint, cudaAddressModeBorder);
}
surface<void, 2> canvas;

__device__ float sample(texture<float, 2> t, float x) { return tex2D(t, x, 0.5f); }
__global__ void line() { printf("%g %g\n", sample(image, 1.25f), sample(image, 5)); }
__global__ void pair(int i) { printf("%d\n", tex1Dfetch(pairs, i).y); }
__global__ void byte() { printf("%g %g\n", tex2D(bytes, 1, 1), tex2D(bytes, 2, 0)); }
__global__ void paint() { surf2Dwrite(100.0f, canvas, 3 * sizeof(float), 0); }

int main() {
  const float texels[] = {0, 8, 16, 24};
  cudaArray *array;
  cudaMallocArray(&array, &image.channelDesc, 4, 1, cudaArraySurfaceLoadStore);
  cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(image, array);
  line<<<1, 1>>>();
  // CHECK: 8 24

  // A setting counts from the next launch on, with no new binding.
  image.filterMode = cudaFilterModeLinear;
  line<<<1, 1>>>();
  // CHECK-NEXT: 6 24
  cudaBindSurfaceToArray(canvas, array);
  paint<<<1, 1>>>();
  line<<<1, 1>>>();
  // CHECK-NEXT: 6 100
  textureReference &base = image;
  base.addressMode[0] = base.addressMode[1] = cudaAddressModeBorder;
  line<<<1, 1>>>();
  // CHECK-NEXT: 6 0

  const int numbers[] = {1, 2, 3, 4, 5, 6, 0, 0, 0x3300, 0};
  int *memory;
  cudaMalloc(&memory, sizeof numbers);
  cudaMemcpy(memory, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  size_t offset;
  cudaBindTexture(&offset, pairs, memory + 2);
  pair<<<1, 1>>>(1 + offset / sizeof(int2));
  // CHECK-NEXT: {{^}}6
  cudaBindTexture(0, &pairs, memory, &pairs.channelDesc, 2 * sizeof(int2));
  pair<<<1, 1>>>(1);
  pair<<<1, 1>>>(2);
  // CHECK-NEXT: {{^}}4
  // CHECK-NEXT: {{^}}0
  cudaUnbindTexture(pairs);

  cudaBindTexture2D(nullptr, bytes, memory, cudaCreateChannelDesc<unsigned char>(), 2, 2, 32);
  byte<<<1, 1>>>();
  // CHECK-NEXT: 0.2 0
  return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
