// Devices, their sizes and their memory.
//
// RUN: sim-build gfx942 %t %s -- -Wno-unused-result

#include "Inputs/expect.h"

#include <map>
#include <string>
#include <sys/resource.h>

__device__ int own = 1;
__managed__ int common = 0;

__global__ void add(int *to, int amount) { *to += own += amount; }
__global__ void count() { ++common; }
__global__ void choose(int *first, int *second, bool takes_second) { *(takes_second ? second : first) = 1; }

int *on_device(int device) {
  int *memory;
  OK(hipSetDevice(device));
  OK(hipMalloc(&memory, 4));
  OK(hipMemset(memory, 0, 4));
  return memory;
}

int read(const int *memory) {
  int value;
  OK(hipMemcpy(&value, memory, 4, hipMemcpyDeviceToHost));
  return value;
}

// RUN: %t two
void two() {
  int *first = on_device(0), *second = on_device(1), answer;
  add<<<1, 1>>>(second, 20);
  count<<<1, 1>>>();
  hipEvent_t event;
  OK(hipEventCreate(&event));
  OK(hipSetDevice(0));
  EXPECT(hipEventRecord(event, nullptr) == hipErrorInvalidHandle);
  add<<<1, 1>>>(first, 10);
  count<<<1, 1>>>();
  OK(hipDeviceSynchronize());
  EXPECT(common == 1);
  EXPECT(read(first) == 11 && read(second) == 21 && common == 2);

  hipPointerAttribute_t about;
  OK(hipPointerGetAttributes(&about, second));
  EXPECT(about.device == 1);
  char bus[16];
  OK(hipDeviceGetPCIBusId(bus, sizeof bus, 1));
  OK(hipDeviceGetByPCIBusId(&answer, bus));
  EXPECT(answer == 1);

  OK(hipMemcpyPeer(second, 1, first, 0, 4));
  EXPECT(read(second) == 11);
  choose<<<1, 1>>>(first, second, false);
  EXPECT(read(first) == 1);
  OK(hipDeviceCanAccessPeer(&answer, 0, 1));
  EXPECT(answer == 1 && hipDeviceDisablePeerAccess(1) == hipErrorPeerAccessNotEnabled);
  OK(hipDeviceEnablePeerAccess(1, 0));
  EXPECT(hipDeviceEnablePeerAccess(1, 0) == hipErrorPeerAccessAlreadyEnabled);
  choose<<<1, 1>>>(first, second, true);
  OK(hipDeviceReset());
  EXPECT(read(second) == 1 && hipFree(first) == hipErrorInvalidValue);
}

// RUN: %exits 86 %t no_access 2>&1 | FileCheck %s --check-prefix=PEER
// PEER: invalid write of 4 bytes in the memory of device 1, with no peer access enabled
void no_access() {
  int *second = on_device(1), *first = on_device(0);
  choose<<<1, 1>>>(first, second, true);
}

// RUN: env HIPSHIFT_SIM_DEVICES=3 HIPSHIFT_SIM_COMPUTE_UNITS=5 HIPSHIFT_SIM_MEMORY=1000 %t sized
// RUN: %exits 86 env HIPSHIFT_SIM_DEVICES=9 %t sized 2>&1 | FileCheck %s --check-prefix=MANY
// MANY: HIPSHIFT_SIM_DEVICES is 9; the limit is 8
void sized() {
  int devices;
  hipDeviceProp_t p;
  OK(hipGetDeviceCount(&devices));
  OK(hipGetDeviceProperties(&p, 2));
  EXPECT(devices == 3 && p.multiProcessorCount == 5 && p.totalGlobalMem == 1000);
  void *memory;
  OK(hipMalloc(&memory, 1000));
  EXPECT(hipMalloc(&memory, 1) == hipErrorOutOfMemory);
  on_device(1);
}

// RUN: env HIP_VISIBLE_DEVICES=1 %t visible | grep '^1 hipSuccess hipSuccess'
// RUN: env HIP_VISIBLE_DEVICES=1,0 %t visible | grep '^2 '
// RUN: env HIP_VISIBLE_DEVICES=0,5,1 %t visible | grep '^1 '
// RUN: env HIP_VISIBLE_DEVICES= %t visible | grep '^2 '
// RUN: env HIP_VISIBLE_DEVICES=-1 %t visible | grep '^0 hipErrorNoDevice hipErrorNoDevice'
// RUN: env ROCR_VISIBLE_DEVICES=1 %t visible | grep '^1 '
// RUN: env ROCR_VISIBLE_DEVICES=1 HIP_VISIBLE_DEVICES=1 %t visible | grep '^0 '
void visible() {
  int devices = -1;
  void *memory;
  hipError_t counted = hipGetDeviceCount(&devices);
  printf("%d %s %s\n", devices, hipGetErrorName(counted), hipGetErrorName(hipMalloc(&memory, 4)));
}

// RUN: %t fresh
void fresh() {
  int *memory[5];
  size_t huge = size_t(20) << 30;
  OK(hipMalloc(&memory[0], 4));
  OK(hipHostMalloc(&memory[1], 4));
  OK(hipMallocManaged(&memory[2], 4));
  OK(hipMallocAsync(&memory[3], 4, nullptr));
  OK(hipMalloc(&memory[4], huge));
  OK(hipMemset(memory[4], 0, 1 << 20));
  memory[4] += huge / 4 - (1 << 22);
  for (int *each : memory)
    EXPECT(read(each) == int(0xcdcdcdcd));
}

size_t peak_megabytes() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss >> 10;
}

// Small allocations share pages, and freed memory goes back to the system.
// RUN: %t footprint
void footprint() {
  void *memory;
  on_device(0);
  size_t before = peak_megabytes();
  for (int i = 0; i < 50'000; ++i) {
    OK(hipMalloc(&memory, 1024));
    OK(hipFree(memory));
  }
  EXPECT(peak_megabytes() - before < 10);
  for (int i = 0; i < 100 << 10; ++i)
    OK(hipMalloc(&memory, 1024));
  EXPECT(peak_megabytes() - before < 150 + 20);
}

int main(int, char **arguments) {
#define CASE(name) {#name, name}
  std::map<std::string, void (*)()> cases = {CASE(two), CASE(no_access), CASE(sized), CASE(fresh),
                                             CASE(footprint), CASE(visible)};
  cases.at(arguments[1])();
}
