// Calls that CUDA accepts, and that ROCm refuses or answers differently.
#include <cstdint>
#include <cstdio>

#define FROM_SYMBOL(...) cudaMemcpyFromSymbol(__VA_ARGS__)
#define RUNTIME(name) cuda##name

__device__ int weights[4];
__constant__ int gain;

__global__ void amplify() { weights[threadIdx.x] *= gain; }

// Dynamic shared memory starts at a multiple of 16 bytes, also behind an int.
__global__ void misalignment(int *result) {
  __shared__ int first;
  extern __shared__ char pool[];
  first = *result;
  __syncthreads();
  pool[threadIdx.x] = 1;
  __syncthreads();
  *result = first + (pool - reinterpret_cast<char *>(&first)) % 16;
}

static void show(const char *what, cudaError_t status) {
  std::printf("%s: %s\n", what, status == cudaSuccess ? "ok" : "refused");
}

template <class T>
static cudaError_t upload(T &symbol, const T &value, cudaMemcpyKind kind) {
  return cudaMemcpyToSymbolAsync(symbol, &value, sizeof value, 0, kind);
}

static void copy_symbols() {
  int in[4] = {3, 5, 7, 11}, out[4] = {}, *copy;
  cudaMalloc(&copy, sizeof in);
  show("to a symbol",
       cudaMemcpyToSymbol(weights, in, sizeof in, 0, cudaMemcpyDefault));
  show("to a symbol, later", upload(gain, 2, cudaMemcpyDefault));
  amplify<<<1, 4>>>();
  show("from a symbol to the device",
       cudaMemcpyFromSymbolAsync(copy, weights, sizeof in, 0,
                                 cudaMemcpyDefault, 0));
  show("from the device to a symbol",
       cudaMemcpyToSymbol(weights, copy, sizeof(int), 3 * sizeof(int),
                          cudaMemcpyDefault));
  show("from a symbol",
       FROM_SYMBOL(out, weights, sizeof out, 0, cudaMemcpyDefault));
  std::printf("  %d %d %d %d\n", out[0], out[1], out[2], out[3]);
}

static void show_attributes(const char *what, const void *pointer) {
  cudaPointerAttributes attributes{};
  attributes.type = cudaMemoryTypeDevice;
  show(what, cudaPointerGetAttributes(&attributes, pointer));
  std::printf("  unregistered %d\n",
              attributes.type == cudaMemoryTypeUnregistered);
}

static void pass_null() {
  show("free null", cudaFreeAsync(nullptr, 0));
  cudaError_t (*release)(void *, cudaStream_t) = cudaFreeAsync;
  show("free null through a pointer", release(nullptr, 0));
  show("free null by a pasted name", RUNTIME(FreeAsync)(nullptr, 0));

  unsigned flags = 99;
  show_attributes("attributes of null", nullptr);
  show_attributes("attributes of host memory", &flags);
  show("flags of stream 0", cudaStreamGetFlags(0, &flags));
  std::printf("  %u\n", flags);
}

static void ask_device() {
  cudaDeviceProp device;
  int shared = 0, blocks = 0;
  cudaGetDeviceProperties(&device, 0);
  cudaDeviceGetAttribute(&shared, cudaDevAttrMaxSharedMemoryPerMultiprocessor,
                         0);
  cudaDeviceGetAttribute(&blocks, cudaDevAttrMaxBlocksPerMultiprocessor, 0);
  std::printf("unified addressing %d\n", device.unifiedAddressing);
  std::printf("shared memory of one multiprocessor %d\n",
              device.sharedMemPerMultiprocessor == size_t(shared));
  std::printf("at least 16 blocks %d %d\n",
              device.maxBlocksPerMultiProcessor >= 16, blocks >= 16);
}

int main() {
  copy_symbols();
  pass_null();
  ask_device();

  int *pinned;
  unsigned flags = 0;
  cudaHostAlloc(&pinned, sizeof(int), cudaHostAllocPortable);
  cudaHostGetFlags(&flags, pinned);
  std::printf("portable memory is mapped %d\n",
              (flags & cudaHostAllocMapped) != 0);
  *pinned = 0;
  misalignment<<<1, 1, 64>>>(pinned);
  cudaDeviceSynchronize();
  std::printf("dynamic shared memory is off by %d\n", *pinned);
}
