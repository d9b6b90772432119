// RUN: check-rule %s %t

#include <cuda/atomic>

__global__ void every_thread_locks(int *lock, int *sum) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  // DIAG: :[[@LINE-2]]:3: warning: this hangs on AMD if two lanes of a wavefront want the lock 'lock'; {{.*}} [warp-spin-wait]
  *sum += 1;
  atomicExch(lock, 0);
}

__global__ void every_warp_locks(int *locks, int *sum) {
  const int lane = threadIdx.x % 32;
  if (lane == 0) {
    int held;
    do {
      // DIAG: :[[@LINE-1]]:5: warning: {{.*}} the lock 'locks'
      held = atomicExch(&locks[blockIdx.x], 1);
    } while (held);
    *sum += 1;
    atomicExch(&locks[blockIdx.x], 0);
  }
}

__device__ void acquire(cuda::atomic<int> &mutex) {
  for (int expected = 0; !mutex.compare_exchange_weak(expected, 1);)
    // DIAG: :[[@LINE-1]]:3: warning: {{.*}} the lock 'mutex'
    expected = 0;
}

__global__ void chain(volatile int *done, int *x) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row > 0)
    while (!done[row - 1])
      // DIAG: :[[@LINE-1]]:5: warning: this hangs on AMD if a lane of the same wavefront must first set 'done'
      ;
  x[row] += x[row - 1];
  done[row] = 1;
}

__global__ void producer_and_consumer(int *flag) {
  if (threadIdx.x < 32) {
    atomicExch(flag, 1);
  } else {
    while (*(volatile int *)flag == 0)
      // DIAG: :[[@LINE-1]]:5: warning: {{.*}} must first set 'flag'
      __threadfence();
  }
}

// None of the rest can hang.

__device__ void lock_for_block(int *lock) {
  while (atomicCAS(lock, 0, 1))
    ;
}

__global__ void one_thread_locks(int *lock) {
  const int tid = threadIdx.x;
  if (tid == 0)
    lock_for_block(lock);
  if (threadIdx.x != 0)
    return;
  while (atomicCAS(lock + 1, 0, 1))
    ;
}

__global__ void released_inside(int *lock, int *sum) {
  for (bool done = false; !done;)
    if (atomicCAS(lock, 0, 1) == 0) {
      *sum += 1;
      atomicExch(lock, 0);
      done = true;
    }
}

__global__ void retries(int *best, int *table, cuda::atomic<int> *top) {
  int old = *best, assumed;
  do {
    assumed = old;
    old = atomicCAS(best, assumed, assumed * 3);
  } while (old != assumed);

  int slot = threadIdx.x;
  while (atomicCAS(&table[slot], -1, old) != -1)
    slot = (slot + 1) % 1024;

  while (old < slot && !top->compare_exchange_weak(old, slot)) {
  }
}

__global__ void waits_for_other_blocks(volatile int *status, int *arrived) {
  while (blockIdx.x > 0 && status[blockIdx.x - 1] == 0) {
  }
  if (threadIdx.x == 0)
    status[blockIdx.x] = 1;

  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x * blockDim.x) {
  }
}

__global__ void sums_volatile(volatile int *v) {
  int sum = 0;
  for (int i = 0; i < 32; ++i)
    sum += v[i];
  v[threadIdx.x] = sum;
}
