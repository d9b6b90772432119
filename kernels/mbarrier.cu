// Barriers in shared memory, as PTX and as CUDA's primitives, with asynchronous copies.
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>

constexpr int Threads = 192, Rounds = 7;

__device__ unsigned offset(const void* p) { return __cvta_generic_to_shared(p); }

__device__ void init(uint64_t* bar, int count) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(offset(bar)), "r"(count) : "memory");
}
__device__ void arrive(uint64_t* bar) {
  asm volatile("{ .reg .b64 state; mbarrier.arrive.shared.b64 state, [%0]; }" ::"r"(offset(bar)) : "memory");
}
__device__ void wait(uint64_t* bar, int parity) {
  asm volatile("{ .reg .pred P1;\n"
               "LAB_WAIT:\n"
               "mbarrier.test_wait.parity.shared.b64 P1, [%0], %1;\n"
               "@P1 bra.uni DONE;\n"
               "bra.uni LAB_WAIT;\n"
               "DONE: }" ::"r"(offset(bar)), "r"(parity) : "memory");
}

// 64 producers feed 128 consumers through two stages. The copies arrive for the producers.
__global__ void ring(const int* in, int* out) {
  __shared__ uint64_t full[2], empty[2];
  __shared__ __align__(16) int stage[2][256];
  if (threadIdx.x < 2) init(&full[threadIdx.x], 64), init(&empty[threadIdx.x], 128);
  __syncthreads();
  if (threadIdx.x < 64) {
    for (int round = 0; round < Rounds; ++round) {
      wait(&empty[round % 2], round / 2 % 2 ^ 1);
      asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(offset(&stage[round % 2][4 * threadIdx.x])),
                   "l"(in + 4 * (round + threadIdx.x)), "r"((threadIdx.x + round) % 17));
      asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(offset(&full[round % 2])));
    }
    asm volatile("cp.async.wait_all;");
  } else {
    unsigned sum = 0;
    for (int round = 0; round < Rounds; ++round) {
      wait(&full[round % 2], round / 2 % 2);
      sum = 3 * sum + stage[round % 2][threadIdx.x] + stage[round % 2][255 - threadIdx.x];
      arrive(&empty[round % 2]);
    }
    out[threadIdx.x] = sum;
  }
}

// Generic addresses, tokens, and threads that drop out one round after another.
__global__ void dropping(const int* in, int* out) {
  __shared__ uint64_t bar;
  __shared__ int box[Rounds][Threads];
  if (threadIdx.x == 0) asm volatile("mbarrier.init.b64 [%0], %1;" ::"l"(&bar), "n"(Threads) : "memory");
  __syncthreads();
  for (int round = 0; round < Rounds; ++round) {
    uint64_t token;
    asm volatile("{ .reg .pred skip; setp.eq.u32 skip, %2, 0; cp.async.ca.shared.global [%0], [%1], 4, skip; }" ::"r"(
                     offset(&box[round][threadIdx.x])), "l"(in + threadIdx.x + round), "r"(threadIdx.x % 5));
    asm volatile("cp.async.mbarrier.arrive.b64 [%0];" ::"l"(&bar));
    if (threadIdx.x % 8 == round) {
      asm volatile("mbarrier.arrive_drop.b64 %0, [%1];" : "=l"(token) : "l"(&bar) : "memory");
      asm volatile("cp.async.wait_all;");
      return;
    }
    asm volatile("mbarrier.arrive.b64 %0, [%1];" : "=l"(token) : "l"(&bar) : "memory");
    for (int done = 0; !done;)
      asm volatile("{ .reg .pred p; mbarrier.test_wait.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
                   : "=r"(done) : "l"(&bar), "l"(token) : "memory");
    out[threadIdx.x] += box[round][(threadIdx.x + 72) % Threads];
  }
}

__global__ void counts(const int*, int* out) {
  __shared__ uint64_t bar;
  if (threadIdx.x != 0) return;
  init(&bar, 10);
  for (int i = 0; i < 3; ++i)
    asm volatile("{ .reg .b64 s; mbarrier.arrive.noComplete.shared.b64 s, [%1], 3; mbarrier.pending_count.b64 %0, s; }"
                 : "=r"(out[i]) : "r"(offset(&bar)) : "memory");
  out[3] = __mbarrier_test_wait_parity(&bar, 0) + 2 * __mbarrier_test_wait_parity(&bar, 1);
  arrive(&bar);
  out[4] = __mbarrier_test_wait_parity(&bar, 0) + 2 * __mbarrier_test_wait_parity(&bar, 1);
  asm volatile("mbarrier.inval.shared.b64 [%0];" ::"r"(offset(&bar)));
}

__global__ void primitives(const int* in, int* out) {
  __shared__ __mbarrier_t bar;
  __shared__ int box[Rounds][Threads];
  if (threadIdx.x == 0) __mbarrier_init(&bar, Threads);
  __syncthreads();
  for (int round = 0; round < Rounds; ++round) {
    __pipeline_memcpy_async(&box[round][threadIdx.x], in + round * 3 + threadIdx.x, 4);
    __pipeline_commit();
    __pipeline_arrive_on(&bar);
    const __mbarrier_token_t token = __mbarrier_arrive(&bar);
    while (!__mbarrier_test_wait(&bar, token)) {}
    out[threadIdx.x] ^= box[round][Threads - 1 - threadIdx.x];
  }
}

// The forms that came with compute capability 9.0. One thread arrives for each warp, and bytes hold a phase open.
__global__ void transactions(const int* in, int* out) {
#if __CUDA_ARCH__ >= 900
  __shared__ uint64_t bar;
  __shared__ int box[Rounds][Threads];
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(offset(&bar)), "r"(Threads + 1) : "memory");
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  __syncthreads();
  for (int round = 0; round < Rounds; ++round) {
    if (threadIdx.x == 70)
      asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(offset(&bar)), "r"(4 * Threads) : "memory");
    box[round][threadIdx.x] = in[threadIdx.x + 5 * round];
    __syncwarp();
    if (threadIdx.x % 32 == 0)
      asm volatile("mbarrier.arrive.release.cta.shared::cta.b64 _, [%0], 32;" ::"r"(offset(&bar)) : "memory");
    asm volatile("mbarrier.complete_tx.relaxed.cta.shared::cta.b64 [%0], 4;" ::"r"(offset(&bar)) : "memory");
    asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.acquire.cta.shared::cta.b64 p, [%0], %1, 0x989680; @!p bra again; }" ::"r"(
                     offset(&bar)), "r"(round % 2) : "memory");
    out[threadIdx.x] += box[round][(threadIdx.x + 100) % Threads];
  }
#endif
}

void run(const char* name, void (*kernel)(const int*, int*)) {
  int *in, *out;
  cudaMallocManaged(&in, 512 * sizeof(int));
  cudaMallocManaged(&out, Threads * sizeof(int));
  for (int i = 0; i < 512; ++i) in[i] = i * 52429 + 11;
  for (int i = 0; i < Threads; ++i) out[i] = 0;
  kernel<<<1, Threads>>>(in, out);
  const bool ok = cudaDeviceSynchronize() == cudaSuccess;
  unsigned hash = 0;
  for (int i = 0; i < Threads; ++i) hash = hash * 31 + out[i];
  std::printf("%-10s %d %08x %d %d\n", name, ok, hash, out[1], out[4]);
}

int main() {
  run("ring", ring);
  run("dropping", dropping);
  run("counts", counts);
  run("primitives", primitives);
  run("bytes", transactions);
}
