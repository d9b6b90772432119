// The ways in which the simulator stops a run, beside those of accesses.hip and races.hip.
//
// RUN: sim-build gfx942 %t %s
// DEFINE: %{stop} = sh -c '"$0" "$1" 2>&1; echo "status $?"' %t
// DEFINE: %{check} = FileCheck %s -DERROR='hipshift-sim: error:' --match-full-lines --check-prefix

#include "Inputs/expect.h"

#include <cassert>
#include <string>

__device__ bool is_culprit() { return blockIdx.y == 2 && threadIdx.x == 70; }

__global__ void store(int *data, long index) {
  if (is_culprit())
    data[index] = 1;
}
// RUN: %{stop} last | FileCheck %s --check-prefix=FINE
// FINE: status 0
// RUN: %{stop} past | %{check} PAST
// PAST:      before
// PAST-NEXT: [[ERROR]] invalid write of 4 bytes at offset 400 of an allocation of 400 bytes: kernel store(int*, long), block (0,2,0), thread (70,0,0), at {{.*}}stops.hip:[[#@LINE-6]]
// PAST-NEXT: status 86
// RUN: %{stop} under | %{check} UNDER
// UNDER: [[ERROR]] invalid write of 4 bytes at offset -4 of an allocation of 400 bytes: {{.*}}
// RUN: %{stop} freed | %{check} FREED
// FREED: [[ERROR]] invalid write of 4 bytes at 0x{{.*}}, in freed or unallocated device memory: {{.*}}
// RUN: %{stop} host | %{check} HOST
// HOST: [[ERROR]] invalid write of 4 bytes at 0x{{.*}}, in no device allocation: {{.*}}

__global__ void store_shared(int *data, int index) {
  __shared__ int slots[16];
  slots[is_culprit() ? index : 0] = 1;
  __syncthreads();
  *data = slots[data[1]];
}
// RUN: %{stop} shared | %{check} SHARED
// SHARED: [[ERROR]] invalid write of 4 bytes at offset 64 of 64 bytes of shared memory: kernel store_shared(int*, int), block (0,2,0), thread (70,0,0), at {{.*}}stops.hip:[[#@LINE-5]]

__global__ void load(int *data, int *from) {
  if (is_culprit())
    *data = from[2];
}
// RUN: %{stop} null | %{check} NULL
// NULL:      [[ERROR]] invalid read of 4 bytes at 0x8, in no device allocation: kernel load(int*, int*), block (0,2,0), thread (70,0,0), at {{.*}}stops.hip:[[#@LINE-3]]
// NULL-NEXT: status 86
// RUN: env HIPSHIFT_SIM_CHECKS=0 HIPSHIFT_SIM_OPTIMIZE=never %{stop} null | %{check} FAULT
// FAULT: [[ERROR]] memory fault at 0x8, in no device allocation: kernel load(int*, int*), block (0,2,0), thread (70,0,0), at {{.*}}stops.hip:[[#@LINE-6]]

__global__ void wait_for_nobody(volatile int *flag) {
  while (is_culprit() && !*flag) {
  }
}
// RUN: %{stop} wait | %{check} WAIT
// WAIT:      [[ERROR]] deadlock: {{.*}}: kernel wait_for_nobody(int volatile*), block (0,2,0), thread (70,0,0), at {{.*}}stops.hip:[[#@LINE-4]]
// WAIT-NEXT:   block (0,2,0), wave 1: running at {{.*}}stops.hip:[[#@LINE-5]]
// WAIT-NEXT: status 86

// The lane that has the lock cannot leave the loop before the others do.
__global__ void spin_lock(int *data) {
  while (atomicCAS(data, 0, 1) != 0) {
  }
  ++data[1];
  atomicExch(data, 0);
}
// RUN: %{stop} lock | %{check} LOCK
// LOCK: [[ERROR]] deadlock: {{.*}}: kernel spin_lock(int*), block (0,0,0), thread (1,0,0), at {{.*}}stops.hip:[[#@LINE-6]]

