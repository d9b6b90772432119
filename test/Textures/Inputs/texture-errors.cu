// What CUDA answers to bad arrays, textures, surfaces and copies.
#include <cuda_runtime.h>

#include <cstdio>

static const char* name_of(cudaError_t status) {
  if (status == cudaSuccess) return "success";
  if (status == cudaErrorInvalidValue) return "value";
  if (status == cudaErrorInvalidChannelDescriptor) return "channel descriptor";
  if (status == cudaErrorInvalidFilterSetting) return "filter setting";
  if (status == cudaErrorInvalidNormSetting) return "norm setting";
  if (status == cudaErrorInvalidPitchValue) return "pitch";
  if (status == cudaErrorInvalidMemcpyDirection) return "direction";
  if (status == cudaErrorInvalidResourceHandle) return "handle";
  if (status == cudaErrorNotSupported) return "not supported";
  return status == cudaErrorMemoryAllocation ? "memory" : "other";
}

static void show(const char* what, cudaError_t status) {
  const bool is_left = cudaGetLastError() != cudaSuccess;
  std::printf("%-40s %s%s\n", what, name_of(status), is_left == (status != cudaSuccess) ? "" : ", and another last error");
}

static cudaError_t allocate(cudaChannelFormatDesc format, size_t width, size_t height, size_t depth, unsigned flags = 0) {
  cudaArray_t array;
  const cudaError_t status = cudaMalloc3DArray(&array, &format, make_cudaExtent(width, height, depth), flags);
  return status == cudaSuccess ? cudaFreeArray(array) : status;
}

static cudaError_t create(cudaResourceDesc resource, cudaTextureDesc settings = {}, const cudaResourceViewDesc* view = nullptr) {
  cudaTextureObject_t texture;
  const cudaError_t status = cudaCreateTextureObject(&texture, &resource, &settings, view);
  return status == cudaSuccess ? cudaDestroyTextureObject(texture) : status;
}

static cudaResourceDesc array_of(cudaChannelFormatDesc format, size_t height = 4, size_t depth = 0, unsigned flags = 0) {
  cudaResourceDesc r = {};
  cudaMalloc3DArray(&r.res.array.array, &format, make_cudaExtent(8, height, depth), flags);
  return r;
}

static cudaResourceDesc linear(void* data, size_t bytes, cudaChannelFormatDesc format = cudaCreateChannelDesc<float>()) {
  cudaResourceDesc r = {};
  r.resType = cudaResourceTypeLinear;
  r.res.linear = {data, format, bytes};
  return r;
}

static cudaResourceDesc pitched(void* data, size_t width, size_t height, size_t pitch) {
  cudaResourceDesc r = {};
  r.resType = cudaResourceTypePitch2D;
  r.res.pitch2D = {data, cudaCreateChannelDesc<float>(), width, height, pitch};
  return r;
}

static cudaTextureDesc reading(cudaTextureFilterMode filter, cudaTextureReadMode read) {
  cudaTextureDesc d = {};
  d.filterMode = filter;
  d.readMode = read;
  return d;
}

static const cudaChannelFormatDesc Float = cudaCreateChannelDesc<float>(), Byte = cudaCreateChannelDesc<unsigned char>(),
                                   Int = cudaCreateChannelDesc<int>();

