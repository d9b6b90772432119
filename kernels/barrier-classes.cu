// libcu++'s barriers, latches and pipelines: completion, parity, dropping out, roles and wider scopes.
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/std/barrier>

#include <cstdio>
#include <new>

namespace cg = cooperative_groups;
constexpr int Threads = 160, Rounds = 6;
using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void completion(const int* in, int* out) {
  __shared__ int box[Threads], total;
  auto add_up = [&] {
    total = 0;
    for (int value : box) total += value;
  };
  using Barrier = cuda::barrier<cuda::thread_scope_block, decltype(add_up)>;
  __shared__ __align__(16) char storage[sizeof(Barrier)];
  Barrier* bar = reinterpret_cast<Barrier*>(storage);
  if (threadIdx.x == 0) new (bar) Barrier(Threads, add_up);
  __syncthreads();
  for (int round = 0; round < Rounds; ++round) {
    box[threadIdx.x] = in[threadIdx.x] + round;
    bar->arrive_and_wait();
    out[threadIdx.x] += total % (threadIdx.x + 2);
  }
}

__global__ void dropping(const int* in, int* out) {
  __shared__ BlockBarrier bar;
  __shared__ int box[Rounds][Threads];
  if (threadIdx.x == 0) init(&bar, Threads);
  __syncthreads();
  for (int round = 0; round < Rounds; ++round) {
    box[round][threadIdx.x] = in[threadIdx.x + round];
    if (threadIdx.x % 8 == round) {
      bar.arrive_and_drop();
      return;
    }
    (void)bar.arrive();
    bar.wait_parity(round % 2);
    out[threadIdx.x] += box[round][(threadIdx.x + 40) % Threads];
  }
}

template <bool ByRole> __global__ void roles(const int* in, int* out) {
  __shared__ int stage[3][96];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 3> state;
  auto block = cg::this_thread_block();
  const bool produces = block.thread_rank() < 64;
  auto pipe = ByRole ? cuda::make_pipeline(block, &state, produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer)
                     : cuda::make_pipeline(block, &state, 64);
  for (int round = 0; round < 2 * Rounds; ++round)
    if (produces) {
      pipe.producer_acquire();
      if (threadIdx.x < 48)
        cuda::memcpy_async(&stage[round % 3][2 * threadIdx.x], in + round + threadIdx.x, 2 * sizeof(int), pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      out[threadIdx.x] = 2 * out[threadIdx.x] + stage[round % 3][Threads - 1 - threadIdx.x];
      pipe.consumer_release();
    }
}

// Bytes at odd addresses, and a thread's pipeline that commits to a barrier.
__global__ void odd_copies(const int* in, int* out) {
  __shared__ BlockBarrier bar;
  __shared__ char bytes[Threads + 8];
  __shared__ int box[Threads];
  if (threadIdx.x == 0) init(&bar, Threads);
  __syncthreads();
  cuda::memcpy_async(cg::this_thread_block(), bytes + 3, reinterpret_cast<const char*>(in) + 1, Threads + 1, bar);
  auto pipe = cuda::make_pipeline();
  cuda::memcpy_async(&box[threadIdx.x], in + threadIdx.x, cuda::aligned_size_t<4>(4), pipe);
  cuda::pipeline_producer_commit(pipe, bar);
  bar.wait(bar.arrive());
  out[threadIdx.x] = bytes[4 + threadIdx.x] + box[Threads - 1 - threadIdx.x];
}

struct Meeting {
  cuda::barrier<cuda::thread_scope_device> first{Threads};
  cuda::std::barrier<> second{Threads};
  cuda::latch<cuda::thread_scope_device> last{Threads};
};

__global__ void across_blocks(Meeting* at, int* out) {
  const int self = blockIdx.x * blockDim.x + threadIdx.x;
  out[self] = self * self;
  at->first.arrive_and_wait();
  const int other = out[Threads - 1 - self];
  at->second.arrive_and_wait();
  out[self] += other;
  at->last.arrive_and_wait();
}

int *in, *out;

void report(const char* name) {
  const bool ok = cudaDeviceSynchronize() == cudaSuccess;
  unsigned hash = 0;
  for (int i = 0; i < Threads; ++i) hash = hash * 31 + out[i], out[i] = 0;
  std::printf("%-14s %d %08x\n", name, ok, hash);
}

int main() {
  Meeting* meeting;
  cudaMallocManaged(&in, 256 * sizeof(int));
  cudaMallocManaged(&out, Threads * sizeof(int));
  cudaMallocManaged(&meeting, sizeof(Meeting));
  for (int i = 0; i < 256; ++i) in[i] = i * 379 % 1009;
  for (int i = 0; i < Threads; ++i) out[i] = 0;
  completion<<<1, Threads>>>(in, out);
  report("completion");
  dropping<<<1, Threads>>>(in, out);
  report("dropping");
  roles<true><<<1, Threads>>>(in, out);
  report("by role");
  roles<false><<<1, Threads>>>(in, out);
  report("by count");
  odd_copies<<<1, Threads>>>(in, out);
  report("odd copies");
  across_blocks<<<2, Threads / 2>>>(new (meeting) Meeting, out);
  report("across blocks");
}
