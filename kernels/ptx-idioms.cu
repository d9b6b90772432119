// PTX as programs write it: memory, atomics, warps, blocks, macros and long carry chains.
// clang-format off
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "ptx-rows.cuh"

struct alignas(16) Inputs {
  uint32_t r[4];
  uint64_t l[4];
};

#define TYPE "u32"
#define ROTATE(x, n) asm("shf.l.wrap.b32 %0, %0, %0, " #n ";" : "+r"(x))
#define APPLY(op, d, a, b) asm(#op "." TYPE " %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b))
#define TWICE(statement) do { statement; statement; } while (0)

__global__ void statements(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint32_t a = x.r[0], b = x.r[1], r;

  asm("mov.u32 %0, %2; mov.u32 %1, %3;" : "=r"(a), "=r"(b) : "r"(b), "r"(a));
  put(row++, "outputs alias inputs", uint64_t(a) << 32 | b);

  ++b;
  if (a & 1)
    asm("not.b32 %0, %1;" : "=r"(r) : "r"(b));
  else
    __asm__ __volatile__("neg.s32 %0, %1; add.s32 %0, %0, %1; add.s32 %0, %0, 9;" : "=r"(r) : "r"(b));
  put(row++, "unbraced bodies", r);

  asm(R"({
        .reg .pred more;
        .reg .u32 t<2>;  // Euclid's algorithm.
        mov.u32 t0, %1;
        mov.u32 %0, %2;
      AGAIN:
        setp.ne.u32 more, t0, 0;
        @!more bra DONE;
        rem.u32 t1, %0, t0;
        mov.u32 %0, t0;
        mov.u32 t0, t1;
        bra.uni AGAIN;
      DONE:
      })" : "=r"(r) : "r"(a), "r"(b));
  put(row++, "loop", r);

  asm("{ .reg .u32 t; mov.u32 t, %1; { .reg .u32 t; add.u32 t, %2, 1; mov.u32 %0, t; } xor.b32 %0, %0, t; }"
      : "=r"(r) : "r"(a), "r"(b));
  put(row++, "nested scopes", r);

  asm("{ .reg .pred %top;");
  asm("setp.lt.u32 %%top, %0, %1;" :: "r"(a), "r"(b));
  for (int k = 0; k < 3; ++k) asm("@%%top add.u32 %0, %0, %1;" : "+r"(r) : "r"(x.r[k]));
  asm("}");
  put(row++, "register across statements", r);

  ROTATE(a, 7);
  ROTATE(b, 19);
  APPLY(min, r, a++, b);
  APPLY(sub, r, r, a);
  TWICE(asm volatile("mad.lo.u32 %0, %0, 33, %1;" : "+r"(r) : "r"(b)));
  asm volatile("" : "+r"(r) :: "memory");
  put(row++, "macros", r);

  const uint32_t* pointer;
  asm("mad.wide.u32 %0, %1, 4, %2;" : "=l"(pointer) : "r"(a % 3), "l"(in[thread_index()].r));
  put(row++, "pointer operands", *pointer);

  // Four-bit weights become halves by way of the bits of 1024.0.
  asm volatile("lop3.b32 %0, %1, %2, %3, %4;\n" : "=r"(r) : "r"(a), "n"(0x00f000f0), "n"(0x64006400), "n"((0xf0 & 0xcc) | 0xaa));
  asm volatile("fma.rn.f16x2 %0, %1, %2, %3;\n" : "=r"(r) : "r"(r), "r"(0x2c002c00), "r"(0xd480d480));
  put(row++, "dequantise", r);

  asm("{ .reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %1; mov.b32 %0, {b3, b0, b2, b1}; }" : "=r"(r) : "r"(a));
  put(row++, "bytes", r);

  uint32_t id[4];
  asm("mov.u32 %0, %%tid.x; mov.u32 %1, %%ntid.x; mov.u32 %2, %ctaid.x; mad.lo.u32 %3, %2, WARP_SZ, 1;"
      : "=r"(id[0]), "=r"(id[1]), "=r"(id[2]), "=r"(id[3]));
  asm("mov.u32 %0, %%nctaid.x;" : "=r"(r));
  put(row++, "special registers", id[0] + 3 * id[1] + 500 * id[2] + 7 * id[3] + r);
}

