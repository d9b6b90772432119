// The runtime interface, used through ROCm's own header.
//
// RUN: sim-build gfx942 %t %s -- -Wno-deprecated-declarations
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not='not true'

#include "Inputs/expect.h"

#include <string>

__constant__ int weights[4] = {1, 2, 3, 4};

__global__ void add(int *data, int amount) { data[threadIdx.x] += amount * weights[threadIdx.x]; }
__global__ void twice(int *data) { data[threadIdx.x] *= 2; }

__global__ void __launch_bounds__(256) bounded(int *data) {
  __shared__ volatile int slots[4096];
  slots[threadIdx.x] = *data;
}

void device() {
  hipDeviceProp_t p;
  OK(hipGetDeviceProperties(&p, 0));
  EXPECT(p.name == std::string("simulated gfx942"));
  EXPECT(p.gcnArchName == std::string("gfx942:sramecc+:xnack-"));
  EXPECT(p.major == 9 && p.minor == 4 && p.warpSize == 64 && p.multiProcessorCount == 304);
  EXPECT(p.sharedMemPerBlock == 65536 && p.totalGlobalMem == 192ull << 30);
  EXPECT(p.arch.hasDoubles && p.arch.has3dGrid && !p.arch.hasDynamicParallelism);
#define SAME(field, attribute)                                                           \
  do {                                                                                   \
    int value = 0;                                                                       \
    OK(hipDeviceGetAttribute(&value, hipDeviceAttribute##attribute, 0));                 \
    EXPECT(value != 0 && value == int(p.field));                                         \
  } while (false)
  SAME(maxThreadsPerBlock, MaxThreadsPerBlock);
  SAME(maxGridSize[1], MaxGridDimY);
  SAME(clockRate, ClockRate);
  SAME(l2CacheSize, L2CacheSize);
  SAME(managedMemory, ManagedMemory);
  SAME(cooperativeLaunch, CooperativeLaunch);
  SAME(memoryPoolsSupported, MemoryPoolsSupported);
  SAME(maxSharedMemoryPerMultiProcessor, MaxSharedMemoryPerMultiprocessor);

  EXPECT(hipSetDevice(2) == hipErrorInvalidDevice);
  EXPECT(hipPeekAtLastError() == hipErrorInvalidDevice);
  EXPECT(hipGetLastError() == hipErrorInvalidDevice);
  OK(hipGetLastError());
  EXPECT(hipGetErrorName(hipErrorOutOfMemory) == std::string("hipErrorOutOfMemory"));
  EXPECT(hipGetErrorString(hipErrorOutOfMemory) == std::string("out of memory"));
}

void memory() {
  char *bytes, host[2][2][3] = {{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}}, back[4] = {};
  EXPECT(hipMalloc(&bytes, 193ull << 30) == hipErrorOutOfMemory);
  size_t before, after, total;
  OK(hipMemGetInfo(&before, &total));
  OK(hipMalloc(&bytes, 8));
  OK(hipMemGetInfo(&after, &total));
  EXPECT(before - after == 8);
  EXPECT(hipMemcpy(bytes, host, 9, hipMemcpyHostToDevice) == hipErrorInvalidValue);
  EXPECT(hipMemset(bytes + 1, 0, 8) == hipErrorInvalidValue);
  OK(hipMemsetD16(bytes, 0x0102, 4));
  OK(hipMemcpyDtoH(back, bytes + 6, 2));
  EXPECT(back[0] == 2 && back[1] == 1);
  hipPointerAttribute_t about;
  OK(hipPointerGetAttributes(&about, bytes + 3));
  EXPECT(about.type == hipMemoryTypeDevice && about.devicePointer == bytes + 3);
  EXPECT(hipFree(bytes + 1) == hipErrorInvalidValue);
  OK(hipFree(bytes));
  EXPECT(hipFree(bytes) == hipErrorInvalidValue);

  hipMemcpy3DParms box = {};
  box.extent = {3, 2, 2};
  box.srcPtr = {host, 3, 3, 2};
  box.kind = hipMemcpyHostToDevice;
  OK(hipMalloc3D(&box.dstPtr, box.extent));
  OK(hipMemcpy3D(&box));
  size_t pitch = box.dstPtr.pitch;
  char *second = (char *)box.dstPtr.ptr + 2 * pitch;
  OK(hipMemset2D(second + 2, pitch, 99, 1, 2));
  OK(hipMemcpy2D(back, 2, second + 1, pitch, 2, 2, hipMemcpyDeviceToHost));
  EXPECT(pitch > 3 && back[0] == 8 && back[1] == 99 && back[2] == 11 && back[3] == 99);

  int own[4] = {}, *mapped, weight = 30;
  OK(hipHostRegister(own, sizeof own, hipHostRegisterMapped));
  OK(hipHostGetDevicePointer((void **)&mapped, own, 0));
  OK(hipMemcpyToSymbol(weights, &weight, 4, 8));
  EXPECT(hipMemcpyToSymbol(weights, &weight, 4, 16) == hipErrorInvalidValue);
  EXPECT(hipMemcpyToSymbol(own, &weight, 4) == hipErrorInvalidSymbol);
  add<<<1, 4>>>(mapped, 2);
  OK(hipDeviceSynchronize());
  EXPECT(own[1] == 4 && own[2] == 60);
  OK(hipHostUnregister(own));
  OK(hipDeviceReset());
  OK(hipMemcpyFromSymbol(&weight, weights, 4, 8));
  EXPECT(weight == 3);

  hipMemPool_t pool;
  uint64_t used, most;
  OK(hipDeviceGetDefaultMemPool(&pool, 0));
  OK(hipMallocAsync(&bytes, 1000, nullptr));
  OK(hipFreeAsync(bytes, nullptr));
  OK(hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &used));
  OK(hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemHigh, &most));
  EXPECT(used == 0 && most == 1000);
}

