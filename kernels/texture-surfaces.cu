// Surfaces of each shape and boundary mode, textures over what they wrote, views, queries and copies of arrays.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#define CHECK(call) do { if ((call) != cudaSuccess) std::printf("line %d failed\n", __LINE__); } while (0)

constexpr int W = 4, Threads = 64;
__device__ int results[Threads];

static void show(const char* name, const std::vector<int>& values) {
  unsigned hash = 0;
  for (int v : values) hash = hash * 31 + v;
  std::printf("%-24s %08x %d %d\n", name, hash, values.front(), values.back());
}

static void show_results(const char* name) {
  std::vector<int> values(Threads);
  CHECK(cudaMemcpyFromSymbol(values.data(), results, sizeof results));
  show(name, values);
}

struct Array {
  cudaResourceDesc resource = {};
  cudaExtent extent;
  cudaSurfaceObject_t surface = 0;

  Array(size_t height, size_t depth, unsigned flags = 0) : extent(make_cudaExtent(W, height ? height : 1, depth ? depth : 1)) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(W, height, depth), flags | cudaArraySurfaceLoadStore));
    std::vector<int> values(W * extent.height * extent.depth);
    std::iota(values.begin(), values.end(), 0x01020304);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(values.data(), W * sizeof(int), W, extent.height);
    copy.dstArray = *this;
    copy.extent = extent;
    copy.kind = cudaMemcpyDefault;
    CHECK(cudaMemcpy3D(&copy));
    CHECK(cudaCreateSurfaceObject(&surface, &resource));
  }
  ~Array() {
    CHECK(cudaDestroySurfaceObject(surface));
    CHECK(cudaFreeArray(*this));
  }
  operator cudaArray_t() const { return resource.res.array.array; }

  void print(const char* name) const {
    std::vector<int> values(W * extent.height * extent.depth);
    cudaMemcpy3DParms copy = {};
    copy.srcArray = *this;
    copy.dstPtr = make_cudaPitchedPtr(values.data(), W * sizeof(int), W, extent.height);
    copy.extent = extent;
    copy.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&copy));
    show(name, values);
  }
};

template <class T, cudaSurfaceBoundaryMode Mode> __global__ void read(cudaSurfaceObject_t s, int shape) {
  const int i = threadIdx.x, x = (i % 7 * 3 % 7 - 1) * int(sizeof(T)) * (sizeof(T) < 4 ? 4 : 1), y = i % 6 - 1, z = i % 5 - 1;
  T v;
  switch (shape) {
  case 0: surf1Dread(&v, s, x, Mode); break;
  case 1: v = surf2Dread<T>(s, x, y, Mode); break;
  case 2: surf3Dread(&v, s, x, y, z, Mode); break;
  case 3: v = surf1DLayeredread<T>(s, x, z, Mode); break;
  case 4: surf2DLayeredread(&v, s, x, y, z, Mode); break;
  case 5: v = surfCubemapread<T>(s, x, y, i % 6, Mode); break;
  default: surfCubemapLayeredread(&v, s, x, y, i % 12, Mode);
  }
  results[i] = 0;
  for (unsigned k = 0; k < sizeof v; ++k) results[i] = results[i] * 3 + reinterpret_cast<unsigned char*>(&v)[k];
}

template <cudaSurfaceBoundaryMode Mode> __global__ void write(cudaSurfaceObject_t s, int shape, int i) {
  const int x = (i % 7 - 1) * 4, y = i % 6 - 1, z = i % 5 - 1;
  switch (shape) {
  case 0: surf1Dwrite(i, s, x, Mode); break;
  case 1: surf2Dwrite(make_uchar4(i, 1, 2, 3), s, x, y, Mode); break;
  case 2: surf3Dwrite(float(i), s, x, y, z, Mode); break;
  case 3: surf1DLayeredwrite(short(i), s, x + 2, z, Mode); break;
  case 4: surf2DLayeredwrite<int>(i, s, x, y, z, Mode); break;
  case 5: surfCubemapwrite(make_int2(i, -i), s, x * 2, y, i % 6, Mode); break;
  default: surfCubemapLayeredwrite(i, s, x, y, i % 12, Mode);
  }
}

template <cudaSurfaceBoundaryMode Mode> static void surfaces(const char* mode) {
  const Array arrays[] = {{0, 0}, {3, 0}, {3, 2}, {0, 2, cudaArrayLayered}, {3, 2, cudaArrayLayered},
                          {W, 6, cudaArrayCubemap}, {W, 12, cudaArrayCubemap | cudaArrayLayered}};
  for (int shape = 0; shape < 7; ++shape) {
    std::printf("%s, shape %d\n", mode, shape);
    read<int, Mode><<<1, Threads>>>(arrays[shape].surface, shape);
    show_results("  texels");
    read<unsigned char, Mode><<<1, Threads>>>(arrays[shape].surface, shape);
    show_results("  bytes");
    read<uint2, Mode><<<1, Threads>>>(arrays[shape].surface, shape);
    show_results("  pairs");
    // One at a time, since clamped writes meet.
    for (int i = 0; i < 21; ++i) write<Mode><<<1, 1>>>(arrays[shape].surface, shape, i);
    arrays[shape].print("  written");
  }
}

