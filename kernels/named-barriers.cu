// Barriers for part of a block: hand-overs, groups, votes, and lanes that have exited.
#include <cuda_runtime.h>

#include <cstdio>

constexpr int Blocks = 3, Threads = 256, Rounds = 5;

__device__ void wait_at(int id, int count) { asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(count) : "memory"); }
__device__ void arrive_at(int id, int count) { asm volatile("bar.arrive %0, %1;" ::"r"(id), "r"(count) : "memory"); }

template <int Role> __global__ void hand_over(int* out) {
  __shared__ int box[Role];
  if (threadIdx.x < Role) {
    for (int round = 0; round < Rounds; ++round) {
      if (round) wait_at(0, 2 * Role);
      box[threadIdx.x] = round * threadIdx.x + blockIdx.x;
      arrive_at(15, 2 * Role);
    }
  } else {
    int sum = 0;
    for (int round = 0; round < Rounds; ++round) {
      wait_at(15, 2 * Role);
      sum = 3 * sum + box[2 * Role - 1 - threadIdx.x];
      if (round + 1 < Rounds) arrive_at(0, 2 * Role);
    }
    out[blockIdx.x * Threads + threadIdx.x] = sum;
  }
}

// Groups of three warps, so two of them share a 64-lane wavefront. The last 64 threads leave.
__global__ void groups(int* out) {
  __shared__ int box[2][96];
  const int group = threadIdx.x / 96, rank = threadIdx.x % 96;
  if (group == 2) return;
  int value = threadIdx.x + blockIdx.x;
  for (int round = 0; round < Rounds; ++round) {
    box[group][rank] = value;
    __barrier_sync_count(1 + group, 96);
    value += box[group][(rank + 41) % 96];
    asm volatile("barrier.cta.sync.aligned %0, 96;" ::"r"(1 + group) : "memory");
  }
  out[blockIdx.x * Threads + threadIdx.x] = value;
}

__global__ void votes(int* out) {
  int sum = 0;
  for (int round = 0; round < Rounds; ++round) {
    int count, all, any;
    asm volatile("{ .reg .pred p, q;\n"
                 "setp.lt.u32 p, %4, %5;\n"
                 "bar.red.popc.u32 %0, %3, 128, p;\n"
                 "bar.red.and.pred q, %3, 128, p; selp.s32 %1, 1, 0, q;\n"
                 "barrier.red.or.pred q, %3, 128, !p; selp.s32 %2, 1, 0, q; }"
                 : "=r"(count), "=r"(all), "=r"(any)
                 : "r"(3 + threadIdx.x / 128), "r"(threadIdx.x), "r"(round * 70 + blockIdx.x));
    sum = 7 * sum + 4 * count + 2 * all + any;
    __barrier_sync(5);
  }
  out[blockIdx.x * Threads + threadIdx.x] = sum;
}

// A warp counts as 32 threads while one of its lanes lives.
__global__ void thinned(int* out) {
  __shared__ int box[128];
  if (threadIdx.x >= 128 || threadIdx.x % 32 < 5 + threadIdx.x / 32) return;
  box[threadIdx.x] = threadIdx.x * 3 + blockIdx.x;
  wait_at(2, 128);
  out[blockIdx.x * Threads + threadIdx.x] = box[(threadIdx.x + 32) % 128 | 31];
}

// Producers that arrive and leave may share a wavefront with those that wait.
__global__ void one_shot(int* out) {
  __shared__ int box[32];
  if (threadIdx.x < 32) {
    box[threadIdx.x] = threadIdx.x * threadIdx.x + blockIdx.x;
    arrive_at(7, Threads);
    return;
  }
  wait_at(7, Threads);
  out[blockIdx.x * Threads + threadIdx.x] = box[threadIdx.x * 7 % 32];
}

void run(const char* name, void (*kernel)(int*), int threads = Threads) {
  int *out, host[Blocks * Threads];
  cudaMalloc(&out, sizeof host);
  cudaMemset(out, 0, sizeof host);
  kernel<<<Blocks, threads>>>(out);
  const bool ok = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost) == cudaSuccess;
  unsigned hash = 0;
  for (int value : host) hash = hash * 31 + value;
  std::printf("%-12s %d %08x\n", name, ok, hash);
  cudaFree(out);
}

int main() {
  run("roles of 64", hand_over<64>, 128);
  run("roles of 128", hand_over<128>);
  run("groups", groups);
  run("votes", votes);
  run("thinned", thinned);
  run("one shot", one_shot);
}
