// Braces fill CUDA's structs in CUDA's order, which HIP's do not share.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void add(int *p, int step) { p[blockIdx.x * blockDim.x + threadIdx.x] += step * blockIdx.x; }

int main() {
  int *p, step = 10, host[8];
  cudaMalloc(&p, sizeof host);
  cudaMemset(p, 0, sizeof host);
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t filled, added;
  cudaMemsetParams fill = {p, 0, 7, 4, 5, 1};
  cudaGraphAddMemsetNode(&filled, graph, nullptr, 0, &fill);
  void *arguments[] = {&p, &step};
  cudaKernelNodeParams launch = {(void *)add, dim3(4), dim3(2), 0, arguments, nullptr};
  cudaGraphAddKernelNode(&added, graph, &filled, 1, &launch);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0);
  cudaGraphLaunch(exec, 0);
  cudaMemcpy(host, p, sizeof host, cudaMemcpyDeviceToHost);
  for (int value : host)
    printf("%d\n", value);

  cudaAccessPolicyWindow window{p, 32, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  printf("%zu %g %d\n", window.num_bytes, window.hitRatio, window.hitProp == cudaAccessPropertyPersisting);
}
