// RUN: check-rule %s %t
// kernels/locks.cu runs more shapes.

struct Mutex {
  int state;
  __device__ bool try_lock() { return atomicCAS(&state, 0, 1) == 0; }
  __device__ void lock() { while (!try_lock()); }
  __device__ void unlock() { atomicExch(&state, 0); }
};
// CHECK-LABEL: struct Mutex
// CHECK-NOT: HIPSHIFT_

// CHECK-LABEL: void every_thread(
// CHECK-NEXT: {{^}}  int seen;
// CHECK-NEXT: {{^}}  HIPSHIFT_BEGIN_TURNS;
// CHECK-NEXT: mutex->lock();
// CHECK-NEXT: {{^}}  seen = ++*sum;
// CHECK-NEXT: mutex->unlock(); // done
// CHECK-NEXT: {{^}}  HIPSHIFT_END_TURNS;
__global__ void every_thread(Mutex *mutex, int *sum, int *out) {
  mutex->lock();
  const int seen = ++*sum;
  mutex->unlock(); // done
  __syncthreads();
  out[threadIdx.x] = seen;
}

// CHECK: #define LOCKED(word, work) do { HIPSHIFT_BEGIN_TURNS; while (atomicExch(word, 1)); work; *(word) = 0; HIPSHIFT_END_TURNS; } while (0)
#define LOCKED(word, work) do { while (atomicExch(word, 1)); work; *(word) = 0; } while (0)

// CHECK-LABEL: void every_warp(
// CHECK-NEXT: HIPSHIFT_BEGIN_GROUP_TURNS(0xffffffff);
// CHECK: unlock();
// CHECK-NEXT: HIPSHIFT_END_TURNS;
__global__ void every_warp(Mutex *mutex, int *sums) {
  if (threadIdx.x % 32 == 0) mutex->lock();
  __syncwarp();
  ++sums[threadIdx.x % 32];
  __syncwarp();
  if (threadIdx.x % 32 == 0) mutex->unlock();
}

// CHECK-LABEL: void released_inside(
// CHECK-NEXT: for (bool done = false; !done;) {
// CHECK-NEXT: {{^}}    HIPSHIFT_RECONVERGE;
// CHECK-NOT: HIPSHIFT_
__global__ void released_inside(Mutex *mutex, int *sum) {
  for (bool done = false; !done;)
    if (mutex->try_lock()) {
      *sum += 1;
      mutex->unlock();
      done = true;
    }
}

struct Pair {
  __device__ explicit Pair(int value) : value(value) {}
  int value;
};

// The object cannot be declared early, and the barrier cannot be in a turn.
__global__ void object_outlives_lock(Mutex *mutex, int *sum) {
  mutex->lock();
  // DIAG: :[[@LINE-1]]:10: warning: a lane that holds 'state' would wait {{.*}} [warp-lock]
  const Pair seen(++*sum);
  mutex->unlock();
  __syncthreads();
  sum[1] = seen.value;
}

__global__ void one_thread(Mutex *mutex, int *sum) {
  const int tid = threadIdx.x;
  if (tid == 0) {
    mutex->lock();
    ++*sum;
    mutex->unlock();
  }
}

__global__ void lock_free(int *best, int *table) {
  int old = *best, assumed;
  do {
    assumed = old;
    old = atomicCAS(best, assumed, assumed * 3);
  } while (old != assumed);

  int slot = threadIdx.x;
  while (atomicCAS(&table[slot], -1, old) != -1)
    slot = (slot + 1) % 1024;
}

// The two counters of a ticket lock may lie in one array.
__global__ void ticket_in_array(int *counters, int *sum) {
  const int ticket = atomicAdd(counters, 1);
  while (*(volatile int *)(counters + 1) != ticket) {
  }
  ++*sum;
  atomicAdd(counters + 1, 1);
}
// CHECK:      void ticket_in_array(
// CHECK-NEXT:   HIPSHIFT_BEGIN_TURNS;
// CHECK:        atomicAdd(counters + 1, 1);
// CHECK-NEXT:   HIPSHIFT_END_TURNS;

// A queue whose results lie beside its head is no semaphore.
__global__ void queue_in_array(int *cells) {
  while (atomicAdd(cells, 1) < 100)
    atomicAdd(cells + 1, 7);
}
// CHECK:      void queue_in_array(
// CHECK-NEXT:   while (

struct Acquire {
  __device__ void operator()(int *lock) const {
    while (atomicCAS(lock, 0, 1)) {
    }
  }
};
__global__ void temporary_functor(int *lock, int *sum) {
  Acquire{}(lock);
  ++*sum;
  atomicExch(lock, 0);
}
// CHECK:      void temporary_functor(
// CHECK-NEXT:   HIPSHIFT_BEGIN_TURNS;

struct Slots {
  unsigned *word, seen;
  __device__ int take() {
    for (;;) {
      const int slot = __ffs(~seen) - 1;
      const unsigned old = atomicCAS(word, seen, seen | 1u << slot);
      if (old == seen)
        return slot;
      seen = old;
    }
  }
  __device__ void put_back(int slot) { atomicAnd(word, ~(1u << slot)); }
};
__global__ void borrows_slot(Slots slots, int *uses) {
  const int slot = slots.take();
  ++uses[slot];
  slots.put_back(slot);
}
// CHECK-LABEL: struct Slots
// CHECK-NOT: HIPSHIFT_BEGIN
