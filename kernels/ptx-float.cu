// Floating-point PTX, one hash per instruction, over edge values and seeded random inputs.
// All NaNs count as one value. Approximations are held to a tolerance.
// clang-format off
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "ptx-rows.cuh"

// The bits of a number with the given exponent and fraction widths.
static uint64_t floating(int exponent, int fraction, int thread, int operand) {
  const uint64_t unit = 1ull << fraction, bias = (1ull << (exponent - 1)) - 1, one = bias * unit;
  const uint64_t sign = unit << exponent, infinity = sign - unit;
  if (thread >= 1536) return random_bits() & (2 * sign - 1);
  if (thread >= 1024) {  // Moderate sizes and short fractions, which make ties.
    const uint64_t bits = (random_bits() % unit) & (~0ull << random_bits() % fraction);
    const uint64_t scaled = one + (random_bits() % 28 - 14) * unit;
    return (random_bits() & sign) + scaled + bits;
  }
  const auto power = [&](uint64_t n) { return one + (n < bias ? n : bias) * unit; };
  const uint64_t edges[16] = {0, 1, unit - 1, unit, one - unit, one - 1, one, one + 1, one + unit / 2,
                              one + unit + unit / 4, power(16) - 1, power(31), power(63),
                              infinity - 1, infinity, infinity + unit / 2};
  const int index = edge_index(thread, operand);
  return edges[index % 16] + index / 16 * sign;
}

__device__ uint64_t canonical(uint64_t bits, int exponent, int fraction) {
  const uint64_t magnitude = (1ull << (exponent + fraction)) - 1;
  return (bits & magnitude) > magnitude >> fraction << fraction ? magnitude : bits;
}
__device__ uint64_t canonical(float f) { return canonical(__float_as_uint(f), 8, 23); }
__device__ uint64_t canonical(double d) { return canonical(__double_as_longlong(d), 11, 52); }
__device__ uint64_t canonical_pair(uint32_t bits, int exponent, int fraction) {
  return canonical(bits >> 16, exponent, fraction) << 16 | canonical(bits & 0xffff, exponent, fraction);
}

__device__ double flush(float f) { return fabsf(f) < 1.17549435e-38f ? f * 0 : f; }
__device__ double flush(double d) { return fabs(d) < 2.2250738585072014e-308 ? d * 0 : d; }
__device__ float angle(uint32_t bits) { return int(bits) * 1.4e-9f; }
__device__ float half_value(uint16_t bits) {
  float f;
  asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(bits));
  return f;
}
__device__ __noinline__ bool near(float got, double exact, double relative, double absolute) {
  if (exact != exact) return got != got;
  if (fabs(exact) > 3.4e38) return got * (exact < 0 ? -1 : 1) > 3.3e38f;
  return fabs(got - exact) <= relative * fabs(exact) + absolute;
}
__device__ bool near_double(double got, double exact, double relative) {
  return exact != exact ? got != got : got == exact || fabs(got - exact) <= relative * fabs(exact) + 3e-308;
}

struct Inputs {
  double d[3];
  uint64_t l[3];
  float f[3];
  uint32_t r[3], half2[3], brain2[3];
  uint16_t h[3], half[3], brain[3];
};