__global__ void negate(cudaSurfaceObject_t s) {
  const int x = threadIdx.x % W * sizeof(int), y = threadIdx.x / W;
  surf2Dwrite(-surf2Dread<int>(s, x, y), s, x, y);
}

// The handle comes from memory, and differs between lanes.
__global__ void sample(const cudaTextureObject_t* textures) {
  int v;
  tex2D(&v, textures[threadIdx.x % 2], threadIdx.x % 5, threadIdx.x % 3);
  results[threadIdx.x] = v;
}

__global__ void sample_view(cudaTextureObject_t t) {
  const float4 v = tex2DLayered<float4>(t, threadIdx.x % W, threadIdx.x % 3, threadIdx.x % 4);
  results[threadIdx.x] = rintf(v.x * 255) + 1000 * rintf(v.w * 255);
}

static void textures() {
  const Array first(3, 0), second(2, 0), layers(3, 4, cudaArrayLayered);
  cudaTextureDesc settings = {};
  settings.addressMode[1] = cudaAddressModeBorder;
  cudaTextureObject_t* handles;
  CHECK(cudaMallocManaged(&handles, 2 * sizeof *handles));
  CHECK(cudaCreateTextureObject(&handles[0], &first.resource, &settings, nullptr));
  CHECK(cudaCreateTextureObject(&handles[1], &second.resource, &settings, nullptr));
  negate<<<1, 3 * W>>>(first.surface);
  sample<<<1, Threads>>>(handles);
  show_results("seen by a texture");

  cudaResourceViewDesc view = {cudaResViewFormatUnsignedChar4, W, 3, 4, 0, 0, 1, 2};
  cudaTextureObject_t viewed;
  CHECK(cudaCreateTextureObject(&viewed, &layers.resource, &settings, &view));
  sample_view<<<1, Threads>>>(viewed);
  show_results("through a view");

  cudaResourceDesc resource, of_surface;
  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags;
  settings = {}, view = {};
  CHECK(cudaGetTextureObjectResourceDesc(&resource, viewed));
  CHECK(cudaGetTextureObjectTextureDesc(&settings, viewed));
  CHECK(cudaGetTextureObjectResourceViewDesc(&view, viewed));
  CHECK(cudaGetSurfaceObjectResourceDesc(&of_surface, layers.surface));
  CHECK(cudaArrayGetInfo(&format, &extent, &flags, resource.res.array.array));
  std::printf("queries %d %d %u, %d bits, %zu %zu %zu, %u\n", of_surface.res.array.array == resource.res.array.array,
              int(settings.addressMode[1]), view.lastLayer, format.x, extent.width, extent.height, extent.depth, flags);
}

static void copies() {
  const Array from(4, 0), to(4, 0), cube(3, 3), other(3, 3);
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  int* buffer;
  CHECK(cudaMallocHost(&buffer, 64 * sizeof(int)));
  std::iota(buffer, buffer + 64, 100);
  CHECK(cudaMemcpyToArray(from, 8, 0, buffer, 9 * sizeof(int), cudaMemcpyHostToDevice));
  from.print("bytes across rows");
  CHECK(cudaMemcpy2DArrayToArray(to, 4, 1, from, 8, 0, 8, 3));
  to.print("array to array");
  CHECK(cudaMemcpyArrayToArray(to, 0, 3, from, 0, 1, 3 * sizeof(int)));
  CHECK(cudaMemcpy2DFromArrayAsync(buffer, 20, to, 4, 1, 12, 3, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaMemcpy2DToArrayAsync(from, 0, 2, buffer, 24, 16, 2, cudaMemcpyHostToDevice, stream));
  CHECK(cudaMemcpyFromArrayAsync(buffer + 32, from, 4, 1, 8 * sizeof(int), cudaMemcpyDeviceToHost, stream));
  CHECK(cudaStreamSynchronize(stream));
  show("in a stream", {buffer, buffer + 64});

  cudaMemcpy3DParms copy = {};
  copy.srcArray = cube, copy.srcPos = make_cudaPos(1, 0, 1);
  copy.dstArray = other, copy.dstPos = make_cudaPos(2, 1, 0);
  copy.extent = make_cudaExtent(2, 2, 2);
  copy.kind = cudaMemcpyDeviceToDevice;
  CHECK(cudaMemcpy3DAsync(&copy, stream));
  other.print("a box");

  copy.srcArray = nullptr, copy.srcPtr = make_cudaPitchedPtr(buffer, 20, 5, 3), copy.srcPos = make_cudaPos(0, 1, 1);
  copy.kind = cudaMemcpyHostToDevice;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy));
  CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  CHECK(cudaGraphLaunch(runnable, stream));
  other.print("a box, by a graph");
}

int main() {
  surfaces<cudaBoundaryModeZero>("zero");
  surfaces<cudaBoundaryModeClamp>("clamp");
  textures();
  copies();
}
