// Runs the texture fetches that tools/bench/textures describes on standard input, and writes their raw results.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>
#include <vector>

enum Fetch { Fetch1D, Tex1D, Tex2D, Tex3D, Layered1D, Layered2D, Cube, LayeredCube, Gather };
enum Level { Plain, Lod, Grad };

struct Job {
  int resource, bits, channels, kind, width, height, depth, flags, levels;
  int address[3], filter, read, srgb, normalized, anisotropy, level_filter;
  float border[4], bias, min_level, max_level;
  int fetch, level, type, bytes, samples;
};
struct Sample {
  float x, y, z;
  int index;
  float lod;
  float dx[3], dy[3];
};

template <class T> __device__ T fetch(cudaTextureObject_t t, int form, int level, const Sample& s) {
  const float2 dx2 = make_float2(s.dx[0], s.dx[1]), dy2 = make_float2(s.dy[0], s.dy[1]);
  const float4 dx4 = make_float4(s.dx[0], s.dx[1], s.dx[2], 0), dy4 = make_float4(s.dy[0], s.dy[1], s.dy[2], 0);
  switch (form * 3 + level) {
  case Tex1D * 3 + Plain: return tex1D<T>(t, s.x);
  case Tex1D * 3 + Lod: return tex1DLod<T>(t, s.x, s.lod);
  case Tex1D * 3 + Grad: return tex1DGrad<T>(t, s.x, s.dx[0], s.dy[0]);
  case Tex2D * 3 + Plain: return tex2D<T>(t, s.x, s.y);
  case Tex2D * 3 + Lod: return tex2DLod<T>(t, s.x, s.y, s.lod);
  case Tex2D * 3 + Grad: return tex2DGrad<T>(t, s.x, s.y, dx2, dy2);
  case Tex3D * 3 + Plain: return tex3D<T>(t, s.x, s.y, s.z);
  case Tex3D * 3 + Lod: return tex3DLod<T>(t, s.x, s.y, s.z, s.lod);
  case Tex3D * 3 + Grad: return tex3DGrad<T>(t, s.x, s.y, s.z, dx4, dy4);
  case Layered1D * 3 + Plain: return tex1DLayered<T>(t, s.x, s.index);
  case Layered1D * 3 + Lod: return tex1DLayeredLod<T>(t, s.x, s.index, s.lod);
  case Layered1D * 3 + Grad: return tex1DLayeredGrad<T>(t, s.x, s.index, s.dx[0], s.dy[0]);
  case Layered2D * 3 + Plain: return tex2DLayered<T>(t, s.x, s.y, s.index);
  case Layered2D * 3 + Lod: return tex2DLayeredLod<T>(t, s.x, s.y, s.index, s.lod);
  case Layered2D * 3 + Grad: return tex2DLayeredGrad<T>(t, s.x, s.y, s.index, dx2, dy2);
  case Cube * 3 + Plain: return texCubemap<T>(t, s.x, s.y, s.z);
  case Cube * 3 + Lod: return texCubemapLod<T>(t, s.x, s.y, s.z, s.lod);
  case Cube * 3 + Grad: return texCubemapGrad<T>(t, s.x, s.y, s.z, dx4, dy4);
  case LayeredCube * 3 + Plain: return texCubemapLayered<T>(t, s.x, s.y, s.z, s.index);
  case LayeredCube * 3 + Lod: return texCubemapLayeredLod<T>(t, s.x, s.y, s.z, s.index, s.lod);
  case LayeredCube * 3 + Grad: return texCubemapLayeredGrad<T>(t, s.x, s.y, s.z, s.index, dx4, dy4);
  case Gather * 3 + Plain: return tex2Dgather<T>(t, s.x, s.y, s.index);
  default: return tex1Dfetch<T>(t, s.index);
  }
}

template <class T> __global__ void run(cudaTextureObject_t t, Job job, const Sample* samples, uint4* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < job.samples) *reinterpret_cast<T*>(out + i) = fetch<T>(t, job.fetch, job.level, samples[i]);
}

static size_t halved(int size, int level) { return size >> level ? size >> level : 1; }

// Returns the rest of the texels.
static const char* fill(cudaArray_t array, const Job& job, int level, const char* texels) {
  const bool has_layers = job.flags & (cudaArrayLayered | cudaArrayCubemap);
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(halved(job.width, level), halved(job.height, level), halved(job.depth, has_layers ? 0 : level));
  const size_t row = copy.extent.width * job.bits / 8 * job.channels;
  copy.srcPtr = make_cudaPitchedPtr(const_cast<char*>(texels), row, copy.extent.width, copy.extent.height);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  return texels + row * copy.extent.height * copy.extent.depth;
}

