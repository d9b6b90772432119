// RUN: check-rule %s %t
// Locks whose atomics, or whose memory, go by other names.

#define SWAP atomicExch
#define COMPARE(...) atomicCAS(__VA_ARGS__)
#define ATOMIC(operation, word, value) atomic##operation(word, value)
template <class... Args> __device__ int exchange(Args... args) { return atomicExch(args...); }

// CHECK-LABEL: void by_alias(
// CHECK-NEXT: HIPSHIFT_BEGIN_TURNS;
// CHECK: SWAP(lock, 0);
// CHECK-NEXT: HIPSHIFT_END_TURNS;
__global__ void by_alias(int *lock, volatile int *sum) {
  while (SWAP(lock, 1)) {}
  *sum = *sum + 1;
  SWAP(lock, 0);
}

// CHECK-LABEL: void by_pack(
// CHECK-NEXT: HIPSHIFT_BEGIN_TURNS;
// CHECK: exchange(lock, 0);
// CHECK-NEXT: HIPSHIFT_END_TURNS;
__global__ void by_pack(int *lock, volatile int *sum) {
  while (COMPARE(lock, 0, 1) != 0) {}
  *sum = *sum + 1;
  exchange(lock, 0);
}

// CHECK-LABEL: void by_pasting(
// CHECK-NEXT: HIPSHIFT_BEGIN_TURNS;
// CHECK: ATOMIC(Exch, lock, 0);
// CHECK-NEXT: HIPSHIFT_END_TURNS;
__global__ void by_pasting(int *lock, volatile int *sum) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  *sum = *sum + 1;
  ATOMIC(Exch, lock, 0);
}

// CHECK-LABEL: void in_one_buffer(
// CHECK: HIPSHIFT_BEGIN_GROUP_TURNS(0xffffffff);
// CHECK: atomicExch(lock, 0);
// CHECK-NEXT: HIPSHIFT_END_TURNS;
__global__ void in_one_buffer(int *workspace) {
  int *lock = workspace;
  volatile int *sums = workspace + 32;
  const int lane = threadIdx.x % 32;
  if (lane == 0)
    while (atomicCAS(lock, 0, 1) != 0) {}
  __syncwarp();
  sums[lane] = sums[lane] + 1;
  __syncwarp();
  if (lane == 0) atomicExch(lock, 0);
}

// CHECK-LABEL: void lock_free(
// CHECK-NOT: HIPSHIFT_
__global__ void lock_free(int *best) {
  int old = *best, assumed;
  do {
    assumed = old;
    old = COMPARE(best, assumed, assumed * 3);
  } while (old != assumed);
}

struct Enter {
  static __device__ void run(int *lock) { while (atomicCAS(lock, 0, 1) != 0) {} }
};
template <int N> struct Count {
  static __device__ void run(int *sum) { atomicAdd(sum, N); }
};

// CHECK-LABEL: void other_class(
// CHECK-NOT: HIPSHIFT_
__global__ void other_class(int *sum) { Count<1>::run(sum); }

// The loop does not test the old value, so the exchange takes no lock.
__global__ void only_swaps(int *slots, int *next) {
  while (__shfl_sync(0xffffffff, atomicAdd(next, 1), 0) < 99)
    slots[threadIdx.x + 32] += atomicExch(&slots[threadIdx.x], 1);
}

// CHECK-LABEL: void swaps_then_locks(
// CHECK: HIPSHIFT_BEGIN_TURNS;
// CHECK-NEXT: while (atomicCAS
__global__ void swaps_then_locks(int *words, const int *more, int *out) {
  for (const int *item = more; *item; item = more + *item) {
    *out += atomicExch(&words[1 + threadIdx.x], 1);
    __syncthreads();
  }
  while (atomicCAS(&words[0], 0, 1) != 0) {}
  ++*out;
  atomicExch(&words[0], 0);
}

// CHECK-LABEL: void swaps_around_lock(
// CHECK: HIPSHIFT_BEGIN_TURNS;
// CHECK-NEXT: while (atomicCAS
__global__ void swaps_around_lock(int *words, int *out) {
  for (int round = 0; round < 3; ++round) {
    const int old = atomicExch(&words[1 + threadIdx.x], 1);
    __syncwarp();
    while (atomicCAS(&words[0], 0, 1) != 0) {}
    *out += old;
    atomicExch(&words[0], 0);
  }
}
