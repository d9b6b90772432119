// Races between waves on shared memory, and what only looks like one.
//
// RUN: sim-build gfx942 %t %s
// RUN: sim-build gfx1100 %t.O0 %s -- -O0
// DEFINE: %{case} =
// DEFINE: %{run} = sh -c 'when=always; for p; do HIPSHIFT_SIM_OPTIMIZE=$when "$p" %{case} 2>&1; echo "status $?"; when=never; done' - %t %t.O0
// DEFINE: %{check} = FileCheck %s -DERROR='hipshift-sim: error:' --check-prefix

#include "Inputs/expect.h"

#include <string>

constexpr int threads = 256;

__global__ void broadcast(int *data) {
  __shared__ int value;
  if (threadIdx.x == 0)
    value = data[0];
  data[1 + threadIdx.x] = value;
}
// REDEFINE: %{case} = broadcast
// RUN: %{run} | %{check} BROADCAST
// BROADCAST-COUNT-2: [[ERROR]] race at offset 0 of 4 bytes of shared memory: thread ({{64|32}},0,0) made a read at {{.*}}races.hip:[[#@LINE-4]], and no barrier comes before a write by another wave: kernel broadcast(int*), block (0,0,0), thread (0,0,0), at {{.*}}races.hip:[[#@LINE-5]]
// RUN: env HIPSHIFT_SIM_CHECKS=memory %t broadcast

// The next round overwrites what others may still read.
__global__ void tiles(int *data, int rounds) {
  extern __shared__ int tile[];
  for (int round = 0; round < rounds; ++round) {
    tile[threadIdx.x] = round;
    __syncthreads();
    data[threadIdx.x] += tile[threads - 1 - threadIdx.x];
  }
}
// REDEFINE: %{case} = tiles
// RUN: %{run} | %{check} TILES
// TILES-COUNT-2: [[ERROR]] race at offset {{.*}} kernel tiles

__global__ void counter(int *data) {
  __shared__ int count;
  if (threadIdx.x == 0)
    count = 0;
  data[threadIdx.x] = atomicAdd(&count, 1);
}
// REDEFINE: %{case} = counter
// RUN: %{run} | %{check} COUNTER
// COUNTER-COUNT-2: [[ERROR]] race {{.*}} made an atomic at {{.*}}races.hip:[[#@LINE-4]], and no barrier comes before a write

// Neither a fence nor volatile makes waves wait.
__global__ void fenced(int *data) {
  __shared__ volatile int slots[threads];
  slots[threadIdx.x] = threadIdx.x;
  __threadfence_block();
  data[threadIdx.x] = slots[threadIdx.x ^ 64];
}
// REDEFINE: %{case} = fenced
// RUN: %{run} | %{check} FENCED
// FENCED-COUNT-2: [[ERROR]] race {{.*}} kernel fenced

__device__ __noinline__ void put(int *to, int value) { *to = value; }
__global__ void winner(int *data) {
  __shared__ int last;
  put(&last, threadIdx.x);
  __syncthreads();
  *data = last;
}
// REDEFINE: %{case} = winner
// RUN: %{run} | %{check} WINNER
// WINNER-COUNT-2: [[ERROR]] race {{.*}} made a write at {{.*}}races.hip:[[#@LINE-9]], and no barrier comes before a write

// A read counts in the threads that use its value, however late they do.
__global__ void late(int *data, bool waits, int user) {
  __shared__ int value;
  if (threadIdx.x == 0)
    value = data[threads];
  int seen = value;
  __builtin_amdgcn_wave_barrier();
  if (waits)
    __syncthreads();
  if (threadIdx.x == user)
    data[0] = seen;
}
// REDEFINE: %{case} = late
// RUN: %{run} | %{check} LATE
// LATE-COUNT-2: [[ERROR]] race {{.*}} kernel late

// The optimiser moves the read out of the loop.
__global__ void hoisted(int *data, int rounds, int user) {
  __shared__ int sum;
  if (threadIdx.x == 0)
    sum = 0;
  for (int i = 0; i < rounds; ++i)
    if (threadIdx.x == user)
      sum += data[i];
  __syncthreads();
  data[threadIdx.x] = sum;
}
// REDEFINE: %{case} = hoisted
// RUN: %{run} | %{check} HOISTED
// HOISTED-COUNT-2: [[ERROR]] race {{.*}} kernel hoisted