static void arrays() {
  show("three channels", allocate(cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindUnsigned), 4, 4, 0));
  show("unequal channels", allocate(cudaCreateChannelDesc(8, 16, 0, 0, cudaChannelFormatKindUnsigned), 4, 4, 0));
  show("a gap in the channels", allocate(cudaCreateChannelDesc(8, 0, 8, 0, cudaChannelFormatKindUnsigned), 4, 4, 0));
  show("floats of 8 bits", allocate(cudaCreateChannelDesc(8, 0, 0, 0, cudaChannelFormatKindFloat), 4, 4, 0));
  show("floats of 64 bits", allocate(cudaCreateChannelDesc(64, 0, 0, 0, cudaChannelFormatKindFloat), 4, 4, 0));
  show("no kind", allocate(cudaCreateChannelDesc(8, 0, 0, 0, cudaChannelFormatKindNone), 4, 4, 0));
  show("no width", allocate(Float, 0, 4, 0));
  show("no extent", allocate(Float, 0, 0, 0));
  show("a depth and no height", allocate(Float, 4, 0, 4));
  show("no layers", allocate(Float, 4, 4, 0, cudaArrayLayered));
  show("too many layers", allocate(Byte, 4, 4, 2049, cudaArrayLayered));
  show("an oblong cube", allocate(Float, 4, 8, 6, cudaArrayCubemap));
  show("a cube of 12 faces", allocate(Float, 4, 4, 12, cudaArrayCubemap));
  show("layered cubes of 8 faces", allocate(Float, 4, 4, 8, cudaArrayCubemap | cudaArrayLayered));
  show("gathers in 3-D", allocate(Float, 4, 4, 4, cudaArrayTextureGather));
  show("gathers in 1-D", allocate(Float, 4, 0, 0, cudaArrayTextureGather));
  show("an unknown flag", allocate(Float, 4, 4, 0, 1 << 20));
  show("the widest 1-D", allocate(Byte, 131072, 0, 0));
  show("too wide in 1-D", allocate(Byte, 131073, 0, 0));
  show("too high in 2-D", allocate(Byte, 4, 65537, 0));
  show("too wide in 3-D", allocate(Byte, 16385, 2, 2));
  cudaArray_t array;
  show("layers from cudaMallocArray", cudaMallocArray(&array, &Float, 4, 4, cudaArrayLayered));
  show("no place for the array", cudaMallocArray(nullptr, &Float, 4, 4));
  show("freeing no array", cudaFreeArray(nullptr));
  show("the format of no array", cudaGetChannelDesc(new cudaChannelFormatDesc, nullptr));

  cudaMipmappedArray_t mipmap;
  show("too many levels", cudaMallocMipmappedArray(&mipmap, &Float, make_cudaExtent(9, 4, 0), 9));
  show("level 3", cudaGetMipmappedArrayLevel(&array, mipmap, 3));
  show("level 4", cudaGetMipmappedArrayLevel(&array, mipmap, 4));
  show("no levels", cudaMallocMipmappedArray(&mipmap, &Float, make_cudaExtent(9, 4, 0), 0));
  show("freeing no mipmap", cudaFreeMipmappedArray(nullptr));
}

static void textures(char* memory) {
  show("filtered integers", create(array_of(Byte), reading(cudaFilterModeLinear, cudaReadModeElementType)));
  show("normalised floats", create(array_of(Float), reading(cudaFilterModePoint, cudaReadModeNormalizedFloat)));
  show("normalised halves", create(array_of(cudaCreateChannelDescHalf()), reading(cudaFilterModePoint, cudaReadModeNormalizedFloat)));
  show("normalised 32 bits", create(array_of(Int), reading(cudaFilterModePoint, cudaReadModeNormalizedFloat)));
  show("both", create(array_of(Int), reading(cudaFilterModeLinear, cudaReadModeNormalizedFloat)));
  show("filtered linear integers", create(linear(memory, 64, Int), reading(cudaFilterModeLinear, cudaReadModeElementType)));
  show("an unknown filter", create(array_of(Float), reading(cudaTextureFilterMode(1 + (memory != nullptr)), cudaReadModeElementType)));
  cudaTextureDesc settings = {};
  settings.mipmapFilterMode = cudaFilterModeLinear;
  show("integers filtered between levels", create(array_of(Byte), settings));
  show("no array", create({}));
  show("no memory", create(linear(nullptr, 64)));
  show("no bytes", create(linear(memory, 0)));
  show("part of a texel", create(linear(memory, 7)));
  show("an offset of 2", create(linear(memory + 2, 64)));
  show("an offset of 4", create(linear(memory + 4, 64)));
  show("an offset of 512", create(linear(memory + 512, 64)));
  show("linear, three channels", create(linear(memory, 96, cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat))));
  show("a pitch of 32", create(pitched(memory, 4, 4, 32)));
  show("a pitch of 48", create(pitched(memory, 4, 4, 48)));
  show("a pitch below the width", create(pitched(memory, 16, 4, 32)));
  show("pitched, no width", create(pitched(memory, 0, 4, 32)));
  show("pitched, no height", create(pitched(memory, 4, 0, 32)));
  show("pitched, an offset of 32", create(pitched(memory + 32, 4, 4, 32)));
  cudaResourceViewDesc view = {cudaResViewFormatUnsignedChar4, 8, 4};
  show("a view of the same size", create(array_of(Float), {}, &view));
  show("a view of another size", create(array_of(Byte), {}, &view));
  show("a view of linear memory", create(linear(memory, 64), {}, &view));
  view.width = 4;
  show("a narrower view", create(array_of(Float), {}, &view));
  const cudaResourceDesc plain = array_of(Float), flat = linear(memory, 64);
  cudaTextureObject_t texture;
  show("no settings", cudaCreateTextureObject(&texture, &plain, nullptr, nullptr));
  show("destroying no texture", cudaDestroyTextureObject(0));

  cudaSurfaceObject_t surface;
  show("a surface without its flag", cudaCreateSurfaceObject(&surface, &plain));
  show("a surface over linear memory", cudaCreateSurfaceObject(&surface, &flat));
  show("destroying no surface", cudaDestroySurfaceObject(0));
}

