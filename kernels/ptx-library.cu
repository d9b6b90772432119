// PTX as libraries wrap it: in macros, templates and scoped blocks, with predicates and carries.
#include <cinttypes>
#include <cstdio>

#define UADDO(c, a, b) asm volatile("add.cc.u64 %0, %1, %2;" : "=l"(c) : "l"(a), "l"(b) : "memory");
#define UADDC(c, a, b) asm volatile("addc.cc.u64 %0, %1, %2;" : "=l"(c) : "l"(a), "l"(b) : "memory");
#define UADD(c, a, b) asm volatile("addc.u64 %0, %1, %2;" : "=l"(c) : "l"(a), "l"(b));
#define SPECIAL(name)                                                                              \
  __device__ inline unsigned get_##name() {                                                        \
    unsigned r;                                                                                    \
    asm("mov.u32 %0, %%" #name ";" : "=r"(r));                                                     \
    return r;                                                                                      \
  }
SPECIAL(laneid)
SPECIAL(lanemask_le)

template <int Table> __device__ __forceinline__ int logic(int a, int b, int c) {
  int r;
  asm volatile("lop3.b32 %0, %1, %2, %3, %4;\n" : "=r"(r) : "r"(a), "r"(b), "r"(c), "n"(Table));
  return r;
}

__device__ int scanStep(int x, int offset) {
  asm("{\n\t.reg .s32 r0;\n\t.reg .pred p;\n\t"
      "shfl.sync.up.b32 r0|p, %0, %1, 0, 0xffffffff;\n\t"
      "@p add.s32 %0, r0, %0;\n\t}"
      : "+r"(x)
      : "r"(offset));
  return x;
}

__device__ unsigned peersOf(unsigned label) {
  unsigned peers = ~0u;
  for (unsigned bit = 1; bit < 8; bit *= 2) {
    unsigned mask;
    __asm__ __volatile__("{ .reg .pred p; and.b32 %0, %1, %2; setp.eq.u32 p, %0, %2;"
                         "  vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                         : "=&r"(mask)
                         : "r"(label), "r"(bit));
    peers &= mask;
  }
  return peers;
}

__global__ void kernel(const uint4 *in, uint64_t *out) {
  uint4 q;
  asm("ld.global.nc.v4.u32 {%0,%1,%2,%3}, [%4];" : "=r"(q.x), "=r"(q.y), "=r"(q.z), "=r"(q.w) : "l"(in + threadIdx.x));
  uint64_t a, b = ~0ull - q.z, r[3], *o = out + threadIdx.x * 10;
  asm("mov.b64 %0, {%1, %2};" : "=l"(a) : "r"(q.x), "r"(q.y));
  UADDO(r[0], a, b);
  UADDC(r[1], b, a >> 40);
  UADD(r[2], 0ull, 0ull);
  o[0] = r[0] ^ r[1] * 3 ^ r[2] * 5;
  o[1] = get_laneid() + (uint64_t(get_lanemask_le()) << 8);
  o[2] = unsigned(logic<(0xf0 & 0xcc) | 0xaa>(q.x, q.y, q.z));
  int x = q.w & 255;
  for (int offset = 1; offset < 32; offset *= 2)
    x = scanStep(x, offset);
  o[3] = x;
  o[4] = peersOf(q.x >> 29);
  unsigned u;
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(u) : "r"(q.x), "r"(q.y & 63), "r"(q.z & 63));
  o[5] = u;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(u) : "r"(q.x), "r"(q.y), "r"(q.z));
  o[6] = u;
  asm("cvt.rni.sat.s8.f32 %0, %1;" : "=r"(u) : "f"(int(q.x) * 1e-7f));
  o[7] = int8_t(u);
  asm("{.reg .u32 t; shl.b32 t, %1, %2; bfind.u32 %0, t;}" : "=r"(u) : "r"(q.x), "r"(q.y & 63));
  o[8] = u;
  asm volatile("st.global.cs.u64 [%0+72], %1;" ::"l"(o), "l"(__umul64hi(a, b)) : "memory");
}

int main() {
  uint4 *in;
  uint64_t *out, state = 88172645463325252;
  cudaMallocManaged(&in, 96 * sizeof *in);
  cudaMallocManaged(&out, 960 * sizeof *out);
  const auto next = [&] { return state ^= state << 13, state ^= state >> 7, unsigned(state ^= state << 17); };
  for (int i = 0; i < 96; ++i)
    in[i] = {next(), next(), next(), next()};
  kernel<<<1, 96>>>(in, out);
  cudaDeviceSynchronize();
  for (int column = 0; column < 10; ++column) {
    uint64_t hash = 0;
    for (int i = 0; i < 96; ++i)
      hash = hash * 1099511628211 + out[i * 10 + column];
    printf("column %d: %016" PRIx64 "\n", column, hash);
  }
}
