// Integer PTX, one hash per instruction, over edge values and seeded random inputs.
// clang-format off
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define CHECK(call) do { if ((call) != cudaSuccess) std::exit(1); } while (0)

constexpr int kThreads = 2048, kMaxRows = 200;

struct Row {
  char name[56];
  uint64_t values[kThreads];
};

__device__ int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ __noinline__ void put(Row* row, const char* name, uint64_t value) {
  row->values[thread_index()] = value;
  if (thread_index() == 0)
    for (int k = 0; name[k]; ++k) row->name[k] = name[k];
}

static uint64_t random_bits() {
  static uint64_t state = 15;
  state = state * 6364136223846793005ull + 1442695040888963407ull;
  const uint64_t mixed = (state ^ state >> 31) * 0x9e3779b97f4a7c15ull;
  return mixed ^ mixed >> 29;
}

// The first 1024 threads see every pair of 32 edge values in operands 0 and 1.
static int edge_index(int thread, int operand) {
  return (operand == 0 ? thread : operand == 1 ? thread / 32 : thread * 7 + thread / 32 * 3) % 32;
}

static uint64_t integer(int width, int thread, int operand) {
  if (thread >= 1024) return thread % 4 ? random_bits() : random_bits() >> random_bits() % 64;
  const uint64_t top = 1ull << (width - 1);
  const uint64_t edges[32] = {0, 1, 2, 3, 7, 8, 16, 31, 32, 33, 63, 64, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff,
                              0x7fffff, 0x800000, 0x1000001, 0x7f80ff01, 0x80008000, top - 1, top, top + 1,
                              -0x8001ull, -0x81ull, -3ull, -2ull, -1ull};
  return edges[edge_index(thread, operand)];
}

struct Inputs {
  uint64_t l[3];
  uint32_t r[3];
  uint32_t n[3];  // Counts and positions, which run a little past 64.
  uint16_t h[3];
};

