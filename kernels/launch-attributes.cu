// Launches with attributes: hints, a cooperative grid, a dependent launch and its events.
#include <cooperative_groups.h>
#include <cuda_runtime.h>

#include <cstdio>

constexpr int Blocks = 4, Threads = 64, Count = Blocks * Threads;

__global__ void fill(int* data, double scale, long long shift) {
  extern __shared__ int box[];
  box[threadIdx.x] = threadIdx.x * scale + shift;
  __syncthreads();
  data[blockIdx.x * Threads + threadIdx.x] = box[Threads - 1 - threadIdx.x] + blockIdx.x;
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

template <int Factor> __global__ void follow(int* data) {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
  data[blockIdx.x * Threads + threadIdx.x] *= Factor;
}

__global__ void reverse(int* data) {
  auto grid = cooperative_groups::this_grid();
  const int value = data[Count - 1 - grid.thread_rank()];
  grid.sync();
  data[grid.thread_rank()] = value;
}

__global__ void nothing() {}

int* data;

void report(const char* name, cudaError_t status, cudaStream_t stream) {
  int host[Count];
  cudaMemcpyAsync(host, data, sizeof host, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  unsigned hash = 0;
  for (int value : host) hash = hash * 31 + value;
  std::printf("%-12s %d %08x\n", name, status == cudaSuccess, hash);
}

int main() {
  cudaStream_t stream, other;
  cudaEvent_t event;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&other);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaMalloc(&data, Count * sizeof(int));

  cudaLaunchConfig_t config = {0};
  config.gridDim = Blocks;
  config.blockDim = dim3(Threads);
  config.dynamicSmemBytes = Threads * sizeof(int);
  config.stream = stream;
  report("plain", cudaLaunchKernelEx(&config, fill, data, 3, 'a'), stream);
  report("no arguments", cudaLaunchKernelEx(&config, nothing), stream);

  cudaLaunchAttribute attributes[6] = {};
  attributes[0].id = cudaLaunchAttributePriority;
  attributes[0].val.priority = 0;
  attributes[1].id = cudaLaunchAttributeAccessPolicyWindow;
  cudaAccessPolicyWindow& window = attributes[1].val.accessPolicyWindow;
  window.base_ptr = data;
  window.num_bytes = 256;
  window.hitRatio = 0.5f;
  window.hitProp = cudaAccessPropertyPersisting;
  window.missProp = cudaAccessPropertyStreaming;
  attributes[2].id = cudaLaunchAttributeMemSyncDomain;
  attributes[2].val.memSyncDomain = cudaLaunchMemSyncDomainRemote;
  attributes[3].id = cudaLaunchAttributeClusterDimension;
  attributes[3].val.clusterDim.x = attributes[3].val.clusterDim.y = attributes[3].val.clusterDim.z = 1;
  attributes[4].id = cudaLaunchAttributeIgnore;
  attributes[5].id = cudaLaunchAttributePreferredSharedMemoryCarveout;
  attributes[5].val.sharedMemCarveout = 50;
  config.attrs = attributes;
  config.numAttrs = 6;
  report("hints", cudaLaunchKernelEx(&config, fill, data, 2.5f, -7), stream);

  cudaLaunchAttributeValue value;
  value.programmaticStreamSerializationAllowed = 1;
  attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attributes[0].val = value;
  config.numAttrs = 1;
  fill<<<Blocks, Threads, Threads * sizeof(int), stream>>>(data, 5, 1);
  report("dependent", cudaLaunchKernelEx(&config, &follow<3>, data), stream);

  attributes[0].id = cudaLaunchAttributeCooperative;
  attributes[0].val.cooperative = 1;
  void* arguments[] = {&data};
  report("cooperative", cudaLaunchKernelExC(&config, (const void*)reverse, arguments), stream);

  attributes[0].id = cudaLaunchAttributeProgrammaticEvent;
  attributes[0].val.programmaticEvent = {event, 0, 0};
  const cudaError_t status = cudaLaunchKernelEx(&config, fill, data, 9, 2);
  cudaStreamWaitEvent(other, event, 0);
  follow<5><<<Blocks, Threads, 0, other>>>(data);
  report("event", status, other);

  config.numAttrs = 0;
  config.blockDim = 2048;
  report("too large", cudaLaunchKernelEx(&config, nothing), stream);
}
