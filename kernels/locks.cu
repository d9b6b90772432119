// Locks that the lanes of a warp contend for, in the shapes that programs give them.
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/atomic>

namespace cg = cooperative_groups;

struct Account {
  int lock, next, serving;
  volatile int balance, visits;
};

__device__ void deposit(Account* account, int amount) {
  __threadfence();
  account->balance = account->balance + amount;
  account->visits = account->visits + 1;
  __threadfence();
}

__device__ int thread_number() { return (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

__global__ void inline_spin(Account* accounts) {
  Account* mine = accounts + threadIdx.x % 3;
  while (atomicCAS(&mine->lock, 0, 1) != 0);
  deposit(mine, thread_number());
  atomicExch(&mine->lock, 0);  // release
}

__global__ void by_flag(Account* accounts) {
  bool done = false;
  while (!done)
    if (atomicExch(&accounts->lock, 1) == 0) {
      deposit(accounts, thread_number());
      atomicExch(&accounts->lock, 0);
      done = true;
    }
}

__device__ int locked_add(Account* account, int amount) {
  for (;;) {
    if (atomicCAS(&account->lock, 0, 1) != 0) continue;
    deposit(account, amount);
    atomicExch(&account->lock, 0);
    return amount;
  }
}

__global__ void by_return(Account* accounts) { locked_add(accounts + 1, locked_add(accounts, thread_number()) % 7); }

__global__ void by_goto(Account* accounts) {
retry:
  if (atomicCAS(&accounts->lock, 0, 1)) goto retry;
  deposit(accounts, thread_number());
  atomicExch(&accounts->lock, 0);
}

#define LOCK(word) while (atomicOr(word, 1) & 1) __nanosleep(20)
#define UNLOCK(word) atomicAnd(word, ~1)

__global__ void early_exits(Account* accounts) {
  for (int round = 0; round < 4; ++round) {
    LOCK(&accounts[round % 2].lock);
    if (round == threadIdx.x % 5) {
      UNLOCK(&accounts[round % 2].lock);
      if (threadIdx.x % 2) continue;
      if (threadIdx.x % 3) break;
      return;
    }
    deposit(accounts + round % 2, round + thread_number());
    UNLOCK(&accounts[round % 2].lock);
  }
}

class Guard {
  int* held;

 public:
  __device__ explicit Guard(int* word) : held(word) {
    int old;
    do {
      old = atomicCAS(word, 0, 1);
    } while (old != 0);
  }
  __device__ ~Guard() { atomicExch(held, 0); }
};

__device__ int guarded_visit(Account* account) {
  Guard guard(&account->lock);
  deposit(account, 1);
  return account->visits;
}

__global__ void by_guard(Account* accounts) { atomicAdd(&accounts[1].next, guarded_visit(accounts)); }

__device__ void take_ticket(Account* account) {
  const int ticket = atomicAdd(&account->next, 1);
  while (*(volatile int*)&account->serving != ticket) {
  }
}

__global__ void by_ticket(Account* accounts) {
  take_ticket(accounts);
  deposit(accounts, thread_number());
  atomicAdd(&accounts->serving, 1);
}

__global__ void two_locks(Account* accounts) {
  const auto lock = [](Account* account) {
    while (atomicCAS(&account->lock, 0, 1)) {
    }
  };
  const auto unlock = [](Account* account) { atomicExch(&account->lock, 0); };
  Account *from = accounts + threadIdx.x % 2, *to = accounts + 2;
  lock(from);
  lock(to);
  deposit(from, -thread_number());
  deposit(to, thread_number());
  unlock(to);
  unlock(from);
}

__global__ void value_outlives_lock(Account* accounts) {
  __shared__ int lock, count;
  if (threadIdx.x == 0) lock = count = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1)) {
  }
  __threadfence_block();
  const int place = count++;
  const auto square = place * place;
  __threadfence_block();
  atomicExch(&lock, 0);
  atomicAdd(&accounts[1].next, square);
  __syncthreads();
  atomicAdd(&accounts->next, place + count + threadIdx.x);
}