static cudaResourceDesc create(const Job& job, const char* texels) {
  const int b = job.bits, n = job.channels;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc(b, n > 1 ? b : 0, n > 2 ? b : 0, n > 2 ? b : 0, cudaChannelFormatKind(job.kind));
  const cudaExtent extent = make_cudaExtent(job.width, job.height, job.depth);
  const size_t row = size_t(job.width) * b / 8 * n;
  cudaResourceDesc r = {};
  r.resType = cudaResourceType(job.resource);
  if (r.resType == cudaResourceTypeArray) {
    if (cudaMalloc3DArray(&r.res.array.array, &format, extent, job.flags) == cudaSuccess) fill(r.res.array.array, job, 0, texels);
  } else if (r.resType == cudaResourceTypeMipmappedArray) {
    cudaMallocMipmappedArray(&r.res.mipmap.mipmap, &format, extent, job.levels, job.flags);
    for (int level = 0; level < job.levels; ++level) {
      cudaArray_t array;
      if (cudaGetMipmappedArrayLevel(&array, r.res.mipmap.mipmap, level) == cudaSuccess) texels = fill(array, job, level, texels);
    }
  } else if (r.resType == cudaResourceTypeLinear) {
    r.res.linear = {nullptr, format, row};
    cudaMalloc(&r.res.linear.devPtr, row);
    cudaMemcpy(r.res.linear.devPtr, texels, row, cudaMemcpyHostToDevice);
  } else {
    r.res.pitch2D = {nullptr, format, extent.width, extent.height, (row + 31) / 32 * 32};
    cudaMalloc(&r.res.pitch2D.devPtr, r.res.pitch2D.pitchInBytes * job.height);
    cudaMemcpy2D(r.res.pitch2D.devPtr, r.res.pitch2D.pitchInBytes, texels, row, row, job.height, cudaMemcpyHostToDevice);
  }
  return r;
}

static cudaTextureDesc settings_of(const Job& job) {
  cudaTextureDesc d = {};
  for (int axis = 0; axis < 3; ++axis) d.addressMode[axis] = cudaTextureAddressMode(job.address[axis]);
  d.filterMode = cudaTextureFilterMode(job.filter);
  d.readMode = cudaTextureReadMode(job.read);
  d.sRGB = job.srgb;
  std::memcpy(d.borderColor, job.border, sizeof job.border);
  d.normalizedCoords = job.normalized;
  d.maxAnisotropy = job.anisotropy;
  d.mipmapFilterMode = cudaTextureFilterMode(job.level_filter);
  d.mipmapLevelBias = job.bias;
  d.minMipmapLevelClamp = job.min_level;
  d.maxMipmapLevelClamp = job.max_level;
  return d;
}

int main() {
  const size_t most = 1 << 18;
  Sample* samples;
  uint4* out;
  cudaMalloc(&samples, most * sizeof *samples);
  cudaMalloc(&out, most * sizeof *out);
  for (Job job; std::fread(&job, sizeof job, 1, stdin) == 1;) {
    std::vector<char> texels(job.bytes);
    std::vector<Sample> places(job.samples);
    std::vector<uint4> results(job.samples);
    if (std::fread(texels.data(), 1, texels.size(), stdin) != texels.size() ||
        std::fread(places.data(), sizeof(Sample), places.size(), stdin) != places.size() || places.size() > most)
      return 1;
    const cudaResourceDesc resource = create(job, texels.data());
    const cudaTextureDesc settings = settings_of(job);
    cudaTextureObject_t texture = 0;
    const int status = cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
    if (status == cudaSuccess) {
      cudaMemcpy(samples, places.data(), places.size() * sizeof(Sample), cudaMemcpyHostToDevice);
      cudaMemset(out, 0, places.size() * sizeof(uint4));
      void (*const kernels[])(cudaTextureObject_t, Job, const Sample*, uint4*) = {run<float4>, run<uint4>};
      kernels[job.type]<<<(job.samples + 63) / 64, 64>>>(texture, job, samples, out);
      cudaMemcpy(results.data(), out, results.size() * sizeof(uint4), cudaMemcpyDeviceToHost);
      cudaDestroyTextureObject(texture);
    }
    std::fwrite(&status, sizeof status, 1, stdout);
    std::fwrite(results.data(), sizeof(uint4), results.size(), stdout);
  }
  return cudaDeviceSynchronize() != cudaSuccess;
}