// A barrier of more blocks than the device holds at once.
__global__ void wait_for_all(int *count) {
  atomicAdd(count, 1);
  while (atomicAdd(count, 0) < gridDim.x) {
  }
}
// RUN: %{stop} crowd | %{check} CROWD
// CROWD: [[ERROR]] deadlock: {{.*}}: kernel wait_for_all(int*), block (0,0,0), thread (0,0,0), at {{.*}}stops.hip:[[#@LINE-4]]
// CROWD-NEXT: block (0,0,0) and {{[0-9]+}} more, wave 0: running at {{.*}}stops.hip:[[#@LINE-5]]

__global__ void assertion() { assert(!is_culprit()); }
// RUN: %{stop} assert | %{check} ASSERT
// ASSERT: {{.*}}stops.hip:[[#@LINE-2]]: void assertion(): Device-side assertion `!is_culprit()' failed.
// ASSERT: [[ERROR]] trap (a failed assertion, or abort): kernel assertion(), block (0,2,0), thread (70,0,0), at {{.*}}stops.hip:[[#@LINE-3]]

__device__ __noinline__ int descend(int depth) { return depth ? opaque(descend(opaque(depth + 1))) : 3; }
__global__ void recursion(int *data) { *data = descend(is_culprit()); }
// RUN: %{stop} stack | %{check} STACK
// STACK: [[ERROR]] stack overflow: kernel recursion(int*), block (0,2,0), thread (70,0,0), at {{.*}}stops.hip:[[#@LINE-3]]

// What is not simulated stops the run only when it is reached.
__global__ void lacking(int *data, int which) {
  using ints = int __attribute__((ext_vector_type(4)));
#ifdef __HIP_DEVICE_COMPILE__
  if (which == 1)
    *data = __builtin_amdgcn_smfmac_i32_16x16x64_i8({data[1], 1}, ints{}, ints{}, 0, 0, 0)[0];
  if (which == 2)
    asm volatile("v_bfrev_b32 %0, 1" : "=v"(*data));
#endif
}
// RUN: %{stop} unreached | FileCheck %s --check-prefix=FINE
// RUN: %{stop} intrinsic | %{check} INTRINSIC
// INTRINSIC: [[ERROR]] not simulated: llvm.amdgcn.smfmac.i32.16x16x64.i8: kernel lacking(int*, int), {{.*}}
// RUN: %{stop} asm | %{check} ASM
// ASM: [[ERROR]] not simulated: inline assembly 'v_bfrev_b32 $0, 1': kernel {{.*}}
// RUN: %{stop} function | %{check} FUNCTION
// FUNCTION:      [[ERROR]] not simulated: hipIpcGetMemHandle
// FUNCTION-NEXT: status 86

__global__ void greedy(int *data) {
  __shared__ volatile int slots[20000];
  *data = slots[threadIdx.x];
}
// RUN: %{stop} greedy | %{check} GREEDY
// GREEDY: [[ERROR]] kernel greedy(int*) needs 80000 bytes of shared memory; the limit is 65536

int main(int, char **argv) {
  std::string which = argv[1];
  int *data = managed<int>(100), on_host;
  dim3 grid(1, 3), block(128);
  hipIpcMemHandle_t handle;
  std::puts("before");
  if (which == "freed")
    OK(hipFree(data));

  if (which == "last" || which == "freed") store<<<grid, block>>>(data, 99);
  if (which == "past") store<<<grid, block>>>(data, 100);
  if (which == "under") store<<<grid, block>>>(data, -1);
  if (which == "host") store<<<grid, block>>>(&on_host, 0);
  if (which == "shared") store_shared<<<grid, block>>>(data, 16);
  if (which == "null") load<<<grid, block>>>(data, nullptr);
  if (which == "wait") wait_for_nobody<<<grid, block>>>(data);
  if (which == "lock") spin_lock<<<1, 2>>>(data);
  if (which == "crowd") wait_for_all<<<1000, 1, 65536>>>(data);
  if (which == "assert") assertion<<<grid, block>>>();
  if (which == "stack") recursion<<<grid, block>>>(data);
  if (which == "unreached") lacking<<<1, 1>>>(data, 0);
  if (which == "intrinsic") lacking<<<1, 1>>>(data, 1);
  if (which == "asm") lacking<<<1, 1>>>(data, 2);
  if (which == "function") OK(hipIpcGetMemHandle(&handle, data));
  if (which == "greedy") greedy<<<1, 1>>>(data);
  OK(hipGetLastError());
}
