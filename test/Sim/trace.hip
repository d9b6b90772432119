// The trace is the same on both targets until a result depends on the lanes.
//
// RUN: sim-build gfx942 %t.64 %s && sim-build gfx1100 %t.32 %s
// RUN: rm -f %t.first %t.again %t.narrow
// RUN: env HIPSHIFT_SIM_TRACE=%t.first %t.64
// RUN: env HIPSHIFT_SIM_TRACE=%t.again %t.64
// RUN: env HIPSHIFT_SIM_TRACE=%t.narrow %t.32
// RUN: diff %t.first %t.again
// RUN: cut -f2 %t.first | sort -u | count 3
// RUN: tr '\t' '|' < %t.first | FileCheck %s --match-full-lines
// RUN: sort %t.first %t.narrow | uniq -u | FileCheck %s --check-prefix=DIFFERS

// CHECK:      0|{{([0-9a-f]{16})}}|record(Record*, int*, void*)
// CHECK-NEXT: 1|{{([0-9a-f]{16})}}|count()
// CHECK-NEXT: 2|{{([0-9a-f]{16})}}|vote(int*)

// DIFFERS-NOT: {{record|count}}
// DIFFERS:     vote
// DIFFERS-NOT: {{record|count}}

#include "Inputs/expect.h"

struct Record {
  void *on_device, *on_host, *on_heap;
  const char *text;
  int (*function)();
  int order;
  char never_set[12];
};

__device__ int counter;
__device__ int answer() { return 42; }

__global__ void record(Record *records, int *next, void *on_host) {
  Record own;
  opaque(&own)->order = atomicAdd(next, 1);
  own.on_device = next + 1;
  own.on_host = on_host;
  own.on_heap = malloc(1 + threadIdx.x);
  own.text = "text";
  own.function = answer;
  records[blockIdx.x * blockDim.x + threadIdx.x] = own;
}

__global__ void count() { ++counter; }

__global__ void vote(int *result) { *result = __popcll(__ballot(1)); }

int main() {
  // Scratch space whose size depends on the target moves what follows it.
  void *scratch;
  OK(hipMalloc(&scratch, wave_size() << 16));
  int *next = managed<int>(2);
  record<<<50, 128>>>(managed<Record>(50 * 128), next, &scratch);
  count<<<1, 1>>>();
  vote<<<1, 64>>>(next);
}
