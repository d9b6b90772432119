// RUN: check-rule %s %t --settings %S/Inputs/hardware-textures.yaml
// RUN: hipshift translate %s --settings %S/Inputs/hardware-textures.yaml --arch gfx90a,gfx1100 -o %t/with-images
// RUN: %amdcc --offload-arch=gfx1100 -c %t/with-images/library-images.cu -o /dev/null

__device__ float tex3D(float x) { return x; }
__global__ void own(float *v, int tex1D) { v[tex1D] = tex3D(*v); }

void allocate(cudaArray_t *array, cudaChannelFormatDesc format) { cudaMallocArray(array, &format, 4, 4); }

__global__ void k(cudaTextureObject_t t, cudaSurfaceObject_t s) {
  // DIAG: :[[@LINE+1]]:13: error: this file uses textures or surfaces, and gfx942 has no image hardware
  float v = tex1Dfetch<float>(t, 0) + tex2DLayered<float>(t, 0, 0, 0);
  surf2Dwrite(v, s, 0, 0);
}