__global__ void for_each_warp(Account* accounts) {
  const int lane = threadIdx.x % 32;
  if (lane == 0)
    while (atomicCAS(&accounts->lock, 0, 1)) {
    }
  __syncwarp();
  if (lane < 3) deposit(accounts + lane, thread_number());
  __syncwarp();
  if (lane == 0) atomicExch(&accounts->lock, 0);
}

__global__ void for_each_tile(Account* accounts) {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  if (tile.thread_rank() == 0)
    while (atomicCAS(&accounts->lock, 0, 1)) {
    }
  tile.sync();
  if (tile.thread_rank() < 3) deposit(accounts + tile.thread_rank(), thread_number());
  tile.sync();
  if (tile.thread_rank() == 0) atomicExch(&accounts->lock, 0);
}

// In a block of several rows, the first thread of each passes the test.
__global__ void for_each_row(Account* accounts) {
  if (threadIdx.x == 0) {
    while (atomicCAS(&accounts->lock, 0, 1)) {
    }
    deposit(accounts, threadIdx.y);
    atomicExch(&accounts->lock, 0);
  }
}

__global__ void by_atomic_ref(Account* accounts) {
  cuda::atomic_ref<int, cuda::thread_scope_device> lock(accounts->lock);
  int expected = 0;
  while (!lock.compare_exchange_weak(expected, 1, cuda::memory_order_acquire)) expected = 0;
  deposit(accounts, thread_number());
  lock.store(0, cuda::memory_order_release);
}

// At most two threads are inside.
__global__ void by_semaphore(Account* accounts) {
  int inside;
  do {
    inside = *(volatile int*)&accounts->lock;
  } while (inside == 2 || atomicCAS(&accounts->lock, inside, inside + 1) != inside);
  atomicAdd(&accounts->next, thread_number());
  atomicSub(&accounts->lock, 1);
}

// Each thread waits for the one before it, and finishes inside the loop.
__device__ volatile int done[129] = {1};

__global__ void in_order(Account* accounts) {
  const int row = thread_number() + 1;
  while (!done[row])
    if (done[row - 1]) {
      deposit(accounts, accounts->balance % 5 + row);
      done[row] = 1;
    }
}

// The second warp hands over its values and exits, which counts as arriving at the barrier.
__global__ void exit_as_arrival(Account* accounts) {
  __shared__ int handed[32];
  if (threadIdx.x >= 32) {
    handed[threadIdx.x - 32] = thread_number();
    return;
  }
  __syncthreads();
  atomicAdd(&accounts->next, handed[31 - threadIdx.x] * threadIdx.x);
}

static void run(const char* name, void (*kernel)(Account*), dim3 block = 64) {
  Account *accounts, result[3];
  cudaMalloc(&accounts, sizeof result);
  cudaMemset(accounts, 0, sizeof result);
  kernel<<<2, block>>>(accounts);
  cudaMemcpy(result, accounts, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%s:", name);
  for (const Account& a : result) std::printf(" [%d %d %d %d]", a.lock, a.next, a.balance, a.visits);
  std::printf("\n");
  cudaFree(accounts);
}

#define RUN(kernel, ...) run(#kernel, kernel, ##__VA_ARGS__)

int main() {
  RUN(inline_spin);
  RUN(by_flag);
  RUN(by_return);
  RUN(by_goto);
  RUN(early_exits);
  RUN(by_guard);
  RUN(by_ticket);
  RUN(two_locks);
  RUN(value_outlives_lock);
  RUN(for_each_warp);
  RUN(for_each_tile);
  RUN(for_each_row, dim3(8, 8));
  RUN(by_atomic_ref);
  RUN(by_semaphore);
  RUN(in_order);
  RUN(exit_as_arrival);
}