static void copies(char* memory) {
  static char host[4096];
  const cudaArray_t flat = array_of(Float).res.array.array, deep = array_of(Float, 4, 2).res.array.array;
  show("too wide", cudaMemcpy2DToArray(flat, 4, 0, host, 32, 32, 4, cudaMemcpyHostToDevice));
  show("too high", cudaMemcpy2DToArray(flat, 0, 1, host, 32, 32, 4, cudaMemcpyHostToDevice));
  show("part of a texel", cudaMemcpy2DToArray(flat, 0, 0, host, 32, 30, 4, cudaMemcpyHostToDevice));
  show("from within a texel", cudaMemcpy2DToArray(flat, 2, 0, host, 32, 16, 4, cudaMemcpyHostToDevice));
  show("a narrow pitch", cudaMemcpy2DToArray(flat, 0, 0, host, 16, 32, 4, cudaMemcpyHostToDevice));
  show("a narrow pitch for one row", cudaMemcpy2DToArray(flat, 0, 0, host, 0, 32, 1, cudaMemcpyHostToDevice));
  show("nothing", cudaMemcpy2DToArray(flat, 0, 0, host, 32, 0, 4, cudaMemcpyHostToDevice));
  show("to an array on the host", cudaMemcpy2DToArray(flat, 0, 0, memory, 32, 32, 4, cudaMemcpyDeviceToHost));
  show("from an array on the host", cudaMemcpy2DFromArray(memory, 32, flat, 0, 0, 32, 4, cudaMemcpyHostToDevice));
  show("to no array", cudaMemcpy2DToArray(nullptr, 0, 0, host, 32, 32, 4, cudaMemcpyHostToDevice));
  show("2-D to 3-D", cudaMemcpy2DToArray(deep, 0, 0, host, 32, 32, 4, cudaMemcpyHostToDevice));
  show("too many bytes", cudaMemcpyToArray(flat, 4, 0, host, 128, cudaMemcpyHostToDevice));

  cudaMemcpy3DParms good = {};
  good.srcPtr = make_cudaPitchedPtr(host, 32, 8, 4);
  good.dstArray = deep;
  good.extent = make_cudaExtent(8, 4, 2);
  good.kind = cudaMemcpyHostToDevice;
  const auto changed = [&](const char* what, auto change) {
    cudaMemcpy3DParms copy = good;
    change(copy);
    show(what, cudaMemcpy3D(&copy));
  };
  changed("3-D", [](auto&) {});
  changed("3-D, too deep", [](auto& c) { c.dstPos.z = 1; });
  changed("3-D, too wide", [](auto& c) { c.dstPos.x = 1; });
  changed("3-D, a narrow pitch", [](auto& c) { c.srcPtr.pitch = 16; });
  changed("3-D, low slices", [](auto& c) { c.srcPtr.ysize = 2; });
  changed("3-D, one slice of no height", [](auto& c) { c.srcPtr.ysize = 0, c.extent.depth = 1; });
  changed("3-D, one row of no pitch", [](auto& c) { c.srcPtr.pitch = 0, c.extent.height = c.extent.depth = 1; });
  changed("3-D, no depth", [](auto& c) { c.extent.depth = 0; });
  changed("3-D, two targets", [&](auto& c) { c.dstPtr = make_cudaPitchedPtr(memory, 32, 8, 4); });
  changed("3-D, no source", [](auto& c) { c.srcPtr = {}; });
  changed("3-D, to the host", [](auto& c) { c.kind = cudaMemcpyDeviceToHost; });
  changed("3-D, with the kind left at 0", [](auto& c) { c.kind = cudaMemcpyHostToHost; });
  changed("3-D, from other texels", [](auto& c) {
    c.srcPtr = {};
    c.srcArray = array_of(Byte, 4, 2).res.array.array;
    c.kind = cudaMemcpyDeviceToDevice;
  });
}

int main() {
  char* memory;
  cudaMalloc(&memory, 4096);
  arrays();
  textures(memory);
  copies(memory);
}
