// Arrays, textures and surfaces of the driver API.
#include <cuda.h>
#include <cuda_runtime.h>

#include <cstdio>

#define CHECK(call) do { if ((call) != CUDA_SUCCESS) std::printf("line %d failed\n", __LINE__); } while (0)

__device__ float results[8];

template <class T> __global__ void sample(CUtexObject t, float lod) {
  results[threadIdx.x] = tex2DLod<T>(t, threadIdx.x / 4.0f - 0.3125f, 0.375f, lod);
}
__global__ void fetch(CUtexObject t) { results[threadIdx.x] = tex1Dfetch<short2>(t, threadIdx.x).y; }
__global__ void stamp(CUsurfObject s) { surf2Dwrite<unsigned char>(51 * threadIdx.x, s, threadIdx.x, 0); }

static void show(const char* name) {
  float host[8];
  cudaMemcpyFromSymbol(host, results, sizeof host);
  std::printf("%-12s", name);
  for (float v : host) std::printf(" %g", v);
  std::printf("\n");
}

static CUtexObject create(const CUDA_RESOURCE_DESC& resource, unsigned flags, CUfilter_mode filter = CU_TR_FILTER_MODE_POINT) {
  CUDA_TEXTURE_DESC settings = {};
  settings.addressMode[0] = CU_TR_ADDRESS_MODE_MIRROR;
  settings.filterMode = filter;
  settings.flags = flags;
  settings.maxMipmapLevelClamp = 2;
  CUtexObject texture = 0;
  const CUresult status = cuTexObjectCreate(&texture, &resource, &settings, nullptr);
  if (status != CUDA_SUCCESS) std::printf("refused%s\n", status == CUDA_ERROR_INVALID_VALUE ? " as an invalid value" : "");
  return texture;
}

int main() {
  cudaFree(nullptr);
  unsigned char bytes[32], back[32] = {};
  for (int i = 0; i < 32; ++i) bytes[i] = 17 * i;

  CUDA_ARRAY3D_DESCRIPTOR shape = {4, 2, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, CUDA_ARRAY3D_SURFACE_LDST};
  CUDA_RESOURCE_DESC resource = {};
  resource.resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
  CHECK(cuMipmappedArrayCreate(&resource.res.mipmap.hMipmappedArray, &shape, 2));
  CUarray levels[2];
  for (int i = 0; i < 2; ++i) CHECK(cuMipmappedArrayGetLevel(&levels[i], resource.res.mipmap.hMipmappedArray, i));

  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = bytes, copy.srcPitch = 8, copy.srcXInBytes = 1, copy.srcY = 1;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = levels[0];
  copy.WidthInBytes = 4, copy.Height = 2;
  CHECK(cuMemcpy2D(&copy));
  CUDA_RESOURCE_DESC level = {};
  level.res.array.hArray = levels[1];
  CUsurfObject surface;
  CHECK(cuSurfObjectCreate(&surface, &level));
  stamp<<<1, 2>>>(surface);

  const CUtexObject integers = create(resource, CU_TRSF_NORMALIZED_COORDINATES | CU_TRSF_READ_AS_INTEGER);
  sample<unsigned char><<<1, 8>>>(integers, 0);
  show("integers");
  sample<float><<<1, 8>>>(create(resource, CU_TRSF_NORMALIZED_COORDINATES), 1);
  show("normalised");
  const unsigned as_integers = CU_TRSF_NORMALIZED_COORDINATES | CU_TRSF_READ_AS_INTEGER;
  sample<unsigned char><<<1, 8>>>(create(resource, as_integers, CU_TR_FILTER_MODE_LINEAR), 0);
  show("rounded");

  CUDA_TEXTURE_DESC settings;
  CUDA_RESOURCE_DESC found;
  CUDA_ARRAY_DESCRIPTOR flat;
  CHECK(cuTexObjectGetTextureDesc(&settings, integers));
  CHECK(cuTexObjectGetResourceDesc(&found, integers));
  CHECK(cuArrayGetDescriptor(&flat, levels[1]));
  CHECK(cuArray3DGetDescriptor(&shape, levels[0]));
  std::printf("queries      %u %d %d, %zu %zu %d %u, %zu %u\n", settings.flags, int(settings.addressMode[0]), int(found.resType),
              flat.Width, flat.Height, int(flat.Format), flat.NumChannels, shape.Depth, shape.Flags);
  CHECK(cuTexObjectDestroy(integers));
  CHECK(cuSurfObjectDestroy(surface));

  CUDA_MEMCPY3D box = {};
  box.srcMemoryType = CU_MEMORYTYPE_ARRAY, box.srcArray = levels[0], box.srcXInBytes = 1;
  box.dstMemoryType = CU_MEMORYTYPE_HOST, box.dstHost = back, box.dstPitch = 4, box.dstHeight = 2;
  box.WidthInBytes = 3, box.Height = 2, box.Depth = 1;
  CHECK(cuMemcpy3D(&box));
  CHECK(cuMipmappedArrayDestroy(resource.res.mipmap.hMipmappedArray));

  flat = {8, 0, CU_AD_FORMAT_SIGNED_INT16, 2};
  CUarray line, other;
  CUdeviceptr memory;
  CHECK(cuArrayCreate(&line, &flat));
  CHECK(cuArrayCreate(&other, &flat));
  CHECK(cuMemAlloc(&memory, 32));
  CHECK(cuMemcpyHtoA(line, 0, bytes, 32));
  CHECK(cuMemcpyAtoA(other, 4, line, 8, 24));
  CHECK(cuMemcpyAtoD(memory, other, 4, 24));
  CHECK(cuMemcpyDtoA(line, 0, memory, 8));
  CHECK(cuMemcpyAtoH(back + 8, line, 4, 8));
  for (int i = 0; i < 16; ++i) std::printf("%d%c", back[i], i < 15 ? ' ' : '\n');

  resource = {};
  resource.resType = CU_RESOURCE_TYPE_LINEAR;
  resource.res.linear = {memory, CU_AD_FORMAT_SIGNED_INT16, 2, 24};
  fetch<<<1, 8>>>(create(resource, CU_TRSF_READ_AS_INTEGER));
  show("linear");
  resource.res.linear = {memory, CU_AD_FORMAT_FLOAT, 1, 24};
  create(resource, 0);
  resource.res.linear.format = CU_AD_FORMAT_SIGNED_INT32;
  create(resource, 0);
  resource.res.linear.numChannels = 3;
  create(resource, 0);
  CHECK(cuArrayDestroy(line));
  std::printf("last error   %d\n", int(cudaGetLastError()));
}
