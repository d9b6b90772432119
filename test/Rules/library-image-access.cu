// RUN: env ARCHS='gfx942 gfx1100' check-rule %s %t
// CHECK: #include "hipshift/texture.h"
// CHECK-NEXT: #include "hipshift/texture_reference.h"
// CHECK-NEXT: #include "hipshift/texture_surface.h"

texture<float, 2> image;
texture<uchar4, cudaTextureType1D, cudaReadModeNormalizedFloat> first;

#define FETCH(t, x) tex1Dfetch<int>(t, x)
// CHECK: #define FETCH(t, x) hipshift::tex1Dfetch<int>(t, x)

__global__ void fetch(cudaTextureObject_t t, cudaSurfaceObject_t s, float *v) {
  v[0] = ::tex2D<float>(t, 0, 0) + FETCH(t, 1) + tex2D(image, 0, 0) + tex1D(first, 0).w;
  // CHECK: v[0] = ::hipshift::tex2D<float>(t, 0, 0) + FETCH(t, 1) + hipshift::tex2D(image, 0, 0) + hipshift::tex1D(first, 0).w;
  surf2Dwrite(v[1], s, 0, 0, cudaBoundaryModeClamp);
  // CHECK: hipshift::surf2Dwrite(v[1], s, 0, 0, hipBoundaryModeClamp);
  // DIAG: :[[@LINE+2]]:10: warning: the level that NVIDIA takes from a cubemap's gradients {{.*}} [library-texture]
  // DIAG: :[[@LINE+1]]:54: warning: gradients that lie close {{.*}} [library-texture]
  v[2] = texCubemapGrad<float>(t, 1, 0, 0, {}, {}) + tex2DGrad<float>(t, 0, 0, {}, {});
}

void sharpen(cudaTextureDesc &settings) {
  settings.maxAnisotropy = 1;
  // DIAG: :[[@LINE+1]]:12: warning: NVIDIA's anisotropic filter is not reproduced
  settings.maxAnisotropy = 8;
}

struct Volume {
  cudaTextureObject_t handle;
  __device__ float tex1DLod(float x) const { return x; }
};
__device__ float tex3D(Volume v, float3 at) { return tex3D<float>(v.handle, at.x, at.y, at.z); }
// CHECK: float tex3D(Volume v, float3 at) { return hipshift::tex3D<float>(

__global__ void own(Volume v, float *out, int surface, int texCubemap) {
  out[texCubemap] = tex3D(v, {}) + v.tex1DLod(surface < 1 || texCubemap > 2);
  // CHECK: out[texCubemap] = tex3D(v, {}) + v.tex1DLod(surface < 1 || texCubemap > 2);
}

template <class T> __device__ T tex2DLod(cudaTextureObject_t t, float3 at) { return tex2DLod<T>(t, at.x, at.y, at.z); }
// CHECK: { return hipshift::tex2DLod<T>(t, at.x, at.y, at.z); }
template <class T> __device__ T tex1DLayered(Volume v, float x, int i) { return tex1DLayered<T>(v.handle, x, i); }
// CHECK: { return hipshift::tex1DLayered<T>(v.handle, x, i); }
template <class T, class Image> __device__ T generic(cudaTextureObject_t t, Image image) {
  // DIAG: :[[@LINE+1]]:37: warning: this may be the project's 'tex1DLayered' or HIP's
  return tex2DLod<T>(t, float3()) + tex1DLayered<T>(image, 0, 0);
  // CHECK: return tex2DLod<T>(t, float3()) + tex1DLayered<T>(image, 0, 0);
}

template <class T, class Image> __device__ T global(Image image) {
  // DIAG: :[[@LINE+1]]:12: warning: this may be the project's 'tex1DLayered' or HIP's
  return ::tex1DLayered<T>(image, 0, 0);
}
template <class T, class... Place> __device__ T spread(cudaTextureObject_t t, Place... at) {
  // DIAG: :[[@LINE+1]]:10: warning: this may be the project's 'tex2DLod' or HIP's
  return tex2DLod<T>(t, at...);
}

namespace centred {
template <class T> __device__ T tex2DLayered(cudaTextureObject_t t, float x, float y, int i) {
  return ::tex2DLayered<T>(t, x + 0.5f, y + 0.5f, i);
  // CHECK: return ::hipshift::tex2DLayered<T>(
}
__global__ void kernel(cudaTextureObject_t t, float *v) { *v = tex2DLayered<float>(t, 0.f, 0.f, 0); }
// CHECK: *v = (tex2DLayered<float>)(t, 0.f, 0.f, 0);
} // namespace centred

#define SAMPLE(shape, ...) tex##shape<float>(__VA_ARGS__)
__global__ void pasted(cudaTextureObject_t t, float *v, bool *is_resident) { *v = SAMPLE(2D, t, 0, 0, is_resident); }
// CHECK: *v = hipshift::tex2D
