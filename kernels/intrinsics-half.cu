// Conversions, arithmetic and comparisons of half, single and paired.
#include "sweep.cuh"

#include <cuda_fp16.h>

__device__ uint64_t bits_of(__half value) {
  return without_payload(__half_as_ushort(value), 5, 10);
}
__device__ void put(Column &out, const char *name, __half value) {
  out.bits(name, bits_of(value));
}
__device__ void put(Column &out, const char *name, __half2 pair) {
  out.bits(name, bits_of(pair.x) | bits_of(pair.y) << 16);
}
__device__ __half2 pair_of(unsigned bits) {
  return __halves2half2(__ushort_as_half(bits & 0xffff),
                        __ushort_as_half(bits >> 16));
}

__global__ void evaluate(const Operands *in, Results *results) {
  Column out(results);
  const Operands &o = in[Column::index()];
  const __half2 p = pair_of(o.half[0]), q = pair_of(o.half[1]),
                r = pair_of(o.half[2]);
  const __half a = p.x, b = q.x, c = r.x;

  out.bits("half2short_rn", __half2short_rn(a));
  out.bits("half2short_rz", __half2short_rz(a));
  out.bits("half2short_rd", __half2short_rd(a));
  out.bits("half2short_ru", __half2short_ru(a));
  out.bits("half2ushort_rn", __half2ushort_rn(a));
  out.bits("half2ushort_rz", __half2ushort_rz(a));
  out.bits("half2ushort_rd", __half2ushort_rd(a));
  out.bits("half2ushort_ru", __half2ushort_ru(a));
  out.bits("half2int_rn", __half2int_rn(a));
  out.bits("half2int_rz", __half2int_rz(a));
  out.bits("half2int_rd", __half2int_rd(a));
  out.bits("half2int_ru", __half2int_ru(a));
  out.bits("half2uint_rn", __half2uint_rn(a));
  out.bits("half2uint_rz", __half2uint_rz(a));
  out.bits("half2uint_rd", __half2uint_rd(a));
  out.bits("half2uint_ru", __half2uint_ru(a));
  out.bits("half2ll_rn", __half2ll_rn(a));
  out.bits("half2ll_rz", __half2ll_rz(a));
  out.bits("half2ll_rd", __half2ll_rd(a));
  out.bits("half2ll_ru", __half2ll_ru(a));
  out.bits("half2ull_rn", __half2ull_rn(a));
  out.bits("half2ull_rz", __half2ull_rz(a));
  out.bits("half2ull_rd", __half2ull_rd(a));
  out.bits("half2ull_ru", __half2ull_ru(a));
  out.bits("half2char_rz", __half2char_rz(a));
  out.bits("half2uchar_rz", __half2uchar_rz(a));
  put(out, "short2half_rn", __short2half_rn(o.word[0]));
  put(out, "short2half_rz", __short2half_rz(o.word[0]));
  put(out, "short2half_rd", __short2half_rd(o.word[0]));
  put(out, "short2half_ru", __short2half_ru(o.word[0]));
  put(out, "ushort2half_rn", __ushort2half_rn(o.word[0]));
  put(out, "ushort2half_rz", __ushort2half_rz(o.word[0]));
  put(out, "ushort2half_rd", __ushort2half_rd(o.word[0]));
  put(out, "ushort2half_ru", __ushort2half_ru(o.word[0]));
  put(out, "int2half_rn", __int2half_rn(o.word[0]));
  put(out, "int2half_rz", __int2half_rz(o.word[0]));
  put(out, "int2half_rd", __int2half_rd(o.word[0]));
  put(out, "int2half_ru", __int2half_ru(o.word[0]));
  put(out, "uint2half_rn", __uint2half_rn(o.word[0]));
  put(out, "uint2half_rz", __uint2half_rz(o.word[0]));
  put(out, "uint2half_rd", __uint2half_rd(o.word[0]));
  put(out, "uint2half_ru", __uint2half_ru(o.word[0]));
  put(out, "ll2half_rn", __ll2half_rn(o.wide[0]));
  put(out, "ll2half_rz", __ll2half_rz(o.wide[0]));
  put(out, "ll2half_rd", __ll2half_rd(o.wide[0]));
  put(out, "ll2half_ru", __ll2half_ru(o.wide[0]));
  put(out, "ull2half_rn", __ull2half_rn(o.wide[0]));
  put(out, "ull2half_rz", __ull2half_rz(o.wide[0]));
  put(out, "ull2half_rd", __ull2half_rd(o.wide[0]));
  put(out, "ull2half_ru", __ull2half_ru(o.wide[0]));
  put(out, "float2half_rn", __float2half_rn(o.single[0]));
  put(out, "float2half_rz", __float2half_rz(o.single[0]));
  put(out, "float2half_rd", __float2half_rd(o.single[0]));
  put(out, "float2half_ru", __float2half_ru(o.single[0]));
  put(out, "float2half", __float2half(o.single[0]));
  put(out, "float2half2_rn", __float2half2_rn(o.single[0]));
  put(out, "floats2half2_rn", __floats2half2_rn(o.single[0], o.single[1]));
  put(out, "double2half", __double2half(o.real[0]));
  out.real("half2float", __half2float(a));
  out.real("low2float", __low2float(p));
  out.real("high2float", __high2float(p));
  put(out, "make_half2", make_half2(a, b));
  put(out, "lowhigh2highlow", __lowhigh2highlow(p));

  put(out, "hadd", __hadd(a, b));
  put(out, "hadd_rn", __hadd_rn(a, b));
  put(out, "hadd_sat", __hadd_sat(a, b));
  put(out, "hsub", __hsub(a, b));
  put(out, "hsub_rn", __hsub_rn(a, b));
  put(out, "hsub_sat", __hsub_sat(a, b));
  put(out, "hmul", __hmul(a, b));
  put(out, "hmul_rn", __hmul_rn(a, b));
  put(out, "hmul_sat", __hmul_sat(a, b));
  put(out, "hmax", __hmax(a, b));
  put(out, "hmax_nan", __hmax_nan(a, b));
  put(out, "hmin", __hmin(a, b));
  put(out, "hmin_nan", __hmin_nan(a, b));
  put(out, "hdiv", __hdiv(a, b));
  put(out, "hadd2", __hadd2(p, q));
  put(out, "hadd2_rn", __hadd2_rn(p, q));
  put(out, "hadd2_sat", __hadd2_sat(p, q));
  put(out, "hsub2", __hsub2(p, q));
  put(out, "hsub2_rn", __hsub2_rn(p, q));
  put(out, "hsub2_sat", __hsub2_sat(p, q));
  put(out, "hmul2", __hmul2(p, q));
  put(out, "hmul2_rn", __hmul2_rn(p, q));
  put(out, "hmul2_sat", __hmul2_sat(p, q));
  put(out, "hmax2", __hmax2(p, q));
  put(out, "hmax2_nan", __hmax2_nan(p, q));
  put(out, "hmin2", __hmin2(p, q));
  put(out, "hmin2_nan", __hmin2_nan(p, q));
  put(out, "h2div", __h2div(p, q));
  put(out, "hfma", __hfma(a, b, c));
  put(out, "hfma_sat", __hfma_sat(a, b, c));
  put(out, "hfma_relu", __hfma_relu(a, b, c));
  put(out, "hfma2", __hfma2(p, q, r));
  put(out, "hfma2_sat", __hfma2_sat(p, q, r));
  put(out, "hfma2_relu", __hfma2_relu(p, q, r));
  put(out, "hcmadd", __hcmadd(p, q, r));
  put(out, "hmul_rn unfused", __hadd(__hmul_rn(b, c), a));
  put(out, "habs", __habs(a));
  put(out, "hneg", __hneg(a));
  put(out, "hceil", hceil(a));
  put(out, "hfloor", hfloor(a));
  put(out, "hrint", hrint(a));
  put(out, "htrunc", htrunc(a));
  put(out, "hsqrt", hsqrt(a));
  put(out, "hrcp", hrcp(a));
  put(out, "habs2", __habs2(p));
  put(out, "hneg2", __hneg2(p));
  put(out, "h2ceil", h2ceil(p));
  put(out, "h2floor", h2floor(p));
  put(out, "h2rint", h2rint(p));
  put(out, "h2trunc", h2trunc(p));
  put(out, "hisnan2", __hisnan2(p));

  out.bits("hisnan", __hisnan(a));
  out.bits("hisinf", __hisinf(a));
  out.bits("heq", __heq(a, b));
  out.bits("hne", __hne(a, b));
  out.bits("hlt", __hlt(a, b));
  out.bits("hle", __hle(a, b));
  out.bits("hgt", __hgt(a, b));
  out.bits("hge", __hge(a, b));
  out.bits("hequ", __hequ(a, b));
  out.bits("hneu", __hneu(a, b));
  out.bits("hltu", __hltu(a, b));
  out.bits("hleu", __hleu(a, b));
  out.bits("hgtu", __hgtu(a, b));
  out.bits("hgeu", __hgeu(a, b));
  put(out, "heq2", __heq2(p, q));
  put(out, "hne2", __hne2(p, q));
  put(out, "hlt2", __hlt2(p, q));
  put(out, "hle2", __hle2(p, q));
  put(out, "hgt2", __hgt2(p, q));
  put(out, "hge2", __hge2(p, q));
  put(out, "hequ2", __hequ2(p, q));
  put(out, "hneu2", __hneu2(p, q));
  put(out, "hltu2", __hltu2(p, q));
  put(out, "hleu2", __hleu2(p, q));
  put(out, "hgtu2", __hgtu2(p, q));
  put(out, "hgeu2", __hgeu2(p, q));
  out.bits("heq2_mask", __heq2_mask(p, q));
  out.bits("hne2_mask", __hne2_mask(p, q));
  out.bits("hlt2_mask", __hlt2_mask(p, q));
  out.bits("hle2_mask", __hle2_mask(p, q));
  out.bits("hgt2_mask", __hgt2_mask(p, q));
  out.bits("hge2_mask", __hge2_mask(p, q));
  out.bits("hequ2_mask", __hequ2_mask(p, q));
  out.bits("hneu2_mask", __hneu2_mask(p, q));
  out.bits("hltu2_mask", __hltu2_mask(p, q));
  out.bits("hleu2_mask", __hleu2_mask(p, q));
  out.bits("hgtu2_mask", __hgtu2_mask(p, q));
  out.bits("hgeu2_mask", __hgeu2_mask(p, q));
  out.bits("hbeq2", __hbeq2(p, q));
  out.bits("hbne2", __hbne2(p, q));
  out.bits("hblt2", __hblt2(p, q));
  out.bits("hble2", __hble2(p, q));
  out.bits("hbgt2", __hbgt2(p, q));
  out.bits("hbge2", __hbge2(p, q));
  out.bits("hbequ2", __hbequ2(p, q));
  out.bits("hbneu2", __hbneu2(p, q));
  out.bits("hbltu2", __hbltu2(p, q));
  out.bits("hbleu2", __hbleu2(p, q));
  out.bits("hbgtu2", __hbgtu2(p, q));
  out.bits("hbgeu2", __hbgeu2(p, q));

  out.bits("single ==", a == b);
  out.bits("pair ==", p == q);
  out.bits("single !=", a != b);
  out.bits("pair !=", p != q);
  out.bits("single <", a < b);
  out.bits("pair <", p < q);
  out.bits("single <=", a <= b);
  out.bits("pair <=", p <= q);
  out.bits("single >", a > b);
  out.bits("pair >", p > q);
  out.bits("single >=", a >= b);
  out.bits("pair >=", p >= q);
}

int main(int argc, char **argv) {
  return sweep(evaluate, argc > 1 ? argv[1] : nullptr);
}