__device__ __forceinline__ uint32_t add_cc(uint32_t a, uint32_t b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ __forceinline__ uint32_t addc_cc(uint32_t a, uint32_t b) {
  asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
#define SUB_FIRST(d, a, b) asm volatile("sub.cc.u64 %0, %1, %2;" : "=l"(d) : "l"(a), "l"(b) : "memory");
#define SUB_NEXT(d, a, b) asm volatile("subc.cc.u64 %0, %1, %2;" : "=l"(d) : "l"(a), "l"(b) : "memory");
#define SUB_LAST(d, a, b) asm volatile("subc.u64 %0, %1, %2;" : "=l"(d) : "l"(a), "l"(b));

__global__ void big_integers(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()], y = in[kThreads - 1 - thread_index()];

  uint32_t sum[4];
  sum[0] = add_cc(x.r[0], y.r[0]);
  for (int k = 1; k < 4; ++k) sum[k] = addc_cc(x.r[k], y.r[k]);
  put(row++, "chain through functions", sum[0] + 3ull * sum[1] + 5ull * sum[2] + (uint64_t(sum[3]) << 40));

  uint64_t difference[3], borrow;
  SUB_FIRST(difference[0], x.l[0], y.l[0])
  SUB_NEXT(difference[1], x.l[1], y.l[1])
  SUB_NEXT(difference[2], x.l[2], y.l[2])
  SUB_LAST(borrow, 0ull, 0ull)
  put(row++, "chain through macros", difference[0] + 3 * difference[1] + 5 * difference[2] + 7 * borrow);

  uint32_t product[4] = {y.r[0], y.r[1], y.r[2], 0};
  asm volatile("mad.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;" : "+r"(product[0]), "+r"(product[1]) : "r"(x.r[0]), "r"(x.r[1]));
  asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(product[2]) : "r"(x.r[2]), "r"(x.r[1]));
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(product[3]));
  put(row++, "chain through statements", product[0] + 3ull * product[1] + 5ull * product[2] + (uint64_t(product[3]) << 40));
}

#define DEFINE_LOAD(name, hint)                                            \
  __device__ uint32_t name(const uint32_t* p) {                            \
    uint32_t r;                                                            \
    asm volatile("ld." #hint ".u32 %0, [%1];" : "=r"(r) : "l"(p));         \
    return r;                                                              \
  }
DEFINE_LOAD(load_streaming, cs)
DEFINE_LOAD(load_coherent, cg)
DEFINE_LOAD(load_read_only, global.nc)

__device__ Inputs scratch[kThreads];

__global__ void memory(const Inputs* in, Row* row) {
  __shared__ Inputs tile[128];
  const Inputs* mine = in + thread_index();
  Inputs* spare = scratch + thread_index();
  uint4 v;
  uint32_t r;
  uint64_t l, m;
  float f, g;

  put(row++, "cache hints", load_streaming(mine->r) + 3 * load_coherent(mine->r + 1) + 5 * load_read_only(mine->r + 2));
  asm("ld.global.nc.L1::no_allocate.L2::128B.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : "l"(mine));
  put(row++, "ld.v4", v.x + 3 * v.y + 5 * v.z);
  asm("ld.global.s8 %0, [%2+1]; ld.global.u16 %1, [%2 + 6];" : "=l"(l), "=r"(r) : "l"(mine));
  put(row++, "narrow loads", l + 3 * r);
  asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2+-16];" : "=l"(l), "=l"(m) : "l"(mine->l + 2));
  put(row++, "ld.volatile.v2", l + 3 * m);
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %3, 0; mov.b32 %0, 0; mov.b32 %1, 0; @p ld.global.v2.f32 {%0, %1}, [%2]; }"
               : "=f"(f), "=f"(g) : "l"(v.x & 1 ? mine : nullptr), "r"(int(v.x & 1)));
  put(row++, "guarded load", __float_as_uint(f) + 3 * __float_as_uint(g));

  asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, 7, %3};" :: "l"(spare), "r"(v.y), "r"(v.x), "r"(v.z) : "memory");
  asm volatile("st.release.gpu.global.u8 [%0+9], %1;" :: "l"(spare), "r"(v.z) : "memory");
  asm volatile("st.relaxed.sys.u64 [%0], %1;" :: "l"(spare->l), "l"(l) : "memory");
  asm volatile("fence.acq_rel.gpu; membar.cta; prefetch.global.L2 [%0];" :: "l"(mine) : "memory");
  asm volatile("ld.acquire.gpu.global.b64 %0, [%1];" : "=l"(m) : "l"(spare->l) : "memory");
  put(row++, "stores", spare->r[0] + 3 * spare->r[1] + 5 * spare->r[2] + 7 * spare->r[3] + m);
  asm volatile("ld.u32 %0, [%2]; ld.u32 %1, [%2+4];" : "=r"(spare->r[1]), "=r"(spare->r[0]) : "l"(spare) : "memory");
  put(row++, "outputs alias memory", spare->r[0] + 3 * spare->r[1]);

  uint32_t slot;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(slot) : "l"(tile + threadIdx.x));
  const uint32_t other = static_cast<uint32_t>(__cvta_generic_to_shared(tile + 127 - threadIdx.x));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" :: "r"(slot), "l"(mine));
  asm volatile("cp.async.ca.shared.global.L2::128B [%0+16], [%1], %2, %3;" :: "r"(slot), "l"(mine->l), "n"(16), "r"(v.x & 1 ? 16 : v.x & 8));
  asm volatile("cp.async.commit_group;");
  asm volatile("cp.async.wait_group %0;" :: "n"(0) : "memory");
  asm volatile("st.shared.u32 [%0+12], %1;" :: "r"(slot), "r"(v.x + 1) : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  asm volatile("ld.shared.v4.u32 {%0, %1, _, %2}, [%3];" : "=r"(v.x), "=r"(v.y), "=r"(v.w) : "r"(other) : "memory");
  const Inputs* generic;
  asm("cvta.shared.u64 %0, %1;" : "=l"(generic) : "l"(uint64_t(other)));
  put(row++, "shared", v.x + 3 * v.y + 5 * v.w + 7 * generic->l[0] + 9 * generic->l[1]);
  asm("{ .reg .pred p, q; isspacep.shared p, %1; isspacep.global q, %1; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2; }"
      : "=r"(r) : "l"(v.x & 1 ? generic : mine));
  put(row++, "isspacep", r);
}