// In global memory a race is not reported, but neither of these works by luck.
// RUN: %t global
// RUN: %t.O0 global
__global__ void first_writes(int *data) {
  if (threadIdx.x == 0)
    data[threads] = 1;
  data[threadIdx.x] = data[threads];
}
__global__ void first_reads(int *data) {
  data[threadIdx.x] = 1;
  if (threadIdx.x == 0)
    for (int t = 0; t < blockDim.x; ++t)
      data[threads] += data[t];
}

// What follows is right.
// RUN: %t right
// RUN: env HIPSHIFT_SIM_OPTIMIZE=always %t right
// RUN: %t.O0 right

template <typename Body> void expect_all(const char *name, int expected, Body body) {
  expect_threads(name, threads, body, [=](int) { return expected; });
}

void right() {
  expect_all("the same value", 7, [] __device__(int) {
    __shared__ int value;
    value = opaque(7);
    __builtin_amdgcn_wave_barrier();
    return value;
  });
  expect_all("a read that only the writer uses", 8, [] __device__(int t) {
    __shared__ int value;
    value = opaque(7);
    __syncthreads();
    int seen = value;
    __builtin_amdgcn_wave_barrier();
    if (t == 0) {
      __threadfence_block();
      value = seen + 1;
    }
    __syncthreads();
    return value;
  });
  expect_all("bytes of one word", 3, [] __device__(int t) {
    __shared__ char bytes[4];
    if (t % 64 == 0)
      bytes[t / 64] = t / 64;
    __syncthreads();
    return bytes[opaque(3)];
  });
  expect_all("a test before an atomic", threads - 1, [] __device__(int t) {
    __shared__ int best;
    best = 0;
    __syncthreads();
    if (t > best)
      atomicMax(&best, t);
    __syncthreads();
    return best;
  });
  expect_all("a loop of swaps", threads, [] __device__(int) {
    __shared__ int sum;
    sum = 0;
    __syncthreads();
    for (int seen = sum, assumed = -1; seen != assumed;)
      assumed = seen, seen = atomicCAS(&sum, assumed, assumed + 1);
    __syncthreads();
    return sum;
  });
  expect_all("a flag", 42, [] __device__(int t) {
    __shared__ int message;
    __shared__ volatile int ready;
    ready = 0;
    __syncthreads();
    if (t == 128) {
      message = opaque(42);
      __threadfence_block();
      ready = 1;
    }
    __builtin_amdgcn_wave_barrier();
    while (!ready) {
    }
    __threadfence_block();
    return message;
  });
  expect_all("the last to arrive", 6, [] __device__(int t) {
    __shared__ int parts[4], arrived, total;
    arrived = 0;
    __syncthreads();
    if (t % 64 == 0) {
      parts[t / 64] = t / 64;
      __threadfence_block();
      if (atomicAdd(&arrived, 1) == 3)
        total = parts[0] + parts[1] + parts[2] + parts[3];
    }
    __syncthreads();
    return total;
  });
  expect_all("a lock", 4, [] __device__(int t) {
    __shared__ int lock, count;
    lock = count = 0;
    __syncthreads();
    if (t % 64 == 0) {
      while (atomicCAS(&lock, 0, 1)) {
      }
      __threadfence_block();
      ++count;
      __threadfence_block();
      atomicExch(&lock, 0);
    }
    __syncthreads();
    return count;
  });
}

int main(int, char **argv) {
  std::string which = argv[1];
  int *data = managed<int>(threads + 1), *other = managed<int>(threads + 1);
  if (which == "broadcast") broadcast<<<1, threads>>>(data);
  if (which == "tiles") tiles<<<1, threads, threads * sizeof(int)>>>(data, 2);
  if (which == "counter") counter<<<1, threads>>>(data);
  if (which == "fenced") fenced<<<1, threads>>>(data);
  if (which == "winner") winner<<<1, threads>>>(data);
  if (which == "late") late<<<1, threads>>>(data, true, 200);
  if (which == "hoisted") hoisted<<<1, threads>>>(data, 9, 200);
  if (which == "right") {
    right();
    hoisted<<<1, threads>>>(data, 9, 0);
  }
  if (which == "global") {
    first_writes<<<1, threads>>>(data);
    first_reads<<<1, threads>>>(other);
    OK(hipDeviceSynchronize());
    EXPECT(data[0] == 1 && data[wave_size()] == 0 && other[threads] < threads);
  }
  OK(hipDeviceSynchronize());
}
