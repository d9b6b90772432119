// RUN: check-rule %s %t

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

__device__ void wait_for(const volatile int *counter, int value) {
  while (*counter < value) {
  }
}
#define ANNOUNCE(counter) atomicAdd(counter, 1)

struct Mailbox {
  int filled, turn;
};

__global__ void through_helpers(Mailbox *box) {
  const int warp = threadIdx.x / 32;
  if (warp == 1)
    wait_for(&box->filled, 1);
  // DIAG: :[[@LINE-1]]:5: warning: {{.*}} must first set 'filled'; {{.*}} [warp-spin-wait]
  if (warp == 0)
    ANNOUNCE(&box->filled);
}

__global__ void warp_after_warp(volatile Mailbox *box) {
  if (threadIdx.x % 32 == 0) {
    while (box->turn != threadIdx.x / 32) {
      // DIAG: :[[@LINE-1]]:5: warning: {{.*}} must first set 'turn'
    }
    box->turn = box->turn + 1;
  }
}

// None of the rest can hang.

__global__ void whole_wavefronts(Mailbox *box) {
  if (threadIdx.x < 64)
    ANNOUNCE(&box->filled);
  else
    wait_for(&box->filled, 1);
}

__global__ void resets_own_flag(volatile int *flags) {
  while (!flags[threadIdx.x]) {
  }
  flags[threadIdx.x] = 0;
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

__global__ void looks_back(volatile int *status) {
  const int warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  if (warp == 0)
    status[0] = 2;
  __syncthreads();
  if (warp > 0)
    while (status[0] == 0) {
    }
}