#define ATOM(instruction)                                                                      \
  spare->r[0] = x.r[0];                                                                        \
  asm volatile("atom." instruction " %0, [%1], %2;" : "=r"(r) : "l"(spare), "r"(x.r[1]) : "memory"); \
  put(row++, "atom." instruction, uint64_t(r) << 32 | spare->r[0])

__global__ void atomics(const Inputs* in, Row* row) {
  __shared__ uint32_t total;
  const Inputs x = in[thread_index()];
  Inputs* spare = scratch + thread_index();
  uint32_t r;
  uint64_t l;

  ATOM("global.add.u32");
  ATOM("min.s32");
  ATOM("acq_rel.gpu.max.u32");
  ATOM("inc.u32");
  ATOM("global.dec.u32");
  ATOM("cta.and.b32");
  ATOM("sys.or.b32");
  ATOM("release.xor.b32");
  ATOM("exch.b32");

  spare->l[0] = x.l[0];
  asm volatile("atom.global.cas.b64 %0, [%1], %2, %3;" : "=l"(l) : "l"(spare->l), "l"(x.l[1]), "l"(x.l[2]) : "memory");
  asm volatile("red.global.max.s64 [%0], %1;" :: "l"(spare->l), "l"(x.l[1]) : "memory");
  put(row++, "cas, red.max", l + 3 * spare->l[0]);

  spare->r[0] = x.r[0] & 0xbbffbbff;
  spare->r[2] = spare->r[3] = 0x3f800000;
  uint16_t h;
  asm volatile("red.global.add.noftz.f16x2 [%0], %1;" :: "l"(spare), "r"(x.r[1] & 0xbbffbbff) : "memory");
  asm volatile("atom.add.noftz.bf16 %0, [%1+2], %2;" : "=h"(h) : "l"(spare), "h"(uint16_t(x.r[2] & 0xbfff)) : "memory");
  asm volatile("red.global.add.v2.f32 [%0+8], {%1, %2};" :: "l"(spare), "f"(float(x.r[0])), "f"(0.25f) : "memory");
  put(row++, "floating atomics", spare->r[0] + 3 * h + 5 * spare->r[2] + 7 * spare->r[3]);

  if (threadIdx.x == 0) total = 0;
  asm volatile("barrier.sync.aligned 1;" ::: "memory");
  asm volatile("red.shared.add.u32 [%0], %1;" :: "r"(uint32_t(__cvta_generic_to_shared(&total))), "r"(x.r[0]) : "memory");
  asm volatile("{ .reg .pred p, q; setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p; bar.red.or.pred q, 0, !p; @q add.u32 %0, %0, 256; }"
               : "=r"(r) : "r"(x.r[1]) : "memory");
  put(row++, "contended", uint64_t(r) << 32 | total);
}

