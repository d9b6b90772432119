// Work queues whose leader acts at both ends of the loop, in the shapes that programs give them.
#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;

constexpr int Items = 10;

__device__ int warp_sum(int value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

__device__ bool is_leader() { return threadIdx.x % 32 == 0; }

__device__ int fetch(int* next) {
  int item = 0;
  if (is_leader()) item = atomicAdd(next, 1);
  return __shfl_sync(0xffffffff, item, 0);
}

__device__ void store(int* out, int value) {
  if (is_leader()) *out = value;
}

__global__ void in_helpers(int* next, int* out) {
  for (;;) {
    const int item = fetch(next);
    if (item >= Items) return;
    store(out + item, warp_sum(item * (threadIdx.x % 32)));
  }
}

__global__ void in_condition(int* next, int* out) {
  int item;
  while ((item = fetch(next)) < Items) store(out + item, warp_sum(item + threadIdx.x % 32));
}

__global__ void in_step(int* next, int* out) {
  for (int item = fetch(next); item < Items; item = fetch(next)) store(out + item, warp_sum(item));
}

__global__ void tested_twice(int* next, int* out) {
  const int lane = threadIdx.x & 31;
  int item = 0;
  do {
    if (!lane) item = atomicAdd(next, 1);
    item = __shfl_sync(0xffffffff, item, 0);
    if (item < Items) {
      const unsigned votes = __ballot_sync(0xffffffff, lane % (item + 1) == 0);
      if (!lane) out[item] = __popc(votes);
    }
  } while (item < Items);
}

__global__ void with_continue(int* next, int* out) {
  const int lane = threadIdx.x % 32;
  while (true) {
    int item = lane == 0 ? atomicAdd(next, 1) : 0;
    item = __shfl_sync(0xffffffff, item, 0);
    if (item >= Items) break;
    const int sum = warp_sum(item ^ lane);
    if (lane != 0) continue;
    out[item] = sum;
  }
}

__global__ void with_goto(int* next, int* out) {
again:
  int item = fetch(next);
  if (item >= Items) return;
  store(out + item, warp_sum(item * item));
  goto again;
}

__global__ void by_tiles(int* next, int* out) {
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  const auto take = [&] {
    int item = 0;
    if (tile.thread_rank() == 0) item = atomicAdd(next, 1);
    return tile.shfl(item, 0);
  };
  while (true) {
    const int item = take();
    if (item >= Items) break;
    const int last = tile.shfl(item * tile.thread_rank(), 15);
    if (tile.thread_rank() == 0) out[item] = last;
  }
}

#define ONCE if (threadIdx.x == 0)

__global__ void by_blocks(int* next, int* out) {
  __shared__ int item, total;
  while (true) {
    ONCE {
      item = atomicAdd(next, 1);
      total = 0;
    }
    __syncthreads();
    const int mine = item;
    if (mine >= Items) break;
    atomicAdd(&total, mine * threadIdx.x);
    __syncthreads();
    ONCE out[mine] = total;
  }
}

__global__ void counted(int* next, int* out) {
  const int lane = threadIdx.x % 32;
  for (int round = 0; round < *(next + 1); ++round) {
    int item = 0;
    if (lane == 0) item = atomicAdd(next, 1);
    item = __shfl_sync(0xffffffff, item, 0);
    if (item >= Items) break;
    const int sum = warp_sum(item | lane);
    if (lane == 0) out[item] = sum;
  }
}

static void run(const char* name, void (*kernel)(int*, int*)) {
  int *memory, host[Items + 2] = {0, Items};
  cudaMalloc(&memory, sizeof host);
  cudaMemcpy(memory, host, sizeof host, cudaMemcpyHostToDevice);
  kernel<<<2, 64>>>(memory, memory + 2);
  cudaMemcpy(host, memory, sizeof host, cudaMemcpyDeviceToHost);
  std::printf("%s:", name);
  for (int item = 0; item < Items; ++item) std::printf(" %d", host[2 + item]);
  std::printf("\n");
  cudaFree(memory);
}

#define RUN(kernel) run(#kernel, kernel)

int main() {
  RUN(in_helpers);
  RUN(in_condition);
  RUN(in_step);
  RUN(tested_twice);
  RUN(with_continue);
  RUN(with_goto);
  RUN(by_tiles);
  RUN(by_blocks);
  RUN(counted);
}
