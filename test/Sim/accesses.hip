// Stray and misaligned accesses stop the run at the user's line, with and without optimisation.
//
// RUN: sim-build gfx942 %t %s
// RUN: sim-build gfx1100 %t.O0 %s -- -O0 -g
// DEFINE: %{case} =
// DEFINE: %{run} = sh -c 'when=always; for p; do HIPSHIFT_SIM_OPTIMIZE=$when "$p" %{case} 2>&1; echo "status $?"; when=never; done' - %t %t.O0
// DEFINE: %{check} = FileCheck %s -DERROR='hipshift-sim: error:' --match-full-lines --check-prefix

#include "Inputs/expect.h"

#include <string>

__device__ bool is_culprit() { return threadIdx.x == 70; }

__global__ void load(int *data, const int *from) {
  if (is_culprit())
    *data = __ldg(from);
}
// REDEFINE: %{case} = past
// RUN: %{run} | %{check} PAST
// PAST-COUNT-2: [[ERROR]] invalid read of 4 bytes at offset 4096 of an allocation of 4096 bytes: kernel load(int*, int const*), block (0,0,0), thread (70,0,0), at {{.*}}accesses.hip:[[#@LINE-4]]
// PAST-NEXT:    status 86
// RUN: env HIPSHIFT_SIM_CHECKS=0 %t past
// RUN: env HIPSHIFT_SIM_CHECKS=memory %exits 86 %t past
// RUN: env HIPSHIFT_SIM_CHECKS=no %exits 86 %t past 2>&1 | %{check} SETTING
// SETTING: [[ERROR]] HIPSHIFT_SIM_CHECKS is 'no', not 0, 1 or memory
// REDEFINE: %{case} = pageable
// RUN: %{run} | %{check} PAGEABLE
// PAGEABLE-COUNT-2: [[ERROR]] invalid read of 4 bytes at 0x{{.*}}, in no device allocation: {{.*}}
// REDEFINE: %{case} = odd
// RUN: %{run} | %{check} ODD
// ODD-COUNT-2: [[ERROR]] misaligned read of 4 bytes at offset 2 of an allocation of 4096 bytes, whose type needs an alignment of 4: {{.*}}

__global__ void add(int *data) { atomicAdd(data + threadIdx.x, 1); }
// REDEFINE: %{case} = atomic
// RUN: %{run} | %{check} ATOMIC
// ATOMIC-COUNT-2: [[ERROR]] invalid write of 4 bytes at offset 4096 {{.*}}, thread (127,0,0), at {{.*}}accesses.hip:[[#@LINE-3]]

