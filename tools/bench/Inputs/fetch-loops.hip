// Loops of fetches from a clamped 2-D texture of floats: through the support header, and written by hand.
#include "hipshift/texture.h"

struct Image {
  const float* data;
  int width, height, pitch;

  __device__ float at(int x, int y) const { return data[min(max(y, 0), height - 1) * pitch + min(max(x, 0), width - 1)]; }
  __device__ float point(float x, float y) const { return at(floorf(x), floorf(y)); }
  __device__ float bilinear(float x, float y) const {
    const float left = floorf(x - 0.5f), top = floorf(y - 0.5f);
    const float a = rintf((x - 0.5f - left) * 256) / 256, b = rintf((y - 0.5f - top) * 256) / 256;
    const int i = left, j = top;
    return (1 - b) * ((1 - a) * at(i, j) + a * at(i + 1, j)) + b * ((1 - a) * at(i, j + 1) + a * at(i + 1, j + 1));
  }
};

template <class Fetch> __device__ void march(float4* rays, int steps, Fetch fetch) {
  float4 ray = rays[threadIdx.x];
  float sum = 0;
#pragma nounroll
  for (int i = 0; i < steps; ++i) sum += fetch(ray.x += ray.z, ray.y += ray.w);
  rays[threadIdx.x].x = sum;
}

extern "C" {
__global__ void ours(float4* rays, int steps, hipTextureObject_t image) {
  march(rays, steps, [=](float x, float y) { return hipshift::tex2D<float>(image, x, y); });
}
__global__ void point(float4* rays, int steps, Image image) {
  march(rays, steps, [=](float x, float y) { return image.point(x, y); });
}
__global__ void bilinear(float4* rays, int steps, Image image) {
  march(rays, steps, [=](float x, float y) { return image.bilinear(x, y); });
}
}