#define SHUFFLE(mode, control)                                                                         \
  asm volatile("{ .reg .pred p; shfl.sync." #mode ".b32 %0|p, %1, %2, %3, 0xffffffff; @p not.b32 %0, %0; }" \
               : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(control));                                    \
  put(row++, "shfl." #mode " " #control, r)

__global__ void warps(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint32_t r, masks[5];

  SHUFFLE(up, 0);
  SHUFFLE(up, 0x1800);
  SHUFFLE(down, 0x1f);
  SHUFFLE(down, 0x100b);
  SHUFFLE(bfly, 0x181f);
  SHUFFLE(idx, 0x1c1f);
  SHUFFLE(idx, x.r[2]);

  float sum = x.r[0] % 100;
  for (int offset = 1; offset < 32; offset *= 2)
    asm volatile("{ .reg .f32 r0; .reg .pred p; shfl.sync.up.b32 r0|p, %1, %2, 0, %3; @p add.f32 r0, r0, %1; mov.f32 %0, r0; }"
                 : "=f"(sum) : "f"(sum), "r"(offset), "r"(0xffffffff));
  put(row++, "scan", uint64_t(sum));

  asm("mov.u32 %0, %%lanemask_eq; mov.u32 %1, %%lanemask_le; mov.u32 %2, %%lanemask_gt; mov.u32 %3, %%lanemask_ge; mov.u32 %4, %%laneid;"
      : "=r"(masks[0]), "=r"(masks[1]), "=r"(masks[2]), "=r"(masks[3]), "=r"(masks[4]));
  put(row++, "lane masks", masks[0] + 3 * masks[1] + 5 * masks[2] + 7 * masks[3] + 9 * masks[4]);

  asm volatile("{ .reg .pred p, q; setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1;"
               "vote.sync.any.pred q, p, -1; @q add.u32 %0, %0, 1; vote.sync.all.pred q, p, -1; @q add.u32 %0, %0, 2;"
               "vote.sync.uni.pred q, p, -1; @q add.u32 %0, %0, 4; }" : "=r"(r) : "r"(x.r[1]));
  put(row++, "vote", r);
  asm volatile("match.any.sync.b32 %0, %1, 0xffffffff;" : "=r"(r) : "r"(x.r[0] % 5));
  put(row++, "match.any", r);
  asm volatile("{ .reg .pred p; match.all.sync.b64 %0|p, %1, 0xffffffff; @p shr.u32 %0, %0, 1; }" : "=r"(r) : "l"(x.l[1]));
  put(row++, "match.all", r);
  asm volatile("redux.sync.add.u32 %0, %3, -1; redux.sync.min.s32 %1, %3, -1; redux.sync.xor.b32 %2, %3, -1;"
               : "=r"(masks[0]), "=r"(masks[1]), "=r"(masks[2]) : "r"(x.r[0]));
  put(row++, "redux", masks[0] + 3 * masks[1] + 5 * masks[2]);
  asm volatile("bar.warp.sync 0xffffffff; activemask.b32 %0;" : "=r"(r));
  put(row++, "activemask", r);
  asm volatile("{ .reg .pred p; elect.sync %0|p, 0xffffffff; @p add.u32 %0, %0, 100; }" : "=r"(r));
  put(row++, "elect", r);
}

static void run(void (*kernel)(const Inputs*, Row*), const Inputs* in, Row* out) {
  CHECK(cudaMemset(out, 0, kMaxRows * sizeof(Row)));
  kernel<<<kThreads / 128, 128>>>(in, out);
  CHECK(cudaGetLastError());
  std::vector<Row> rows(kMaxRows);
  CHECK(cudaMemcpy(rows.data(), out, kMaxRows * sizeof(Row), cudaMemcpyDeviceToHost));
  for (const Row& row : rows) {
    if (!row.name[0]) break;
    unsigned long long hash = 14695981039346656037ull;
    for (uint64_t value : row.values) hash = (hash ^ value ^ hash >> 32) * 1099511628211ull;
    std::printf("%-44s %016llx\n", row.name, hash);
  }
}

int main() {
  std::vector<Inputs> inputs(kThreads);
  for (int i = 0; i < kThreads; ++i)
    for (int k = 0; k < 3; ++k) {
      inputs[i].l[k] = integer(64, i, k);
      inputs[i].r[k] = integer(32, i, k);
    }
  Inputs* in = nullptr;
  Row* out = nullptr;
  CHECK(cudaMalloc(&in, kThreads * sizeof(Inputs)));
  CHECK(cudaMalloc(&out, kMaxRows * sizeof(Row)));
  CHECK(cudaMemcpy(in, inputs.data(), kThreads * sizeof(Inputs), cudaMemcpyHostToDevice));
  run(statements, in, out);
  run(big_integers, in, out);
  run(memory, in, out);
  run(atomics, in, out);
  run(warps, in, out);
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
}