// The read would land in the other array.
__global__ void neighbours(int *data, int index) {
  __shared__ int first[128], second[128];
  first[threadIdx.x] = second[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = first[is_culprit() ? index : 0] + second[data[512]];
}
// REDEFINE: %{case} = shared
// RUN: %{run} | %{check} SHARED
// SHARED-COUNT-2: [[ERROR]] invalid read of 4 bytes at offset 512 of 512 bytes of shared memory: {{.*}}accesses.hip:[[#@LINE-4]]

__global__ void quads(float *data) {
  __shared__ int last;
  extern __shared__ float tile[];
  if (threadIdx.x == 0)
    last = blockDim.x - 1;
  tile[threadIdx.x] = 1;
  __syncthreads();
  auto *as_quads = reinterpret_cast<float4 *>(tile);
  float4 quad = as_quads[(last - threadIdx.x) / 4];
  data[threadIdx.x] = quad.x + quad.y + quad.z + quad.w;
}
// REDEFINE: %{case} = quads
// RUN: %{run} | %{check} QUADS
// QUADS-COUNT-2: [[ERROR]] misaligned read {{.*}} of dynamic shared memory, whose type needs an alignment of 16; on AMD the array starts at byte 4, so declare it with __align__(16): {{.*}}
// REDEFINE: %{case} = short
// RUN: %{run} | %{check} SHORT
// SHORT-COUNT-2: [[ERROR]] invalid write of 4 bytes at offset 8 of 8 bytes of dynamic shared memory: {{.*}}, thread (2,0,0), {{.*}}

__global__ void local(int *data, int index) {
  int squares[100];
  for (int i = 0; i < 100; ++i)
    squares[i] = data[i] * data[i];
  data[threadIdx.x + 100] = squares[is_culprit() ? index : 0];
}
// REDEFINE: %{case} = local
// RUN: %{run} | %{check} LOCAL
// LOCAL-COUNT-2: [[ERROR]] invalid read outside a local variable of 400 bytes: {{.*}}, thread (70,0,0), at {{.*}}accesses.hip:[[#@LINE-4]]

// The optimiser keeps this array in a vector.
__global__ void small(int *data, int to, int from) {
  int values[8];
  for (int i = 0; i < 8; ++i)
    values[i] = data[i];
  values[is_culprit() ? to : 0] = 1;
  data[threadIdx.x + 100] = values[is_culprit() ? from : 0];
}
// REDEFINE: %{case} = small-read
// RUN: %{run} | %{check} SMALL-READ
// SMALL-READ-COUNT-2: [[ERROR]] invalid read outside a local variable of 32 bytes: {{.*}}, thread (70,0,0), at {{.*}}accesses.hip:[[#@LINE-4]]
// REDEFINE: %{case} = small-write
// RUN: %{run} | %{check} SMALL-WRITE
// SMALL-WRITE-COUNT-2: [[ERROR]] invalid write outside a local variable of 32 bytes: {{.*}}, thread (70,0,0), at {{.*}}accesses.hip:[[#@LINE-8]]

// This looks like a read that the optimiser has moved out from under its test.
__global__ void chosen(int *data, const int4 *from, bool second) {
  int4 quad = from[is_culprit()];
  data[threadIdx.x] = second ? quad.y : quad.x;
}
// REDEFINE: %{case} = chosen
// RUN: %{run} | %{check} CHOSEN
// CHOSEN-COUNT-2: [[ERROR]] invalid read of {{4|16}} bytes at offset 4096 of an allocation of 4096 bytes: {{.*}}, thread (70,0,0), at {{.*}}accesses.hip:[[#@LINE-5]]

// What follows is right.
// RUN: %t right
// RUN: env HIPSHIFT_SIM_OPTIMIZE=always %t right
// RUN: %t.O0 right

struct alignas(16) Weights {
  float values[8];
};
__constant__ int constants[3] = {1, 2, 3};

__device__ __noinline__ float first_quad(const float *values) {
  float4 quad = *reinterpret_cast<const float4 *>(values);
  return quad.x + quad.w;
}

// The reference lets LLVM read before it tests.
__device__ int or_zero(const int &value, bool exists) { return exists ? value : 0; }

__global__ void right(char, Weights weights, int *data, const int *registered) {
  // AMD's compiler aligns this array for the widest read.
  __shared__ float row[4];
  __shared__ char flags[5];
  int t = threadIdx.x;
  if (t < 4)
    row[t] = flags[t] = 1;
  __syncthreads();
  data[t] = weights.values[t % 8] + first_quad(weights.values) + first_quad(row) + flags[t % 4] + constants[t % 3] +
            "text"[t % 5] + *registered + or_zero(data[1000 + t], 1000 + t < 1024);
}

__global__ void guarded(int *data) {
  int values[8], t = threadIdx.x;
  for (int i = 0; i < 8; ++i)
    values[i] = data[i];
  if (t < 8)
    values[t] = 1;
  data[t + 200] = (t < 16 ? values[t / 2] : 0) + (t < 24 && values[t / 3] > 0);
}

int main(int, char **argv) {
  std::string which = argv[1];
  int *data = managed<int>(1024), on_host = 0;
  if (which == "past") load<<<1, 128>>>(data, data + 1024);
  if (which == "pageable") load<<<1, 128>>>(data, &on_host);
  if (which == "odd") load<<<1, 128>>>(data, reinterpret_cast<int *>(reinterpret_cast<char *>(data) + 2));
  if (which == "atomic") add<<<1, 128>>>(data + 1024 - 127);
  if (which == "shared") neighbours<<<1, 128>>>(data, 128);
  if (which == "quads") quads<<<1, 32, 128>>>(reinterpret_cast<float *>(data));
  if (which == "short") quads<<<1, 32, 8>>>(reinterpret_cast<float *>(data));
  if (which == "local") local<<<1, 128>>>(data, 100);
  if (which == "small-read") small<<<1, 128>>>(data, 7, 8);
  if (which == "small-write") small<<<1, 128>>>(data, -1, 7);
  if (which == "chosen") chosen<<<1, 128>>>(data, reinterpret_cast<int4 *>(data + 1020), false);
  if (which == "right") {
    guarded<<<1, 128>>>(data);
    OK(hipHostRegister(&on_host, sizeof on_host, 0));
    right<<<1, 128>>>(0, {{1, 2, 3, 4}}, data, &on_host);
    OK(hipDeviceSynchronize());
    EXPECT(data[1] == 2 + 5 + 2 + 1 + 2 + 'e');
  }
  OK(hipDeviceSynchronize());
}
