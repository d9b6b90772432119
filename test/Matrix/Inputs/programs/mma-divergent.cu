// Neighbouring warps multiply a different number of times, or not at all, while their other registers stay live.
#include <cuda_fp16.h>

#include "../harness.cuh"

__device__ __forceinline__ void multiply(float (&s)[4], uint4 x, uint2 y) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
               : "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(y.x), "r"(y.y));
}

__global__ void sparse_rows(const uint4* a, const uint2* b, const int* counts, float* d) {
  const int warp = threadIdx.x / 32;
  if (counts[warp] < 0) return;
  float s[4];
  for (int i = 0; i < 4; ++i) s[i] = d[4 * threadIdx.x + i];
  for (int step = 0; step < counts[warp]; ++step)
    multiply(s, a[step * blockDim.x + threadIdx.x], b[step * blockDim.x + threadIdx.x]);
  if (warp % 3 == 1)
    multiply(s, a[threadIdx.x], b[blockDim.x + threadIdx.x]);
  else
    s[0] += __shfl_xor_sync(0xffffffff, s[1], 5);
  for (int i = 0; i < 4; ++i) d[4 * threadIdx.x + i] = s[i];
}

int main() {
  constexpr int Threads = 7 * 32;
  // A warp that sits out holds infinities, which must not reach its neighbour.
  auto a = numbers<half>(4 * Threads * 8, 1, -3, 3);
  for (int step = 0; step < 4; ++step)
    for (int i = 0; i < 32 * 8; ++i) a[step * Threads * 8 + i] = __ushort_as_half(0x7c00);
  half* b = upload(numbers<half>(4 * Threads * 4, 2, -3, 3));
  float* d = upload(numbers<float>(4 * Threads, 3, -9, 9));
  sparse_rows<<<1, Threads>>>(reinterpret_cast<uint4*>(upload(a)), reinterpret_cast<uint2*>(b),
                              upload(std::vector<int>{0, 3, 4, 1, 2, -1, 2}), d);
  report("sums", d, 4 * Threads);
}
