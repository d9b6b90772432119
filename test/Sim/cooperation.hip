// Workgroups and waves that wait for each other. gfx90a has a grid barrier in
// hardware; the others count in memory.
//
// RUN: sim-build gfx90a %t.hardware %s && %t.hardware
// RUN: sim-build gfx1100 %t %s && %t
// RUN: env HIPSHIFT_SIM_THREADS=1 %t
// RUN: env HIPSHIFT_SIM_THREADS=5 %t

#include "Inputs/expect.h"

#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void rotate(int *values, int steps) {
  __shared__ int own_block;
  cg::grid_group grid = cg::this_grid();
  own_block = blockIdx.x;
  int value = grid.thread_rank();
  for (int step = 0; step < steps; ++step) {
    values[grid.thread_rank()] = value;
    grid.sync();
    value = values[(grid.thread_rank() + 100) % grid.size()];
    grid.sync();
  }
  values[grid.thread_rank()] = own_block == blockIdx.x ? value : -1;
}

// Each block waits for the one after it, which works if all fit on the device.
__global__ void chain(volatile int *done) {
  if (threadIdx.x == 0) {
    while (blockIdx.x + 1 < gridDim.x && !done[blockIdx.x + 1]) {
    }
    done[blockIdx.x] = blockIdx.x + 1 < gridDim.x ? done[blockIdx.x + 1] + 1 : 1;
  }
}

int main() {
  constexpr int blocks = 40, threads = 96;
  int *values = managed<int>(blocks * threads), steps = 3;
  void *arguments[] = {&values, &steps};
  OK(hipLaunchCooperativeKernel((void *)rotate, blocks, threads, arguments, 0, 0));
  OK(hipDeviceSynchronize());
  for (int i = 0; i < blocks * threads; ++i)
    EXPECT(values[i] == (i + 300) % (blocks * threads));

  int *done = managed<int>(blocks);
  chain<<<blocks, threads>>>(done);
  OK(hipDeviceSynchronize());
  EXPECT(done[0] == blocks);

  expect_threads(
      "the first wave waits for the last", 256,
      [] __device__(int t) {
        __shared__ int flag;
        flag = 0;
        __syncthreads();
        if (t == 255)
          atomicExch(&flag, 7);
        int seen = 7;
        if (t == 0)
          while (!(seen = atomicAdd(&flag, 0))) {
          }
        return seen;
      },
      [](int) { return 7; });

  expect_threads(
      "a lane that skips a loop does not take the lock in the next", 64,
      [] __device__(int t) {
        __shared__ int lock, sum;
        lock = sum = 0;
        __syncthreads();
#pragma unroll
        for (int turn = 0; turn < 2; ++turn)
          for (bool done = t % 2 != turn; !done;) {
            if ((done = atomicExch(&lock, 1) == 0)) {
              *(volatile int *)&sum += t;
              __threadfence_block();
              atomicExch(&lock, 0);
            }
            __builtin_amdgcn_wave_barrier();
          }
        __syncthreads();
        return sum;
      },
      [](int) { return 63 * 32; });

  expect_threads(
      "a wait that gives up is no deadlock", 1,
      [=] __device__(int) {
        int tries = 0;
        while (*(volatile int *)done != -1 && tries < 100000)
          ++tries;
        return tries;
      },
      [](int) { return 100000; });

  expect_threads(
      "nor is a wait for the clock", 1,
      [] __device__(int) {
        long long start = clock64();
        while (clock64() - start < 1000000)
          __builtin_amdgcn_s_sleep(1);
        return clock64() - start >= 1000000;
      },
      [](int) { return 1; });

  expect_threads(
      "tiles", 128,
      [] __device__(int t) {
        auto tile = cg::tiled_partition<8>(cg::this_thread_block());
        for (int step = 4; step; step /= 2)
          t += tile.shfl_xor(t, step);
        return t;
      },
      [](int t) { return t / 8 * 64 + 28; });
}