__global__ void arithmetic(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint16_t h;
  uint32_t r;
  uint64_t l;
  asm("mul.hi.u16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "mul.hi.u16", h);
  asm("min.u16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "min.u16", h);
  asm("max.u16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "max.u16", h);
  asm("mad.lo.u16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1]), "h"(x.h[2])); put(row++, "mad.lo.u16", h);
  asm("mad.hi.u16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1]), "h"(x.h[2])); put(row++, "mad.hi.u16", h);
  asm("sad.u16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1]), "h"(x.h[2])); put(row++, "sad.u16", h);
  asm("mul.wide.u16 %0, %1, %2;" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "mul.wide.u16", r);
  asm("mad.wide.u16 %0, %1, %2, %3;" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1]), "r"(x.r[2])); put(row++, "mad.wide.u16", r);
  asm("div.u16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "div.u16", h);
  asm("rem.u16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "rem.u16", h);
  asm("add.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "add.s16", h);
  asm("sub.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "sub.s16", h);
  asm("mul.lo.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "mul.lo.s16", h);
  asm("mul.hi.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "mul.hi.s16", h);
  asm("min.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "min.s16", h);
  asm("max.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "max.s16", h);
  asm("mad.lo.s16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1]), "h"(x.h[2])); put(row++, "mad.lo.s16", h);
  asm("mad.hi.s16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1]), "h"(x.h[2])); put(row++, "mad.hi.s16", h);
  asm("sad.s16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1]), "h"(x.h[2])); put(row++, "sad.s16", h);
  asm("mul.wide.s16 %0, %1, %2;" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "mul.wide.s16", r);
  asm("mad.wide.s16 %0, %1, %2, %3;" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1]), "r"(x.r[2])); put(row++, "mad.wide.s16", r);
  asm("abs.s16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "abs.s16", h);
  asm("neg.s16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "neg.s16", h);
  asm("div.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "div.s16", h);
  asm("rem.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "rem.s16", h);
  asm("mul.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul.hi.u32", r);
  asm("min.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "min.u32", r);
  asm("max.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "max.u32", r);
  asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad.lo.u32", r);
  asm("mad.hi.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad.hi.u32", r);
  asm("sad.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "sad.u32", r);
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(l) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul.wide.u32", l);
  asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(l) : "r"(x.r[0]), "r"(x.r[1]), "l"(x.l[2])); put(row++, "mad.wide.u32", l);
  asm("div.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "div.u32", r);
  asm("rem.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "rem.u32", r);
  asm("add.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "add.s32", r);
  asm("sub.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "sub.s32", r);
  asm("mul.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul.lo.s32", r);
  asm("mul.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul.hi.s32", r);
  asm("min.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "min.s32", r);
  asm("max.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "max.s32", r);
  asm("mad.lo.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad.lo.s32", r);
  asm("mad.hi.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad.hi.s32", r);
  asm("sad.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "sad.s32", r);
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(l) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul.wide.s32", l);
  asm("mad.wide.s32 %0, %1, %2, %3;" : "=l"(l) : "r"(x.r[0]), "r"(x.r[1]), "l"(x.l[2])); put(row++, "mad.wide.s32", l);
  asm("abs.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "abs.s32", r);
  asm("neg.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "neg.s32", r);
  asm("div.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "div.s32", r);
  asm("rem.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "rem.s32", r);
  asm("mul.hi.u64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "mul.hi.u64", l);
  asm("min.u64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "min.u64", l);
  asm("max.u64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "max.u64", l);
  asm("mad.lo.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "mad.lo.u64", l);
  asm("mad.hi.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "mad.hi.u64", l);
  asm("sad.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "sad.u64", l);
  asm("div.u64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "div.u64", l);
  asm("rem.u64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "rem.u64", l);
  asm("add.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "add.s64", l);
  asm("sub.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "sub.s64", l);
  asm("mul.lo.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "mul.lo.s64", l);
  asm("mul.hi.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "mul.hi.s64", l);
  asm("min.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "min.s64", l);
  asm("max.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "max.s64", l);
  asm("mad.lo.s64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "mad.lo.s64", l);
  asm("mad.hi.s64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "mad.hi.s64", l);
  asm("sad.s64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "sad.s64", l);
  asm("abs.s64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "abs.s64", l);
  asm("neg.s64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "neg.s64", l);
  asm("div.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "div.s64", l);
  asm("rem.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "rem.s64", l);
  asm("add.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "add.sat.s32", r);
  asm("sub.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "sub.sat.s32", r);
  asm("mul24.lo.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul24.lo.u32", r);
  asm("mul24.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul24.lo.s32", r);
  asm("mul24.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul24.hi.u32", r);
  asm("mul24.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mul24.hi.s32", r);
  asm("add.u16x2 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "add.u16x2", r);
  asm("min.s16x2 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "min.s16x2", r);
  asm("max.u16x2 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "max.u16x2", r);
  asm("max.relu.s16x2 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "max.relu.s16x2", r);
  asm("min.relu.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "min.relu.s32", r);
  asm("mad.hi.sat.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad.hi.sat.s32", r);
  asm("mad24.lo.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad24.lo.s32", r);
  asm("mad24.hi.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad24.hi.u32", r);
  asm("mad24.hi.sat.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "mad24.hi.sat.s32", r);
  asm("dp4a.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp4a.u32.u32", r);
  asm("dp4a.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp4a.s32.s32", r);
  asm("dp4a.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp4a.u32.s32", r);
  asm("dp4a.s32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp4a.s32.u32", r);
  asm("dp2a.lo.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp2a.lo.u32.u32", r);
  asm("dp2a.hi.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp2a.hi.s32.s32", r);
  asm("dp2a.lo.s32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp2a.lo.s32.u32", r);
  asm("dp2a.hi.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "dp2a.hi.u32.s32", r);
  asm("add.s32 %0, %1, -(1 << 4) + 010;" : "=r"(r) : "r"(x.r[0])); put(row++, "add.s32 0,1,-(1<<4)+010", r);
  asm("add.u64 %0, %1, -1;" : "=l"(l) : "l"(x.l[0])); put(row++, "add.u64 0,1,-1", l);
  asm("mul.lo.u64 %0, %1, 0xd1342543de82ef95U;" : "=l"(l) : "l"(x.l[0])); put(row++, "mul.lo.u64 0,1,0xd1342543de82ef95U", l);
  asm("mul.wide.s32 %0, %1, 0xfffffffd;" : "=l"(l) : "r"(x.r[0])); put(row++, "mul.wide.s32 0,1,0xfffffffd", l);
}

__global__ void bits(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint16_t h;
  uint32_t r;
  uint64_t l;
  asm("shr.u16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "r"(x.n[1])); put(row++, "shr.u16", h);
  asm("shr.s16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "r"(x.n[1])); put(row++, "shr.s16", h);
  asm("shr.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "shr.u32", r);
  asm("bfind.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "bfind.u32", r);
  asm("bfind.shiftamt.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "bfind.shiftamt.u32", r);
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.n[2])); put(row++, "bfe.u32", r);
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "bfe.u32 wild", r);
  asm("shr.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "shr.s32", r);
  asm("bfind.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "bfind.s32", r);
  asm("bfind.shiftamt.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "bfind.shiftamt.s32", r);
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.n[2])); put(row++, "bfe.s32", r);
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "bfe.s32 wild", r);
  asm("shr.u64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "r"(x.n[1])); put(row++, "shr.u64", l);
  asm("bfind.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "bfind.u64", r);
  asm("bfind.shiftamt.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "bfind.shiftamt.u64", r);
  asm("bfe.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "r"(x.n[1]), "r"(x.n[2])); put(row++, "bfe.u64", l);
  asm("bfe.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "bfe.u64 wild", l);
  asm("shr.s64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "r"(x.n[1])); put(row++, "shr.s64", l);
  asm("bfind.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "bfind.s64", r);
  asm("bfind.shiftamt.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "bfind.shiftamt.s64", r);
  asm("bfe.s64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "r"(x.n[1]), "r"(x.n[2])); put(row++, "bfe.s64", l);
  asm("bfe.s64 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "bfe.s64 wild", l);
  asm("and.b16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "and.b16", h);
  asm("or.b16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "or.b16", h);
  asm("xor.b16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "xor.b16", h);
  asm("not.b16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "not.b16", h);
  asm("cnot.b16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "cnot.b16", h);
  asm("shl.b16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "r"(x.n[1])); put(row++, "shl.b16", h);
  asm("shr.b16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "r"(x.n[1])); put(row++, "shr.b16", h);
  asm("shl.b16 %0, %1, %2;" : "=h"(h) : "h"(x.h[0]), "r"(x.r[1])); put(row++, "shl.b16 wild", h);
  asm("and.b32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "and.b32", r);
  asm("or.b32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "or.b32", r);
  asm("xor.b32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "xor.b32", r);
  asm("not.b32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "not.b32", r);
  asm("cnot.b32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cnot.b32", r);
  asm("shl.b32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "shl.b32", r);
  asm("shr.b32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "shr.b32", r);
  asm("shl.b32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "shl.b32 wild", r);
  asm("popc.b32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "popc.b32", r);
  asm("clz.b32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "clz.b32", r);
  asm("brev.b32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "brev.b32", r);
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.n[2]), "r"(x.n[0])); put(row++, "bfi.b32", r);
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2]), "r"(x.r[0])); put(row++, "bfi.b32 wild", r);
  asm("and.b64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "and.b64", l);
  asm("or.b64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "or.b64", l);
  asm("xor.b64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "xor.b64", l);
  asm("not.b64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "not.b64", l);
  asm("cnot.b64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "cnot.b64", l);
  asm("shl.b64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "r"(x.n[1])); put(row++, "shl.b64", l);
  asm("shr.b64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "r"(x.n[1])); put(row++, "shr.b64", l);
  asm("shl.b64 %0, %1, %2;" : "=l"(l) : "l"(x.l[0]), "r"(x.r[1])); put(row++, "shl.b64 wild", l);
  asm("popc.b64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "popc.b64", r);
  asm("clz.b64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "clz.b64", r);
  asm("brev.b64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "brev.b64", l);
  asm("bfi.b64 %0, %1, %2, %3, %4;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "r"(x.n[2]), "r"(x.n[0])); put(row++, "bfi.b64", l);
  asm("bfi.b64 %0, %1, %2, %3, %4;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "r"(x.r[2]), "r"(x.r[0])); put(row++, "bfi.b64 wild", l);
  asm("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.n[2])); put(row++, "shf.l.clamp.b32", r);
  asm("shf.r.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.n[2])); put(row++, "shf.r.clamp.b32", r);
  asm("bmsk.clamp.b32 %0, %1, %2;" : "=r"(r) : "r"(x.n[0]), "r"(x.n[1])); put(row++, "bmsk.clamp.b32", r);
  asm("szext.clamp.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "szext.clamp.s32", r);
  asm("szext.clamp.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "szext.clamp.u32", r);
  asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.n[2])); put(row++, "shf.l.wrap.b32", r);
  asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.n[2])); put(row++, "shf.r.wrap.b32", r);
  asm("bmsk.wrap.b32 %0, %1, %2;" : "=r"(r) : "r"(x.n[0]), "r"(x.n[1])); put(row++, "bmsk.wrap.b32", r);
  asm("szext.wrap.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "szext.wrap.s32", r);
  asm("szext.wrap.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "szext.wrap.u32", r);
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "prmt.b32", r);
  asm("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "prmt.b32.f4e", r);
  asm("prmt.b32.b4e %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "prmt.b32.b4e", r);
  asm("prmt.b32.rc8 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "prmt.b32.rc8", r);
  asm("prmt.b32.ecl %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "prmt.b32.ecl", r);
  asm("prmt.b32.ecr %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "prmt.b32.ecr", r);
  asm("prmt.b32.rc16 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "prmt.b32.rc16", r);
  asm("lop3.b32 %0, %1, %2, %3, 0xea;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "lop3.b32 0,1,2,3,0xea", r);
  asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "lop3.b32 0,1,2,3,0x96", r);
  asm("lop3.b32 %0, %1, %2, %3, 0x1b;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "lop3.b32 0,1,2,3,0x1b", r);
  asm("{ .reg .b32 b, o; and.b32 b, %2, 31; sub.s32 o, %3, 40; shr.s32 o, o, 2; fns.b32 %0, %1, b, o; }" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.n[2])); put(row++, "fns.b32", r);
  asm("mov.b64 %0, {%1, %2};" : "=l"(l) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mov.b64 0,{1,2}", l);
  asm("mov.b32 %0, {%1, %2};" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "mov.b32 0,{1,2}", r);
  asm("mov.b64 %0, {%1, %2, %3, %1};" : "=l"(l) : "h"(x.h[0]), "h"(x.h[1]), "h"(x.h[2])); put(row++, "mov.b64 0,{1,2,3,1}", l);
  asm("mov.b64 {_, %0}, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "mov.b64 {_,0},1", r);
  asm("mov.b32 {%0, _}, %1;" : "=h"(h) : "r"(x.r[0])); put(row++, "mov.b32 {0,_},1", h);
}

__global__ void conversions_and_flags(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint32_t r;
  uint64_t l;
  asm("cvt.sat.u8.s8 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.sat.u8.s8", r);
  asm("cvt.sat.u8.u16 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.sat.u8.u16", r);
  asm("cvt.sat.u8.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.u8.s32", r);
  asm("cvt.sat.u8.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.u8.u32", r);
  asm("cvt.sat.u8.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.u8.s64", r);
  asm("cvt.sat.u8.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.u8.u64", r);
  asm("cvt.s8.u16 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.s8.u16", r);
  asm("cvt.sat.s8.u16 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.sat.s8.u16", r);
  asm("cvt.s8.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.s8.s32", r);
  asm("cvt.sat.s8.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.s8.s32", r);
  asm("cvt.s8.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.s8.u32", r);
  asm("cvt.sat.s8.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.s8.u32", r);
  asm("cvt.s8.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.s8.s64", r);
  asm("cvt.sat.s8.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.s8.s64", r);
  asm("cvt.s8.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.s8.u64", r);
  asm("cvt.sat.s8.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.s8.u64", r);
  asm("cvt.sat.u16.s8 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.sat.u16.s8", r);
  asm("cvt.sat.u16.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.u16.s32", r);
  asm("cvt.sat.u16.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.u16.u32", r);
  asm("cvt.sat.u16.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.u16.s64", r);
  asm("cvt.sat.u16.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.u16.u64", r);
  asm("cvt.s16.s8 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.s16.s8", r);
  asm("cvt.s16.u16 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.s16.u16", r);
  asm("cvt.sat.s16.u16 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.sat.s16.u16", r);
  asm("cvt.s16.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.s16.s32", r);
  asm("cvt.sat.s16.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.s16.s32", r);
  asm("cvt.s16.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.s16.u32", r);
  asm("cvt.sat.s16.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.s16.u32", r);
  asm("cvt.s16.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.s16.s64", r);
  asm("cvt.sat.s16.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.s16.s64", r);
  asm("cvt.s16.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.s16.u64", r);
  asm("cvt.sat.s16.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.s16.u64", r);
  asm("cvt.sat.u32.s8 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.sat.u32.s8", r);
  asm("cvt.sat.u32.s32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.u32.s32", r);
  asm("cvt.sat.u32.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.u32.s64", r);
  asm("cvt.sat.u32.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.u32.u64", r);
  asm("cvt.s32.s8 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.s32.s8", r);
  asm("cvt.s32.u16 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.s32.u16", r);
  asm("cvt.s32.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.s32.u32", r);
  asm("cvt.sat.s32.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.sat.s32.u32", r);
  asm("cvt.s32.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.s32.s64", r);
  asm("cvt.sat.s32.s64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.s32.s64", r);
  asm("cvt.s32.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.s32.u64", r);
  asm("cvt.sat.s32.u64 %0, %1;" : "=r"(r) : "l"(x.l[0])); put(row++, "cvt.sat.s32.u64", r);
  asm("cvt.sat.u64.s8 %0, %1;" : "=l"(l) : "h"(x.h[0])); put(row++, "cvt.sat.u64.s8", l);
  asm("cvt.sat.u64.s32 %0, %1;" : "=l"(l) : "r"(x.r[0])); put(row++, "cvt.sat.u64.s32", l);
  asm("cvt.sat.u64.s64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "cvt.sat.u64.s64", l);
  asm("cvt.s64.s8 %0, %1;" : "=l"(l) : "h"(x.h[0])); put(row++, "cvt.s64.s8", l);
  asm("cvt.s64.u16 %0, %1;" : "=l"(l) : "h"(x.h[0])); put(row++, "cvt.s64.u16", l);
  asm("cvt.s64.s32 %0, %1;" : "=l"(l) : "r"(x.r[0])); put(row++, "cvt.s64.s32", l);
  asm("cvt.s64.u32 %0, %1;" : "=l"(l) : "r"(x.r[0])); put(row++, "cvt.s64.u32", l);
  asm("cvt.s64.u64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "cvt.s64.u64", l);
  asm("cvt.sat.s64.u64 %0, %1;" : "=l"(l) : "l"(x.l[0])); put(row++, "cvt.sat.s64.u64", l);
  asm("cvt.u64.s32 %0, %1;" : "=l"(l) : "r"(x.r[0])); put(row++, "cvt.u64.s32", l);
  asm("cvt.u8.u32 %0, %1;" : "=r"(r) : "r"(x.r[0])); put(row++, "cvt.u8.u32", r);
  asm("cvt.pack.sat.s16.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "cvt.pack.sat.s16.s32", r);
  asm("cvt.pack.sat.u16.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "cvt.pack.sat.u16.s32", r);
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "cvt.pack.sat.u8.s32.b32", r);
  asm("cvt.pack.sat.s8.s32.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "cvt.pack.sat.s8.s32.b32", r);
  asm("cvt.pack.sat.u4.s32.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "cvt.pack.sat.u4.s32.b32", r);
  asm("cvt.pack.sat.s4.s32.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "cvt.pack.sat.s4.s32.b32", r);
  asm("cvt.pack.sat.u2.s32.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "cvt.pack.sat.u2.s32.b32", r);
  asm("cvt.pack.sat.s2.s32.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "cvt.pack.sat.s2.s32.b32", r);
  asm("set.eq.u32.b16 %0, %1, %2;" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "set.eq.u32.b16", r);
  asm("set.ne.u32.b64 %0, %1, %2;" : "=r"(r) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "set.ne.u32.b64", r);
  asm("set.lt.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "set.lt.u32.s32", r);
  asm("set.le.u32.s16 %0, %1, %2;" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "set.le.u32.s16", r);
  asm("set.gt.u32.s64 %0, %1, %2;" : "=r"(r) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "set.gt.u32.s64", r);
  asm("set.ge.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "set.ge.u32.u32", r);
  asm("set.lo.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "set.lo.u32.u32", r);
  asm("set.ls.u32.u64 %0, %1, %2;" : "=r"(r) : "l"(x.l[0]), "l"(x.l[1])); put(row++, "set.ls.u32.u64", r);
  asm("set.hi.u32.u16 %0, %1, %2;" : "=r"(r) : "h"(x.h[0]), "h"(x.h[1])); put(row++, "set.hi.u32.u16", r);
  asm("set.hs.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "set.hs.u32.u32", r);
  asm("set.lt.f32.s32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "set.lt.f32.s32", r);
  asm("slct.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "slct.u32.s32", r);
  asm("slct.b64.s32 %0, %1, %2, %3;" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "r"(x.r[2])); put(row++, "slct.b64.s32", l);
  asm("{ .reg .pred p, q; .reg .u32 t; setp.gt.s32 p, %3, 0; setp.lt.and.s32 p|q, %1, %2, !p; selp.u32 t, 2, 0, p; selp.u32 %0, 1, 0, q; add.u32 %0, %0, t; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "setp.lt.and p|q", r);
  asm("{ .reg .pred p, q; .reg .u32 t; setp.gt.s32 p, %3, 0; setp.lt.or.s32 p|q, %1, %2, !p; selp.u32 t, 2, 0, p; selp.u32 %0, 1, 0, q; add.u32 %0, %0, t; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "setp.lt.or p|q", r);
  asm("{ .reg .pred p, q; .reg .u32 t; setp.gt.s32 p, %3, 0; setp.lt.xor.s32 p|q, %1, %2, !p; selp.u32 t, 2, 0, p; selp.u32 %0, 1, 0, q; add.u32 %0, %0, t; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "setp.lt.xor p|q", r);
  asm("{ .reg .u32 t, u; add.cc.u32 t, %1, %2; addc.cc.u32 u, %3, %1; addc.u32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry add u32", r);
  asm("{ .reg .u32 t, u; sub.cc.u32 t, %1, %2; subc.cc.u32 u, %3, %1; subc.u32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry sub u32", r);
  asm("{ .reg .u32 t, u; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.cc.u32 u, %1, %2, %3; madc.lo.cc.u32 t, t, u, %1; madc.hi.u32 %0, t, %2, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry mad u32", r);
  asm("{ .reg .u32 t, u; sub.cc.u32 t, %1, %2; addc.cc.u32 u, %3, 0; addc.u32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry sub then addc u32", r);
  asm("{ .reg .u32 t, u; add.cc.u32 t, %1, %2; subc.cc.u32 u, %3, 0; subc.u32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry add then subc u32", r);
  asm("{ .reg .s32 t, u; add.cc.s32 t, %1, %2; addc.cc.s32 u, %3, %1; addc.s32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry add s32", r);
  asm("{ .reg .s32 t, u; sub.cc.s32 t, %1, %2; subc.cc.s32 u, %3, %1; subc.s32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry sub s32", r);
  asm("{ .reg .s32 t, u; mad.lo.cc.s32 t, %1, %2, %3; madc.hi.cc.s32 u, %1, %2, %3; madc.lo.cc.s32 t, t, u, %1; madc.hi.s32 %0, t, %2, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry mad s32", r);
  asm("{ .reg .s32 t, u; sub.cc.s32 t, %1, %2; addc.cc.s32 u, %3, 0; addc.s32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry sub then addc s32", r);
  asm("{ .reg .s32 t, u; add.cc.s32 t, %1, %2; subc.cc.s32 u, %3, 0; subc.s32 %0, t, u; }" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "carry add then subc s32", r);
  asm("{ .reg .u64 t, u; add.cc.u64 t, %1, %2; addc.cc.u64 u, %3, %1; addc.u64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry add u64", l);
  asm("{ .reg .u64 t, u; sub.cc.u64 t, %1, %2; subc.cc.u64 u, %3, %1; subc.u64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry sub u64", l);
  asm("{ .reg .u64 t, u; mad.lo.cc.u64 t, %1, %2, %3; madc.hi.cc.u64 u, %1, %2, %3; madc.lo.cc.u64 t, t, u, %1; madc.hi.u64 %0, t, %2, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry mad u64", l);
  asm("{ .reg .u64 t, u; sub.cc.u64 t, %1, %2; addc.cc.u64 u, %3, 0; addc.u64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry sub then addc u64", l);
  asm("{ .reg .u64 t, u; add.cc.u64 t, %1, %2; subc.cc.u64 u, %3, 0; subc.u64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry add then subc u64", l);
  asm("{ .reg .s64 t, u; add.cc.s64 t, %1, %2; addc.cc.s64 u, %3, %1; addc.s64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry add s64", l);
  asm("{ .reg .s64 t, u; sub.cc.s64 t, %1, %2; subc.cc.s64 u, %3, %1; subc.s64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry sub s64", l);
  asm("{ .reg .s64 t, u; mad.lo.cc.s64 t, %1, %2, %3; madc.hi.cc.s64 u, %1, %2, %3; madc.lo.cc.s64 t, t, u, %1; madc.hi.s64 %0, t, %2, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry mad s64", l);
  asm("{ .reg .s64 t, u; sub.cc.s64 t, %1, %2; addc.cc.s64 u, %3, 0; addc.s64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry sub then addc s64", l);
  asm("{ .reg .s64 t, u; add.cc.s64 t, %1, %2; subc.cc.s64 u, %3, 0; subc.s64 %0, t, u; }" : "=l"(l) : "l"(x.l[0]), "l"(x.l[1]), "l"(x.l[2])); put(row++, "carry add then subc s64", l);
}

__global__ void video(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint32_t r;
  asm("vadd.u32.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vadd.u32.u32.u32", r);
  asm("vadd.s32.s32.u32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vadd.s32.s32.u32.sat", r);
  asm("vadd.u32.s32.s32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vadd.u32.s32.s32.sat", r);
  asm("vadd.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd.u32.u32.u32.add", r);
  asm("vadd.s32.s32.s32.sat.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd.s32.s32.s32.sat.min", r);
  asm("vadd.u32.u32.u32 %0.b2, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd.u32.u32.u32 0.b2,1,2,3", r);
  asm("vsub.u32.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vsub.u32.u32.u32", r);
  asm("vsub.s32.s32.u32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vsub.s32.s32.u32.sat", r);
  asm("vsub.u32.s32.s32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vsub.u32.s32.s32.sat", r);
  asm("vsub.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub.u32.u32.u32.add", r);
  asm("vsub.s32.s32.s32.sat.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub.s32.s32.s32.sat.min", r);
  asm("vsub.u32.u32.u32 %0.b2, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub.u32.u32.u32 0.b2,1,2,3", r);
  asm("vabsdiff.u32.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vabsdiff.u32.u32.u32", r);
  asm("vabsdiff.s32.s32.u32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vabsdiff.s32.s32.u32.sat", r);
  asm("vabsdiff.u32.s32.s32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vabsdiff.u32.s32.s32.sat", r);
  asm("vabsdiff.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff.u32.u32.u32.add", r);
  asm("vabsdiff.s32.s32.s32.sat.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff.s32.s32.s32.sat.min", r);
  asm("vabsdiff.s32.s32.s32.max %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff.s32.s32.s32.max", r);
  asm("vabsdiff.u32.u32.u32.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff.u32.u32.u32.min", r);
  asm("vabsdiff.u32.u32.u32 %0.b2, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff.u32.u32.u32 0.b2,1,2,3", r);
  asm("vmin.u32.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vmin.u32.u32.u32", r);
  asm("vmin.s32.s32.u32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vmin.s32.s32.u32.sat", r);
  asm("vmin.u32.s32.s32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vmin.u32.s32.s32.sat", r);
  asm("vmin.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin.u32.u32.u32.add", r);
  asm("vmin.s32.s32.s32.sat.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin.s32.s32.s32.sat.min", r);
  asm("vmin.s32.s32.s32.max %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin.s32.s32.s32.max", r);
  asm("vmin.u32.u32.u32.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin.u32.u32.u32.min", r);
  asm("vmin.u32.u32.u32 %0.b2, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin.u32.u32.u32 0.b2,1,2,3", r);
  asm("vmax.u32.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vmax.u32.u32.u32", r);
  asm("vmax.s32.s32.u32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vmax.s32.s32.u32.sat", r);
  asm("vmax.u32.s32.s32.sat %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vmax.u32.s32.s32.sat", r);
  asm("vmax.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax.u32.u32.u32.add", r);
  asm("vmax.s32.s32.s32.sat.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax.s32.s32.s32.sat.min", r);
  asm("vmax.s32.s32.s32.max %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax.s32.s32.s32.max", r);
  asm("vmax.u32.u32.u32.min %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax.u32.u32.u32.min", r);
  asm("vmax.u32.u32.u32 %0.b2, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax.u32.u32.u32 0.b2,1,2,3", r);
  asm("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.r[2])); put(row++, "vshl.u32.u32.u32.clamp.add", r);
  asm("vshl.s32.s32.u32.wrap %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshl.s32.s32.u32.wrap", r);
  asm("vshl.s32.s32.u32.clamp %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshl.s32.s32.u32.clamp", r);
  asm("vshl.u32.u32.u32.sat.clamp %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshl.u32.u32.u32.sat.clamp", r);
  asm("vshl.s32.s32.u32.sat.wrap %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshl.s32.s32.u32.sat.wrap", r);
  asm("vshl.u32.u32.u32.wrap %0.h0, %1.b1, %2.b0, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.r[2])); put(row++, "vshl.u32.u32.u32.wrap 0.h0,1.b1,2.b0,3", r);
  asm("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.r[2])); put(row++, "vshr.u32.u32.u32.clamp.add", r);
  asm("vshr.s32.s32.u32.wrap %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshr.s32.s32.u32.wrap", r);
  asm("vshr.s32.s32.u32.clamp %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshr.s32.s32.u32.clamp", r);
  asm("vshr.u32.u32.u32.sat.clamp %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshr.u32.u32.u32.sat.clamp", r);
  asm("vshr.s32.s32.u32.sat.wrap %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1])); put(row++, "vshr.s32.s32.u32.sat.wrap", r);
  asm("vshr.u32.u32.u32.wrap.max %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.r[2])); put(row++, "vshr.u32.u32.u32.wrap.max", r);
  asm("vshr.u32.u32.u32.wrap %0.h0, %1.b1, %2.b0, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.n[1]), "r"(x.r[2])); put(row++, "vshr.u32.u32.u32.wrap 0.h0,1.b1,2.b0,3", r);
  asm("vset.s32.u32.lt %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "vset.s32.u32.lt", r);
  asm("vset.u32.u32.ge.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset.u32.u32.ge.add", r);
  asm("vset.s32.s32.gt %0.b3, %1.b0, %2.h1, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset.s32.s32.gt 0.b3,1.b0,2.h1,3", r);
  asm("vmad.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmad.u32.u32.u32", r);
  asm("vmad.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmad.s32.s32.s32.sat", r);
  asm("vmad.s32.s32.u32.shr7 %0, %1.h1, %2.b2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmad.s32.s32.u32.shr7 0,1.h1,2.b2,3", r);
  asm("vmad.s32.s32.s32 %0, -%1.h0, %2.h0, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmad.s32.s32.s32 0,-1.h0,2.h0,3", r);
  asm("vmad.s32.u32.u32.sat %0, %1.h0, %2.b1, -%3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmad.s32.u32.u32.sat 0,1.h0,2.b1,-3", r);
  asm("vadd2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd2.u32.u32.u32", r);
  asm("vadd2.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd2.s32.s32.s32.sat", r);
  asm("vadd2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd2.u32.u32.u32.add", r);
  asm("vadd2.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd2.s32.s32.u32.add", r);
  asm("vadd2.u32.s32.u32.sat %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd2.u32.s32.u32.sat 0.h0,1.h21,2.h03,3", r);
  asm("vsub2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub2.u32.u32.u32", r);
  asm("vsub2.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub2.s32.s32.s32.sat", r);
  asm("vsub2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub2.u32.u32.u32.add", r);
  asm("vsub2.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub2.s32.s32.u32.add", r);
  asm("vsub2.u32.s32.u32.sat %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub2.u32.s32.u32.sat 0.h0,1.h21,2.h03,3", r);
  asm("vavrg2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg2.u32.u32.u32", r);
  asm("vavrg2.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg2.s32.s32.s32.sat", r);
  asm("vavrg2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg2.u32.u32.u32.add", r);
  asm("vavrg2.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg2.s32.s32.u32.add", r);
  asm("vavrg2.u32.s32.u32.sat %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg2.u32.s32.u32.sat 0.h0,1.h21,2.h03,3", r);
  asm("vabsdiff2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff2.u32.u32.u32", r);
  asm("vabsdiff2.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff2.s32.s32.s32.sat", r);
  asm("vabsdiff2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff2.u32.u32.u32.add", r);
  asm("vabsdiff2.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff2.s32.s32.u32.add", r);
  asm("vabsdiff2.u32.s32.u32.sat %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff2.u32.s32.u32.sat 0.h0,1.h21,2.h03,3", r);
  asm("vmin2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin2.u32.u32.u32", r);
  asm("vmin2.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin2.s32.s32.s32.sat", r);
  asm("vmin2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin2.u32.u32.u32.add", r);
  asm("vmin2.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin2.s32.s32.u32.add", r);
  asm("vmin2.u32.s32.u32.sat %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin2.u32.s32.u32.sat 0.h0,1.h21,2.h03,3", r);
  asm("vmax2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax2.u32.u32.u32", r);
  asm("vmax2.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax2.s32.s32.s32.sat", r);
  asm("vmax2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax2.u32.u32.u32.add", r);
  asm("vmax2.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax2.s32.s32.u32.add", r);
  asm("vmax2.u32.s32.u32.sat %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax2.u32.s32.u32.sat 0.h0,1.h21,2.h03,3", r);
  asm("vadd2.s32.s32.s32.add %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd2.s32.s32.s32.add 0.h0,1.h21,2.h03,3", r);
  asm("vset2.s32.u32.le %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset2.s32.u32.le", r);
  asm("vset2.u32.u32.ne.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset2.u32.u32.ne.add", r);
  asm("vset2.s32.s32.gt %0.h0, %1.h21, %2.h03, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset2.s32.s32.gt 0.h0,1.h21,2.h03,3", r);
  asm("vadd4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd4.u32.u32.u32", r);
  asm("vadd4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd4.s32.s32.s32.sat", r);
  asm("vadd4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd4.u32.u32.u32.add", r);
  asm("vadd4.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd4.s32.s32.u32.add", r);
  asm("vadd4.u32.s32.u32.sat %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd4.u32.s32.u32.sat 0.b310,1.b7250,2.b0364,3", r);
  asm("vsub4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub4.u32.u32.u32", r);
  asm("vsub4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub4.s32.s32.s32.sat", r);
  asm("vsub4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub4.u32.u32.u32.add", r);
  asm("vsub4.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub4.s32.s32.u32.add", r);
  asm("vsub4.u32.s32.u32.sat %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vsub4.u32.s32.u32.sat 0.b310,1.b7250,2.b0364,3", r);
  asm("vavrg4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg4.u32.u32.u32", r);
  asm("vavrg4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg4.s32.s32.s32.sat", r);
  asm("vavrg4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg4.u32.u32.u32.add", r);
  asm("vavrg4.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg4.s32.s32.u32.add", r);
  asm("vavrg4.u32.s32.u32.sat %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vavrg4.u32.s32.u32.sat 0.b310,1.b7250,2.b0364,3", r);
  asm("vabsdiff4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff4.u32.u32.u32", r);
  asm("vabsdiff4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff4.s32.s32.s32.sat", r);
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff4.u32.u32.u32.add", r);
  asm("vabsdiff4.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff4.s32.s32.u32.add", r);
  asm("vabsdiff4.u32.s32.u32.sat %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vabsdiff4.u32.s32.u32.sat 0.b310,1.b7250,2.b0364,3", r);
  asm("vmin4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin4.u32.u32.u32", r);
  asm("vmin4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin4.s32.s32.s32.sat", r);
  asm("vmin4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin4.u32.u32.u32.add", r);
  asm("vmin4.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin4.s32.s32.u32.add", r);
  asm("vmin4.u32.s32.u32.sat %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmin4.u32.s32.u32.sat 0.b310,1.b7250,2.b0364,3", r);
  asm("vmax4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax4.u32.u32.u32", r);
  asm("vmax4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax4.s32.s32.s32.sat", r);
  asm("vmax4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax4.u32.u32.u32.add", r);
  asm("vmax4.s32.s32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax4.s32.s32.u32.add", r);
  asm("vmax4.u32.s32.u32.sat %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vmax4.u32.s32.u32.sat 0.b310,1.b7250,2.b0364,3", r);
  asm("vadd4.s32.s32.s32.add %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vadd4.s32.s32.s32.add 0.b310,1.b7250,2.b0364,3", r);
  asm("vset4.s32.u32.le %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset4.s32.u32.le", r);
  asm("vset4.u32.u32.ne.add %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset4.u32.u32.ne.add", r);
  asm("vset4.s32.s32.gt %0.b310, %1.b7250, %2.b0364, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "r"(x.r[2])); put(row++, "vset4.s32.s32.gt 0.b310,1.b7250,2.b0364,3", r);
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
      inputs[i].h[k] = integer(16, i, k);
      inputs[i].n[k] = integer(32, i, k) % 80;
    }
  Inputs* in = nullptr;
  Row* out = nullptr;
  CHECK(cudaMalloc(&in, kThreads * sizeof(Inputs)));
  CHECK(cudaMalloc(&out, kMaxRows * sizeof(Row)));
  CHECK(cudaMemcpy(in, inputs.data(), kThreads * sizeof(Inputs), cudaMemcpyHostToDevice));
  run(arithmetic, in, out);
  run(bits, in, out);
  run(conversions_and_flags, in, out);
  run(video, in, out);
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
}
