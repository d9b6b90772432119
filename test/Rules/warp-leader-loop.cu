// RUN: check-rule %s %t
// kernels/leader-loops.cu runs more shapes.

__device__ int fetch(int *next) {
  int item = 0;
  if (threadIdx.x % 32 == 0) item = atomicAdd(next, 1);
  return __shfl_sync(0xffffffff, item, 0);
}

// CHECK-LABEL: void queue(
// CHECK-NEXT: while (true) { // until it is empty
// CHECK-NEXT: {{^}}    HIPSHIFT_RECONVERGE;
// CHECK-NOT: HIPSHIFT_
__global__ void queue(int *next, int *out) {
  while (true) { // until it is empty
    const int item = fetch(next);
    if (item >= 100) break;
    if (threadIdx.x % 32 == 0) out[item] = item;
  }
}

__global__ void counted(int *next, int *out, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const int item = fetch(next);
    if (threadIdx.x % 32 == 0) out[item] = item;
  }
}

__global__ void ends_together(volatile int *more, int *out) {
  while (*more) {
    if (threadIdx.x == 0) out[1] = 1;
    __syncthreads();
  }
}

__global__ void uniform_tests(volatile int *more, int *out, int mode) {
  while (*more) {
    if (mode == 0) out[1] = 1;
    __syncthreads();
    if (mode == 0) out[2] = 1;
  }
}

__global__ void nobody_meets(int *next, int *out) {
  while (atomicAdd(next, 1) < 100) {
    if (threadIdx.x == 0) ++out[0];
    if (threadIdx.x == 0) ++out[1];
  }
}

// CHECK: #define DRAIN() for (;;) { HIPSHIFT_RECONVERGE; if (rank == 0)
#define DRAIN() for (;;) { if (rank == 0) taken = atomicAdd(next, 1); __syncthreads(); if (taken > 9) break; __syncthreads(); if (rank == 0) ++*out; }
__global__ void macro_uses_local(int *next, int *out) {
  __shared__ int taken;
  const int rank = threadIdx.x;
  DRAIN()
}