void launches() {
  int *data = managed<int>(4), blocks, threads;
  auto launch = [&](dim3 grid, dim3 block, size_t shared) {
    bounded<<<grid, block, shared>>>(data);
    return hipGetLastError();
  };
  OK(launch(1, 256, 49152));
  // CHECK: hipshift-sim: note: launch of bounded(int*) refused: 65537 bytes of shared memory; the limit is 65536
  EXPECT(launch(1, 256, 49153) == hipErrorInvalidValue);
  // CHECK: refused: 257 threads in a block; the limit is 256
  EXPECT(launch(1, 257, 0) == hipErrorLaunchFailure);
  EXPECT(launch(1, dim3(32, 33), 0) == hipErrorInvalidValue);
  EXPECT(launch(0, 1, 0) == hipErrorInvalidValue);
  EXPECT(launch(1 << 24, 256, 0) == hipErrorInvalidConfiguration);

  hipFuncAttributes about;
  OK(hipFuncGetAttributes(&about, (void *)bounded));
  EXPECT(about.sharedSizeBytes == 16384 && about.maxThreadsPerBlock == 256);
  EXPECT(hipFuncSetAttribute((void *)bounded, hipFuncAttributeMaxDynamicSharedMemorySize, 65536) ==
         hipErrorInvalidValue);
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 64, 0));
  EXPECT(blocks == 4);
  OK(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded));
  EXPECT(blocks == 4 * 304 && threads == 256);
  void *arguments[] = {&data};
  EXPECT(hipLaunchCooperativeKernel((void *)bounded, blocks + 1, threads, arguments, 0, 0) ==
         hipErrorCooperativeLaunchTooLarge);
}

void streams_and_graphs() {
  int *data = managed<int>(4);
  hipStream_t first, second;
  hipEvent_t start, end;
  OK(hipStreamCreate(&first));
  OK(hipStreamCreateWithFlags(&second, hipStreamNonBlocking));
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&end));

  float milliseconds;
  OK(hipEventRecord(start, first));
  EXPECT(hipEventElapsedTime(&milliseconds, start, end) == hipErrorInvalidHandle);
  add<<<1, 4, 0, first>>>(data, 1);
  OK(hipLaunchHostFunc(first, [](void *data) { *(int *)data += 10; }, data));
  OK(hipEventRecord(end, first));
  OK(hipEventSynchronize(end));
  OK(hipEventElapsedTime(&milliseconds, start, end));
  EXPECT(data[0] == 11 && milliseconds > 0);

  // Captured work, forked to another stream and joined again, waits for a launch.
  hipGraph_t graph;
  hipGraphExec_t ready;
  OK(hipStreamBeginCapture(first, hipStreamCaptureModeGlobal));
  add<<<1, 4, 0, first>>>(data, 1);
  OK(hipEventRecord(start, first));
  OK(hipStreamWaitEvent(second, start, 0));
  twice<<<1, 4, 0, second>>>(data);
  OK(hipEventRecord(end, second));
  OK(hipStreamWaitEvent(first, end, 0));
  OK(hipStreamEndCapture(first, &graph));
  EXPECT(data[0] == 11);

  // A node that is added last runs first if the others depend on it.
  hipGraphNode_t root, clear;
  size_t roots = 1;
  OK(hipGraphGetRootNodes(graph, &root, &roots));
  hipMemsetParams fill = {data, 4, 1, 0, 5, 4};
  OK(hipGraphAddMemsetNode(&clear, graph, nullptr, 0, &fill));
  OK(hipGraphAddDependencies(graph, &clear, &root, 1));
  OK(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
  OK(hipGraphLaunch(ready, second));
  OK(hipStreamSynchronize(second));
  EXPECT(data[0] == 12 && data[3] == 18);

  int amount = 10;
  void *arguments[] = {&data, &amount};
  hipKernelNodeParams changed = {4, nullptr, (void *)add, 1, arguments, 0};
  OK(hipGraphExecKernelNodeSetParams(ready, root, &changed));
  OK(hipGraphDestroy(graph));
  OK(hipGraphLaunch(ready, first));
  OK(hipStreamSynchronize(first));
  EXPECT(data[0] == 30);

  OK(hipStreamDestroy(first));
  EXPECT(hipStreamSynchronize(first) != hipSuccess);
}

int main() {
  device();
  memory();
  launches();
  streams_and_graphs();
}