__global__ void single_and_double(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint32_t r;
  float f;
  double d;
  asm("add.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "add.rn.f32", canonical(f));
  asm("add.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "add.rz.f32", canonical(f));
  asm("add.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "add.rm.f32", canonical(f));
  asm("add.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "add.rp.f32", canonical(f));
  asm("add.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "add.rn.ftz.f32", canonical(f));
  asm("add.rz.sat.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "add.rz.sat.f32", canonical(f));
  asm("sub.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "sub.rn.f32", canonical(f));
  asm("sub.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "sub.rz.f32", canonical(f));
  asm("sub.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "sub.rm.f32", canonical(f));
  asm("sub.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "sub.rp.f32", canonical(f));
  asm("sub.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "sub.rn.ftz.f32", canonical(f));
  asm("mul.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "mul.rn.f32", canonical(f));
  asm("mul.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "mul.rz.f32", canonical(f));
  asm("mul.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "mul.rm.f32", canonical(f));
  asm("mul.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "mul.rp.f32", canonical(f));
  asm("mul.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "mul.rn.ftz.f32", canonical(f));
  asm("mul.rz.sat.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "mul.rz.sat.f32", canonical(f));
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "fma.rn.f32", canonical(f));
  asm("fma.rz.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "fma.rz.f32", canonical(f));
  asm("fma.rm.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "fma.rm.f32", canonical(f));
  asm("fma.rp.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "fma.rp.f32", canonical(f));
  asm("fma.rn.ftz.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "fma.rn.ftz.f32", canonical(f));
  asm("fma.rz.sat.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "fma.rz.sat.f32", canonical(f));
  asm("div.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "div.rn.f32", canonical(f));
  asm("div.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "div.rz.f32", canonical(f));
  asm("div.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "div.rm.f32", canonical(f));
  asm("div.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "div.rp.f32", canonical(f));
  asm("div.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "div.rn.ftz.f32", canonical(f));
  asm("rcp.rn.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rcp.rn.f32", canonical(f));
  asm("rcp.rz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rcp.rz.f32", canonical(f));
  asm("rcp.rm.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rcp.rm.f32", canonical(f));
  asm("rcp.rp.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rcp.rp.f32", canonical(f));
  asm("rcp.rn.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rcp.rn.ftz.f32", canonical(f));
  asm("sqrt.rn.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "sqrt.rn.f32", canonical(f));
  asm("sqrt.rz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "sqrt.rz.f32", canonical(f));
  asm("sqrt.rm.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "sqrt.rm.f32", canonical(f));
  asm("sqrt.rp.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "sqrt.rp.f32", canonical(f));
  asm("sqrt.rn.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "sqrt.rn.ftz.f32", canonical(f));
  asm("add.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "add.f32", canonical(f));
  asm("mul.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "mul.f32", canonical(f));
  asm("min.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "min.f32", canonical(f));
  asm("max.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "max.f32", canonical(f));
  asm("copysign.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "copysign.f32", canonical(f));
  asm("abs.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "abs.f32", canonical(f));
  asm("neg.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "neg.f32", canonical(f));
  asm("mad.rn.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "mad.rn.f32", canonical(f));
  asm("{ .reg .pred p; testp.finite.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(x.f[0])); put(row++, "testp.finite.f32", r);
  asm("{ .reg .pred p; testp.infinite.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(x.f[0])); put(row++, "testp.infinite.f32", r);
  asm("{ .reg .pred p; testp.number.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(x.f[0])); put(row++, "testp.number.f32", r);
  asm("{ .reg .pred p; testp.notanumber.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(x.f[0])); put(row++, "testp.notanumber.f32", r);
  asm("{ .reg .pred p; testp.normal.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(x.f[0])); put(row++, "testp.normal.f32", r);
  asm("{ .reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(x.f[0])); put(row++, "testp.subnormal.f32", r);
  asm("add.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "add.rn.f64", canonical(d));
  asm("add.rz.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "add.rz.f64", canonical(d));
  asm("add.rm.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "add.rm.f64", canonical(d));
  asm("add.rp.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "add.rp.f64", canonical(d));
  asm("sub.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "sub.rn.f64", canonical(d));
  asm("sub.rz.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "sub.rz.f64", canonical(d));
  asm("sub.rm.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "sub.rm.f64", canonical(d));
  asm("sub.rp.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "sub.rp.f64", canonical(d));
  asm("mul.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "mul.rn.f64", canonical(d));
  asm("mul.rz.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "mul.rz.f64", canonical(d));
  asm("mul.rm.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "mul.rm.f64", canonical(d));
  asm("mul.rp.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "mul.rp.f64", canonical(d));
  asm("fma.rn.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1]), "d"(x.d[2])); put(row++, "fma.rn.f64", canonical(d));
  asm("fma.rz.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1]), "d"(x.d[2])); put(row++, "fma.rz.f64", canonical(d));
  asm("fma.rm.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1]), "d"(x.d[2])); put(row++, "fma.rm.f64", canonical(d));
  asm("fma.rp.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1]), "d"(x.d[2])); put(row++, "fma.rp.f64", canonical(d));
  asm("div.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "div.rn.f64", canonical(d));
  asm("div.rz.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "div.rz.f64", canonical(d));
  asm("div.rm.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "div.rm.f64", canonical(d));
  asm("div.rp.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "div.rp.f64", canonical(d));
  asm("rcp.rn.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "rcp.rn.f64", canonical(d));
  asm("rcp.rz.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "rcp.rz.f64", canonical(d));
  asm("rcp.rm.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "rcp.rm.f64", canonical(d));
  asm("rcp.rp.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "rcp.rp.f64", canonical(d));
  asm("sqrt.rn.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "sqrt.rn.f64", canonical(d));
  asm("sqrt.rz.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "sqrt.rz.f64", canonical(d));
  asm("sqrt.rm.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "sqrt.rm.f64", canonical(d));
  asm("sqrt.rp.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "sqrt.rp.f64", canonical(d));
  asm("add.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "add.f64", canonical(d));
  asm("mul.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "mul.f64", canonical(d));
  asm("min.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "min.f64", canonical(d));
  asm("max.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "max.f64", canonical(d));
  asm("copysign.f64 %0, %1, %2;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "copysign.f64", canonical(d));
  asm("abs.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "abs.f64", canonical(d));
  asm("neg.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "neg.f64", canonical(d));
  asm("mad.rn.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(x.d[0]), "d"(x.d[1]), "d"(x.d[2])); put(row++, "mad.rn.f64", canonical(d));
  asm("{ .reg .pred p; testp.finite.f64 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "d"(x.d[0])); put(row++, "testp.finite.f64", r);
  asm("{ .reg .pred p; testp.infinite.f64 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "d"(x.d[0])); put(row++, "testp.infinite.f64", r);
  asm("{ .reg .pred p; testp.number.f64 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "d"(x.d[0])); put(row++, "testp.number.f64", r);
  asm("{ .reg .pred p; testp.notanumber.f64 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "d"(x.d[0])); put(row++, "testp.notanumber.f64", r);
  asm("{ .reg .pred p; testp.normal.f64 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "d"(x.d[0])); put(row++, "testp.normal.f64", r);
  asm("{ .reg .pred p; testp.subnormal.f64 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "d"(x.d[0])); put(row++, "testp.subnormal.f64", r);
  asm("min.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "min.ftz.f32", canonical(f));
  asm("max.NaN.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "max.NaN.f32", canonical(f));
  asm("min.xorsign.abs.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "min.xorsign.abs.f32", canonical(f));
  asm("max.NaN.xorsign.abs.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "max.NaN.xorsign.abs.f32", canonical(f));
  asm("abs.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "abs.ftz.f32", canonical(f));
  asm("neg.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "neg.ftz.f32", canonical(f));
  asm("slct.f32.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1]), "f"(x.f[2])); put(row++, "slct.f32.f32", canonical(f));
  asm("slct.ftz.u32.f32 %0, %1, %2, %3;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1]), "f"(x.f[2])); put(row++, "slct.ftz.u32.f32", r);
  asm("set.eq.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.eq.u32.f32", r);
  asm("set.ne.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.ne.u32.f32", r);
  asm("set.lt.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.lt.u32.f32", r);
  asm("set.le.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.le.u32.f32", r);
  asm("set.gt.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.gt.u32.f32", r);
  asm("set.ge.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.ge.u32.f32", r);
  asm("set.equ.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.equ.u32.f32", r);
  asm("set.neu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.neu.u32.f32", r);
  asm("set.ltu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.ltu.u32.f32", r);
  asm("set.leu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.leu.u32.f32", r);
  asm("set.gtu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.gtu.u32.f32", r);
  asm("set.geu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.geu.u32.f32", r);
  asm("set.num.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.num.u32.f32", r);
  asm("set.nan.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.nan.u32.f32", r);
  asm("set.lt.ftz.f32.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "set.lt.ftz.f32.f32", canonical(f));
  asm("set.geu.s32.f64 %0, %1, %2;" : "=r"(r) : "d"(x.d[0]), "d"(x.d[1])); put(row++, "set.geu.s32.f64", r);
  asm("mul.rn.f32 %0, %1, 0f3FB8AA3B;" : "=f"(f) : "f"(x.f[0])); put(row++, "mul.rn.f32 0,1,0f3FB8AA3B", canonical(f));
  asm("add.rn.f32 %0, %1, -1.1e-1;" : "=f"(f) : "f"(x.f[0])); put(row++, "add.rn.f32 0,1,-1.1e-1", canonical(f));
  asm("mul.rn.f64 %0, %1, 0d3FF71547652B82FE;" : "=d"(d) : "d"(x.d[0])); put(row++, "mul.rn.f64 0,1,0d3FF71547652B82FE", canonical(d));
  asm("add.rn.f64 %0, %1, 0.1;" : "=d"(d) : "d"(x.d[0])); put(row++, "add.rn.f64 0,1,0.1", canonical(d));
  asm("mov.b32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "mov.b32", r);
  asm("mov.b64 %0, {%1, %2};" : "=d"(d) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "mov.b64 0,{1,2}", canonical(d));
  asm("add.rn.f32 %0, %1, %2;" : "=r"(r) : "r"(x.r[0]), "r"(x.r[1])); put(row++, "add.rn.f32 in integer registers", canonical(r, 8, 23));
}

__global__ void halves(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint16_t h;
  uint32_t r;
  asm("add.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "add.f16", canonical(h, 5, 10));
  asm("sub.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "sub.f16", canonical(h, 5, 10));
  asm("mul.rn.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "mul.rn.f16", canonical(h, 5, 10));
  asm("min.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "min.f16", canonical(h, 5, 10));
  asm("max.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "max.f16", canonical(h, 5, 10));
  asm("max.NaN.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "max.NaN.f16", canonical(h, 5, 10));
  asm("min.xorsign.abs.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "min.xorsign.abs.f16", canonical(h, 5, 10));
  asm("fma.rn.f16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1]), "h"(x.half[2])); put(row++, "fma.rn.f16", canonical(h, 5, 10));
  asm("fma.rn.relu.f16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1]), "h"(x.half[2])); put(row++, "fma.rn.relu.f16", canonical(h, 5, 10));
  asm("neg.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "neg.f16", canonical(h, 5, 10));
  asm("abs.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "abs.f16", canonical(h, 5, 10));
  asm("add.ftz.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "add.ftz.f16", canonical(h, 5, 10));
  asm("mul.sat.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "mul.sat.f16", canonical(h, 5, 10));
  asm("fma.rn.ftz.sat.f16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1]), "h"(x.half[2])); put(row++, "fma.rn.ftz.sat.f16", canonical(h, 5, 10));
  asm("min.ftz.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "min.ftz.f16", canonical(h, 5, 10));
  asm("set.gt.f16.f16 %0, %1, %2;" : "=h"(h) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "set.gt.f16.f16", canonical(h, 5, 10));
  asm("set.leu.u32.f16 %0, %1, %2;" : "=r"(r) : "h"(x.half[0]), "h"(x.half[1])); put(row++, "set.leu.u32.f16", r);
  asm("add.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "add.f16x2", canonical_pair(r, 5, 10));
  asm("sub.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "sub.f16x2", canonical_pair(r, 5, 10));
  asm("mul.rn.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "mul.rn.f16x2", canonical_pair(r, 5, 10));
  asm("min.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "min.f16x2", canonical_pair(r, 5, 10));
  asm("max.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "max.f16x2", canonical_pair(r, 5, 10));
  asm("max.NaN.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "max.NaN.f16x2", canonical_pair(r, 5, 10));
  asm("min.xorsign.abs.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "min.xorsign.abs.f16x2", canonical_pair(r, 5, 10));
  asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1]), "r"(x.half2[2])); put(row++, "fma.rn.f16x2", canonical_pair(r, 5, 10));
  asm("fma.rn.relu.f16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1]), "r"(x.half2[2])); put(row++, "fma.rn.relu.f16x2", canonical_pair(r, 5, 10));
  asm("neg.f16x2 %0, %1;" : "=r"(r) : "r"(x.half2[0])); put(row++, "neg.f16x2", canonical_pair(r, 5, 10));
  asm("abs.f16x2 %0, %1;" : "=r"(r) : "r"(x.half2[0])); put(row++, "abs.f16x2", canonical_pair(r, 5, 10));
  asm("add.ftz.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "add.ftz.f16x2", canonical_pair(r, 5, 10));
  asm("mul.sat.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "mul.sat.f16x2", canonical_pair(r, 5, 10));
  asm("fma.rn.ftz.sat.f16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1]), "r"(x.half2[2])); put(row++, "fma.rn.ftz.sat.f16x2", canonical_pair(r, 5, 10));
  asm("min.ftz.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "min.ftz.f16x2", canonical_pair(r, 5, 10));
  asm("set.gt.f16x2.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "set.gt.f16x2.f16x2", canonical_pair(r, 5, 10));
  asm("set.leu.u32.f16x2 %0, %1, %2;" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "set.leu.u32.f16x2", r);
  asm("add.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "add.bf16", canonical(h, 8, 7));
  asm("sub.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "sub.bf16", canonical(h, 8, 7));
  asm("mul.rn.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "mul.rn.bf16", canonical(h, 8, 7));
  asm("min.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "min.bf16", canonical(h, 8, 7));
  asm("max.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "max.bf16", canonical(h, 8, 7));
  asm("max.NaN.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "max.NaN.bf16", canonical(h, 8, 7));
  asm("min.xorsign.abs.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "min.xorsign.abs.bf16", canonical(h, 8, 7));
  asm("fma.rn.bf16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1]), "h"(x.brain[2])); put(row++, "fma.rn.bf16", canonical(h, 8, 7));
  asm("fma.rn.relu.bf16 %0, %1, %2, %3;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1]), "h"(x.brain[2])); put(row++, "fma.rn.relu.bf16", canonical(h, 8, 7));
  asm("neg.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "neg.bf16", canonical(h, 8, 7));
  asm("abs.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "abs.bf16", canonical(h, 8, 7));
  asm("set.gt.u16.bf16 %0, %1, %2;" : "=h"(h) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "set.gt.u16.bf16", h);
  asm("set.leu.u32.bf16 %0, %1, %2;" : "=r"(r) : "h"(x.brain[0]), "h"(x.brain[1])); put(row++, "set.leu.u32.bf16", r);
  asm("add.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "add.bf16x2", canonical_pair(r, 8, 7));
  asm("sub.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "sub.bf16x2", canonical_pair(r, 8, 7));
  asm("mul.rn.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "mul.rn.bf16x2", canonical_pair(r, 8, 7));
  asm("min.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "min.bf16x2", canonical_pair(r, 8, 7));
  asm("max.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "max.bf16x2", canonical_pair(r, 8, 7));
  asm("max.NaN.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "max.NaN.bf16x2", canonical_pair(r, 8, 7));
  asm("min.xorsign.abs.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "min.xorsign.abs.bf16x2", canonical_pair(r, 8, 7));
  asm("fma.rn.bf16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1]), "r"(x.brain2[2])); put(row++, "fma.rn.bf16x2", canonical_pair(r, 8, 7));
  asm("fma.rn.relu.bf16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1]), "r"(x.brain2[2])); put(row++, "fma.rn.relu.bf16x2", canonical_pair(r, 8, 7));
  asm("neg.bf16x2 %0, %1;" : "=r"(r) : "r"(x.brain2[0])); put(row++, "neg.bf16x2", canonical_pair(r, 8, 7));
  asm("abs.bf16x2 %0, %1;" : "=r"(r) : "r"(x.brain2[0])); put(row++, "abs.bf16x2", canonical_pair(r, 8, 7));
  asm("set.gt.bf16x2.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "set.gt.bf16x2.bf16x2", canonical_pair(r, 8, 7));
  asm("set.leu.u32.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(x.brain2[0]), "r"(x.brain2[1])); put(row++, "set.leu.u32.bf16x2", r);
  asm("{ .reg .pred p, q; setp.lt.f16x2 p|q, %1, %2; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2; }" : "=r"(r) : "r"(x.half2[0]), "r"(x.half2[1])); put(row++, "setp.lt.f16x2", r);
}

__global__ void to_float(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint16_t h;
  uint32_t r;
  float f;
  double d;
  asm("cvt.rn.f32.f64 %0, %1;" : "=f"(f) : "d"(x.d[0])); put(row++, "cvt.rn.f32.f64", canonical(f));
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rn.f16.f32", canonical(h, 5, 10));
  asm("cvt.rn.f16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rn.f16.f64", canonical(h, 5, 10));
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rn.bf16.f32", canonical(h, 8, 7));
  asm("cvt.rn.bf16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rn.bf16.f64", canonical(h, 8, 7));
  asm("cvt.rn.f16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rn.f16.bf16", canonical(h, 5, 10));
  asm("cvt.rn.bf16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rn.bf16.f16", canonical(h, 8, 7));
  asm("cvt.rn.f32.s32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rn.f32.s32", canonical(f));
  asm("cvt.rn.f32.u32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rn.f32.u32", canonical(f));
  asm("cvt.rn.f32.s64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rn.f32.s64", canonical(f));
  asm("cvt.rn.f32.u64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rn.f32.u64", canonical(f));
  asm("cvt.rn.f64.s64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rn.f64.s64", canonical(d));
  asm("cvt.rn.f64.u64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rn.f64.u64", canonical(d));
  asm("cvt.rn.f16.s32 %0, %1;" : "=h"(h) : "r"(x.r[0])); put(row++, "cvt.rn.f16.s32", canonical(h, 5, 10));
  asm("cvt.rn.f16.u16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "cvt.rn.f16.u16", canonical(h, 5, 10));
  asm("cvt.rn.bf16.s64 %0, %1;" : "=h"(h) : "l"(x.l[0])); put(row++, "cvt.rn.bf16.s64", canonical(h, 8, 7));
  asm("cvt.rz.f32.f64 %0, %1;" : "=f"(f) : "d"(x.d[0])); put(row++, "cvt.rz.f32.f64", canonical(f));
  asm("cvt.rz.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rz.f16.f32", canonical(h, 5, 10));
  asm("cvt.rz.f16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rz.f16.f64", canonical(h, 5, 10));
  asm("cvt.rz.bf16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rz.bf16.f32", canonical(h, 8, 7));
  asm("cvt.rz.bf16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rz.bf16.f64", canonical(h, 8, 7));
  asm("cvt.rz.f16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rz.f16.bf16", canonical(h, 5, 10));
  asm("cvt.rz.bf16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rz.bf16.f16", canonical(h, 8, 7));
  asm("cvt.rz.f32.s32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rz.f32.s32", canonical(f));
  asm("cvt.rz.f32.u32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rz.f32.u32", canonical(f));
  asm("cvt.rz.f32.s64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rz.f32.s64", canonical(f));
  asm("cvt.rz.f32.u64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rz.f32.u64", canonical(f));
  asm("cvt.rz.f64.s64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rz.f64.s64", canonical(d));
  asm("cvt.rz.f64.u64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rz.f64.u64", canonical(d));
  asm("cvt.rz.f16.s32 %0, %1;" : "=h"(h) : "r"(x.r[0])); put(row++, "cvt.rz.f16.s32", canonical(h, 5, 10));
  asm("cvt.rz.f16.u16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "cvt.rz.f16.u16", canonical(h, 5, 10));
  asm("cvt.rz.bf16.s64 %0, %1;" : "=h"(h) : "l"(x.l[0])); put(row++, "cvt.rz.bf16.s64", canonical(h, 8, 7));
  asm("cvt.rm.f32.f64 %0, %1;" : "=f"(f) : "d"(x.d[0])); put(row++, "cvt.rm.f32.f64", canonical(f));
  asm("cvt.rm.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rm.f16.f32", canonical(h, 5, 10));
  asm("cvt.rm.f16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rm.f16.f64", canonical(h, 5, 10));
  asm("cvt.rm.bf16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rm.bf16.f32", canonical(h, 8, 7));
  asm("cvt.rm.bf16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rm.bf16.f64", canonical(h, 8, 7));
  asm("cvt.rm.f16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rm.f16.bf16", canonical(h, 5, 10));
  asm("cvt.rm.bf16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rm.bf16.f16", canonical(h, 8, 7));
  asm("cvt.rm.f32.s32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rm.f32.s32", canonical(f));
  asm("cvt.rm.f32.u32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rm.f32.u32", canonical(f));
  asm("cvt.rm.f32.s64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rm.f32.s64", canonical(f));
  asm("cvt.rm.f32.u64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rm.f32.u64", canonical(f));
  asm("cvt.rm.f64.s64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rm.f64.s64", canonical(d));
  asm("cvt.rm.f64.u64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rm.f64.u64", canonical(d));
  asm("cvt.rm.f16.s32 %0, %1;" : "=h"(h) : "r"(x.r[0])); put(row++, "cvt.rm.f16.s32", canonical(h, 5, 10));
  asm("cvt.rm.f16.u16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "cvt.rm.f16.u16", canonical(h, 5, 10));
  asm("cvt.rm.bf16.s64 %0, %1;" : "=h"(h) : "l"(x.l[0])); put(row++, "cvt.rm.bf16.s64", canonical(h, 8, 7));
  asm("cvt.rp.f32.f64 %0, %1;" : "=f"(f) : "d"(x.d[0])); put(row++, "cvt.rp.f32.f64", canonical(f));
  asm("cvt.rp.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rp.f16.f32", canonical(h, 5, 10));
  asm("cvt.rp.f16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rp.f16.f64", canonical(h, 5, 10));
  asm("cvt.rp.bf16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rp.bf16.f32", canonical(h, 8, 7));
  asm("cvt.rp.bf16.f64 %0, %1;" : "=h"(h) : "d"(x.d[0])); put(row++, "cvt.rp.bf16.f64", canonical(h, 8, 7));
  asm("cvt.rp.f16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rp.f16.bf16", canonical(h, 5, 10));
  asm("cvt.rp.bf16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rp.bf16.f16", canonical(h, 8, 7));
  asm("cvt.rp.f32.s32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rp.f32.s32", canonical(f));
  asm("cvt.rp.f32.u32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rp.f32.u32", canonical(f));
  asm("cvt.rp.f32.s64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rp.f32.s64", canonical(f));
  asm("cvt.rp.f32.u64 %0, %1;" : "=f"(f) : "l"(x.l[0])); put(row++, "cvt.rp.f32.u64", canonical(f));
  asm("cvt.rp.f64.s64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rp.f64.s64", canonical(d));
  asm("cvt.rp.f64.u64 %0, %1;" : "=d"(d) : "l"(x.l[0])); put(row++, "cvt.rp.f64.u64", canonical(d));
  asm("cvt.rp.f16.s32 %0, %1;" : "=h"(h) : "r"(x.r[0])); put(row++, "cvt.rp.f16.s32", canonical(h, 5, 10));
  asm("cvt.rp.f16.u16 %0, %1;" : "=h"(h) : "h"(x.h[0])); put(row++, "cvt.rp.f16.u16", canonical(h, 5, 10));
  asm("cvt.rp.bf16.s64 %0, %1;" : "=h"(h) : "l"(x.l[0])); put(row++, "cvt.rp.bf16.s64", canonical(h, 8, 7));
  asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(x.half[0])); put(row++, "cvt.f32.f16", canonical(f));
  asm("cvt.f32.bf16 %0, %1;" : "=f"(f) : "h"(x.brain[0])); put(row++, "cvt.f32.bf16", canonical(f));
  asm("cvt.ftz.f32.bf16 %0, %1;" : "=f"(f) : "h"(x.brain[0])); put(row++, "cvt.ftz.f32.bf16", canonical(f));
  asm("cvt.f64.f32 %0, %1;" : "=d"(d) : "f"(x.f[0])); put(row++, "cvt.f64.f32", canonical(d));
  asm("cvt.ftz.f64.f32 %0, %1;" : "=d"(d) : "f"(x.f[0])); put(row++, "cvt.ftz.f64.f32", canonical(d));
  asm("cvt.f64.f16 %0, %1;" : "=d"(d) : "h"(x.half[0])); put(row++, "cvt.f64.f16", canonical(d));
  asm("cvt.sat.f32.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "cvt.sat.f32.f32", canonical(f));
  asm("cvt.ftz.f32.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "cvt.ftz.f32.f32", canonical(f));
  asm("cvt.sat.f64.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "cvt.sat.f64.f64", canonical(d));
  asm("cvt.rn.ftz.f32.f64 %0, %1;" : "=f"(f) : "d"(x.d[0])); put(row++, "cvt.rn.ftz.f32.f64", canonical(f));
  asm("cvt.rn.sat.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rn.sat.f16.f32", canonical(h, 5, 10));
  asm("cvt.rp.ftz.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rp.ftz.f16.f32", canonical(h, 5, 10));
  asm("cvt.rn.f64.s32 %0, %1;" : "=d"(d) : "r"(x.r[0])); put(row++, "cvt.rn.f64.s32", canonical(d));
  asm("cvt.rn.f32.s8 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rn.f32.s8", canonical(f));
  asm("cvt.rn.f32.u8 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rn.f32.u8", canonical(f));
  asm("cvt.rn.sat.f32.s32 %0, %1;" : "=f"(f) : "r"(x.r[0])); put(row++, "cvt.rn.sat.f32.s32", canonical(f));
  asm("cvt.rn.relu.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rn.relu.f16.f32", canonical(h, 5, 10));
  asm("cvt.rn.satfinite.f16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rn.satfinite.f16.f32", canonical(h, 5, 10));
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rn.f16x2.f32", canonical_pair(r, 5, 10));
  asm("cvt.rz.relu.satfinite.f16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rz.relu.satfinite.f16x2.f32", canonical_pair(r, 5, 10));
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rn.bf16x2.f32", canonical_pair(r, 8, 7));
  asm("cvt.rz.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rz.bf16x2.f32", canonical_pair(r, 8, 7));
  asm("cvt.rn.relu.satfinite.bf16.f32 %0, %1;" : "=h"(h) : "f"(x.f[0])); put(row++, "cvt.rn.relu.satfinite.bf16.f32", canonical(h, 8, 7));
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rna.tf32.f32", canonical(r, 8, 23));
  asm("cvt.rna.satfinite.tf32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rna.satfinite.tf32.f32", canonical(r, 8, 23));
  asm("cvt.rn.tf32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rn.tf32.f32", canonical(r, 8, 23));
  asm("cvt.rz.relu.tf32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rz.relu.tf32.f32", canonical(r, 8, 23));
  asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(h) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rn.satfinite.e4m3x2.f32", h);
  asm("cvt.rn.satfinite.relu.e4m3x2.f32 %0, %1, %2;" : "=h"(h) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rn.satfinite.relu.e4m3x2.f32", h);
  asm("cvt.rn.satfinite.e4m3x2.f16x2 %0, %1;" : "=h"(h) : "r"(x.half2[0])); put(row++, "cvt.rn.satfinite.e4m3x2.f16x2", h);
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.rn.f16x2.e4m3x2", canonical_pair(r, 5, 10));
  asm("cvt.rn.relu.f16x2.e4m3x2 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.rn.relu.f16x2.e4m3x2", canonical_pair(r, 5, 10));
  asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(h) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rn.satfinite.e5m2x2.f32", h);
  asm("cvt.rn.satfinite.relu.e5m2x2.f32 %0, %1, %2;" : "=h"(h) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "cvt.rn.satfinite.relu.e5m2x2.f32", h);
  asm("cvt.rn.satfinite.e5m2x2.f16x2 %0, %1;" : "=h"(h) : "r"(x.half2[0])); put(row++, "cvt.rn.satfinite.e5m2x2.f16x2", h);
  asm("cvt.rn.f16x2.e5m2x2 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.rn.f16x2.e5m2x2", canonical_pair(r, 5, 10));
  asm("cvt.rn.relu.f16x2.e5m2x2 %0, %1;" : "=r"(r) : "h"(x.h[0])); put(row++, "cvt.rn.relu.f16x2.e5m2x2", canonical_pair(r, 5, 10));
}

__global__ void to_integer(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint16_t h;
  uint32_t r;
  uint64_t l;
  float f;
  double d;
  asm("cvt.rni.f16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rni.f16.f16", canonical(h, 5, 10));
  asm("cvt.rni.bf16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rni.bf16.bf16", canonical(h, 8, 7));
  asm("cvt.rni.f32.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "cvt.rni.f32.f32", canonical(f));
  asm("cvt.rni.f64.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "cvt.rni.f64.f64", canonical(d));
  asm("cvt.rni.s32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rni.s32.f32", r);
  asm("cvt.rni.u32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rni.u32.f32", r);
  asm("cvt.rni.s64.f64 %0, %1;" : "=l"(l) : "d"(x.d[0])); put(row++, "cvt.rni.s64.f64", l);
  asm("cvt.rni.s16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rni.s16.f16", h);
  asm("cvt.rzi.f16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rzi.f16.f16", canonical(h, 5, 10));
  asm("cvt.rzi.bf16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rzi.bf16.bf16", canonical(h, 8, 7));
  asm("cvt.rzi.f32.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "cvt.rzi.f32.f32", canonical(f));
  asm("cvt.rzi.f64.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "cvt.rzi.f64.f64", canonical(d));
  asm("cvt.rzi.s32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rzi.s32.f32", r);
  asm("cvt.rzi.u32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rzi.u32.f32", r);
  asm("cvt.rzi.s64.f64 %0, %1;" : "=l"(l) : "d"(x.d[0])); put(row++, "cvt.rzi.s64.f64", l);
  asm("cvt.rzi.s16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rzi.s16.f16", h);
  asm("cvt.rmi.f16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rmi.f16.f16", canonical(h, 5, 10));
  asm("cvt.rmi.bf16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rmi.bf16.bf16", canonical(h, 8, 7));
  asm("cvt.rmi.f32.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "cvt.rmi.f32.f32", canonical(f));
  asm("cvt.rmi.f64.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "cvt.rmi.f64.f64", canonical(d));
  asm("cvt.rmi.s32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rmi.s32.f32", r);
  asm("cvt.rmi.u32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rmi.u32.f32", r);
  asm("cvt.rmi.s64.f64 %0, %1;" : "=l"(l) : "d"(x.d[0])); put(row++, "cvt.rmi.s64.f64", l);
  asm("cvt.rmi.s16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rmi.s16.f16", h);
  asm("cvt.rpi.f16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rpi.f16.f16", canonical(h, 5, 10));
  asm("cvt.rpi.bf16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rpi.bf16.bf16", canonical(h, 8, 7));
  asm("cvt.rpi.f32.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "cvt.rpi.f32.f32", canonical(f));
  asm("cvt.rpi.f64.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "cvt.rpi.f64.f64", canonical(d));
  asm("cvt.rpi.s32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rpi.s32.f32", r);
  asm("cvt.rpi.u32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rpi.u32.f32", r);
  asm("cvt.rpi.s64.f64 %0, %1;" : "=l"(l) : "d"(x.d[0])); put(row++, "cvt.rpi.s64.f64", l);
  asm("cvt.rpi.s16.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "cvt.rpi.s16.f16", h);
  asm("cvt.rni.s8.f16 %0, %1;" : "=r"(r) : "h"(x.half[0])); put(row++, "cvt.rni.s8.f16", r);
  asm("cvt.rni.s8.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rni.s8.f32", r);
  asm("cvt.rni.s8.f64 %0, %1;" : "=r"(r) : "d"(x.d[0])); put(row++, "cvt.rni.s8.f64", r);
  asm("cvt.rni.u8.f16 %0, %1;" : "=r"(r) : "h"(x.half[0])); put(row++, "cvt.rni.u8.f16", r);
  asm("cvt.rni.u8.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rni.u8.f32", r);
  asm("cvt.rni.u8.f64 %0, %1;" : "=r"(r) : "d"(x.d[0])); put(row++, "cvt.rni.u8.f64", r);
  asm("cvt.rni.s16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rni.s16.bf16", h);
  asm("cvt.rni.s16.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rni.s16.f32", r);
  asm("cvt.rni.s16.f64 %0, %1;" : "=r"(r) : "d"(x.d[0])); put(row++, "cvt.rni.s16.f64", r);
  asm("cvt.rni.u16.f16 %0, %1;" : "=r"(r) : "h"(x.half[0])); put(row++, "cvt.rni.u16.f16", r);
  asm("cvt.rni.u16.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "cvt.rni.u16.bf16", h);
  asm("cvt.rni.u16.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rni.u16.f32", r);
  asm("cvt.rni.u16.f64 %0, %1;" : "=r"(r) : "d"(x.d[0])); put(row++, "cvt.rni.u16.f64", r);
  asm("cvt.rni.s32.f16 %0, %1;" : "=r"(r) : "h"(x.half[0])); put(row++, "cvt.rni.s32.f16", r);
  asm("cvt.rni.s32.bf16 %0, %1;" : "=r"(r) : "h"(x.brain[0])); put(row++, "cvt.rni.s32.bf16", r);
  asm("cvt.rni.s32.f64 %0, %1;" : "=r"(r) : "d"(x.d[0])); put(row++, "cvt.rni.s32.f64", r);
  asm("cvt.rni.u32.f16 %0, %1;" : "=r"(r) : "h"(x.half[0])); put(row++, "cvt.rni.u32.f16", r);
  asm("cvt.rni.u32.bf16 %0, %1;" : "=r"(r) : "h"(x.brain[0])); put(row++, "cvt.rni.u32.bf16", r);
  asm("cvt.rni.u32.f64 %0, %1;" : "=r"(r) : "d"(x.d[0])); put(row++, "cvt.rni.u32.f64", r);
  asm("cvt.rni.s64.f16 %0, %1;" : "=l"(l) : "h"(x.half[0])); put(row++, "cvt.rni.s64.f16", l);
  asm("cvt.rni.s64.bf16 %0, %1;" : "=l"(l) : "h"(x.brain[0])); put(row++, "cvt.rni.s64.bf16", l);
  asm("cvt.rni.s64.f32 %0, %1;" : "=l"(l) : "f"(x.f[0])); put(row++, "cvt.rni.s64.f32", l);
  asm("cvt.rni.u64.f16 %0, %1;" : "=l"(l) : "h"(x.half[0])); put(row++, "cvt.rni.u64.f16", l);
  asm("cvt.rni.u64.bf16 %0, %1;" : "=l"(l) : "h"(x.brain[0])); put(row++, "cvt.rni.u64.bf16", l);
  asm("cvt.rni.u64.f32 %0, %1;" : "=l"(l) : "f"(x.f[0])); put(row++, "cvt.rni.u64.f32", l);
  asm("cvt.rni.u64.f64 %0, %1;" : "=l"(l) : "d"(x.d[0])); put(row++, "cvt.rni.u64.f64", l);
  asm("cvt.rpi.ftz.s32.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rpi.ftz.s32.f32", r);
  asm("cvt.rni.sat.s8.f32 %0, %1;" : "=r"(r) : "f"(x.f[0])); put(row++, "cvt.rni.sat.s8.f32", r);
  asm("cvt.rmi.ftz.f32.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "cvt.rmi.ftz.f32.f32", canonical(f));
}

__global__ void approximations(const Inputs* in, Row* row) {
  const Inputs x = in[thread_index()];
  uint16_t h;
  uint32_t r;
  float f;
  double d;
  asm("ex2.approx.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "ex2.approx.f32", near(f, exp2(double(x.f[0])), 1e-6, 1e-44));
  asm("lg2.approx.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "lg2.approx.f32", near(f, log2(double(x.f[0])), 1e-6, 1e-6));
  asm("rcp.approx.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rcp.approx.f32", near(f, 1 / double(x.f[0]), 1e-6, 1e-44));
  asm("sqrt.approx.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "sqrt.approx.f32", near(f, sqrt(double(x.f[0])), 1e-6, 1e-44));
  asm("rsqrt.approx.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rsqrt.approx.f32", near(f, 1 / sqrt(double(x.f[0])), 1e-6, 1e-44));
  asm("sin.approx.f32 %0, %1;" : "=f"(f) : "f"(angle(x.r[0]))); put(row++, "sin.approx.f32", near(f, sin(double(angle(x.r[0]))), 0, 2e-6));
  asm("cos.approx.f32 %0, %1;" : "=f"(f) : "f"(angle(x.r[0]))); put(row++, "cos.approx.f32", near(f, cos(double(angle(x.r[0]))), 0, 2e-6));
  asm("div.full.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "div.full.f32", near(f, double(x.f[0]) / double(x.f[1]), 1e-6, 1e-44));
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "ex2.approx.ftz.f32", near(f, exp2(flush(x.f[0])), 1e-6, 2e-38));
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "lg2.approx.ftz.f32", near(f, log2(flush(x.f[0])), 1e-6, 1e-6));
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rcp.approx.ftz.f32", near(f, 1 / flush(x.f[0]), 1e-6, 2e-38));
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "sqrt.approx.ftz.f32", near(f, sqrt(flush(x.f[0])), 1e-6, 2e-38));
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "rsqrt.approx.ftz.f32", near(f, 1 / sqrt(flush(x.f[0])), 1e-6, 2e-38));
  asm("sin.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(angle(x.r[0]))); put(row++, "sin.approx.ftz.f32", near(f, sin(double(angle(x.r[0]))), 0, 2e-6));
  asm("cos.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(angle(x.r[0]))); put(row++, "cos.approx.ftz.f32", near(f, cos(double(angle(x.r[0]))), 0, 2e-6));
  asm("div.full.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x.f[0]), "f"(x.f[1])); put(row++, "div.full.ftz.f32", near(f, flush(x.f[0]) / flush(x.f[1]), 1e-6, 2e-38));
  asm("tanh.approx.f32 %0, %1;" : "=f"(f) : "f"(x.f[0])); put(row++, "tanh.approx.f32", near(f, tanh(double(x.f[0])), 1e-3, 1e-44));
  asm("div.approx.ftz.f32 %0, %1, 3.0;" : "=f"(f) : "f"(x.f[0])); put(row++, "div.approx.ftz.f32", near(f, flush(x.f[0]) / 3, 1e-6, 2e-38));
  asm("div.approx.ftz.f32 %0, %1, 0f7F000000;" : "=f"(f) : "f"(x.f[0])); put(row++, "div.approx.ftz.f32 by 2^127", canonical(f));
  asm("rsqrt.approx.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "rsqrt.approx.f64", near_double(d, 1 / sqrt(x.d[0]), 1e-12));
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "rcp.approx.ftz.f64", near_double(d, 1 / flush(x.d[0]), 1e-5));
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(d) : "d"(x.d[0])); put(row++, "rsqrt.approx.ftz.f64", near_double(d, 1 / sqrt(flush(x.d[0])), 1e-5));
  asm("ex2.approx.f16 %0, %1;" : "=h"(h) : "h"(x.half[0])); put(row++, "ex2.approx.f16", near(half_value(h), exp2(double(half_value(x.half[0]))), 2e-3, 1e-7) || half_value(x.half[0]) >= 15.99f);
  asm("tanh.approx.f16x2 %0, %1;" : "=r"(r) : "r"(x.half2[0])); put(row++, "tanh.approx.f16x2", near(half_value(r >> 16), tanh(double(half_value(x.half2[0] >> 16))), 0, 2e-3));
  asm("tanh.approx.bf16 %0, %1;" : "=h"(h) : "h"(x.brain[0])); put(row++, "tanh.approx.bf16", near(__uint_as_float(h << 16), tanh(double(__uint_as_float(x.brain[0] << 16))), 0, 1e-2));
  asm("ex2.approx.ftz.bf16x2 %0, %1;" : "=r"(r) : "r"(x.brain2[0])); put(row++, "ex2.approx.ftz.bf16x2", near(__uint_as_float(r << 16), exp2(double(__uint_as_float(x.brain2[0] << 16))), 2e-2, 2e-38));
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
      Inputs& x = inputs[i];
      const uint64_t d = floating(11, 52, i, k);
      const uint32_t f = floating(8, 23, i, k);
      std::memcpy(&x.d[k], &d, sizeof d);
      std::memcpy(&x.f[k], &f, sizeof f);
      x.l[k] = integer(64, i, k);
      x.r[k] = integer(32, i, k);
      x.h[k] = integer(16, i, k);
      x.half[k] = floating(5, 10, i, k);
      x.brain[k] = floating(8, 7, i, k);
      x.half2[k] = floating(5, 10, kThreads - 1 - i, k) << 16 | x.half[k];
      x.brain2[k] = floating(8, 7, kThreads - 1 - i, k) << 16 | x.brain[k];
    }
  Inputs* in = nullptr;
  Row* out = nullptr;
  CHECK(cudaMalloc(&in, kThreads * sizeof(Inputs)));
  CHECK(cudaMalloc(&out, kMaxRows * sizeof(Row)));
  CHECK(cudaMemcpy(in, inputs.data(), kThreads * sizeof(Inputs), cudaMemcpyHostToDevice));
  run(single_and_double, in, out);
  run(halves, in, out);
  run(to_float, in, out);
  run(to_integer, in, out);
  run(approximations, in, out);
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
}
