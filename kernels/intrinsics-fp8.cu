// Conversions to and from E4M3, then E5M2: saturating, not saturating, and
// through the types.
#include "sweep.cuh"

#include <cuda_fp8.h>

// FP8 NaNs differ in sign and payload too.
__device__ uint64_t codes(unsigned bytes, __nv_fp8_interpretation_t format) {
  uint64_t result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const unsigned code = bytes >> shift & 0xff;
    result =
        result << 8 |
        ((code & 0x7f) > (format == __NV_E4M3 ? 0x7e : 0x7c) ? 0x7f : code);
  }
  return result;
}

__device__ __noinline__ void functions(Column &out, const Operands &o,
                                       __nv_saturation_t limit,
                                       __nv_fp8_interpretation_t format) {
  __half_raw half;
  half.x = o.half[0];
  __nv_bfloat16_raw bfloat;
  bfloat.x = o.bfloat[0];
  const __half2 halves = __floats2half2_rn(o.single[0], o.single[1]);
  const __nv_bfloat162 bfloats =
      __floats2bfloat162_rn(o.single[0], o.single[1]);
  out.bits("float_to_fp8",
           codes(__nv_cvt_float_to_fp8(o.single[0], limit, format), format));
  out.bits("double_to_fp8",
           codes(__nv_cvt_double_to_fp8(o.real[0], limit, format), format));
  out.bits("halfraw_to_fp8",
           codes(__nv_cvt_halfraw_to_fp8(half, limit, format), format));
  out.bits("bfloat16raw_to_fp8",
           codes(__nv_cvt_bfloat16raw_to_fp8(bfloat, limit, format), format));
  out.bits("float2_to_fp8x2",
           codes(__nv_cvt_float2_to_fp8x2(make_float2(o.single[0], o.single[1]),
                                          limit, format),
                 format));
  out.bits("double2_to_fp8x2",
           codes(__nv_cvt_double2_to_fp8x2(make_double2(o.real[0], o.real[1]),
                                           limit, format),
                 format));
  out.bits("halfraw2_to_fp8x2",
           codes(__nv_cvt_halfraw2_to_fp8x2(halves, limit, format), format));
  out.bits(
      "bfloat16raw2_to_fp8x2",
      codes(__nv_cvt_bfloat16raw2_to_fp8x2(bfloats, limit, format), format));
  out.bits("near the limit",
           codes(__nv_cvt_float_to_fp8((format == __NV_E4M3 ? 0.125f : 16.0f) *
                                           Column::index(),
                                       limit, format),
                 format));
  out.real("fp8_to_halfraw",
           __half2float(__nv_cvt_fp8_to_halfraw(Column::index(), format)));
  out.real(
      "fp8x2_to_halfraw2",
      __high2float(__half2(__nv_cvt_fp8x2_to_halfraw2(o.word[0], format))));
}

template <class One, class Two, class Four>
__device__ void types(Column &out, const Operands &o,
                      __nv_fp8_interpretation_t format) {
  const float a = o.single[0], b = o.single[1], c = o.single[2];
  out.bits("from float", codes(One(a).__x, format));
  out.bits("from double", codes(One(o.real[0]).__x, format));
  out.bits("from int", codes(One(static_cast<int>(o.word[0])).__x, format));
  out.bits("from half", codes(One(__float2half(a)).__x, format));
  out.bits("from bfloat16", codes(One(__float2bfloat16(a)).__x, format));
  out.bits("from float2", codes(Two(make_float2(a, b)).__x, format));
  out.bits("from half2", codes(Two(__floats2half2_rn(a, b)).__x, format));
  out.bits("from float4", codes(Four(make_float4(a, b, c, 1)).__x, format));
  out.bits("from two half2",
           codes(Four(__floats2half2_rn(a, b), __floats2half2_rn(c, 1)).__x,
                 format));

  One one;
  Two two;
  Four four;
  one.__x = Column::index();
  two.__x = o.word[0];
  four.__x = o.word[0];
  out.real("to float", float(one));
  out.real("to double", double(one));
  out.real("to half", __half2float(__half(one)));
  out.real("to bfloat16", __bfloat162float(__nv_bfloat16(one)));
  out.real("to float2", float2(two).y);
  out.real("to half2", __low2float(__half2(two)));
  out.real("to float4", float4(four).z);
  out.bits("to bool", static_cast<bool>(one));
  out.bits("to signed char", static_cast<signed char>(one));
  out.bits("to unsigned char", static_cast<unsigned char>(one));
  out.bits("to short", static_cast<short>(one));
  out.bits("to int", static_cast<int>(one));
  out.bits("to unsigned", static_cast<unsigned>(one));
  out.bits("to long long", static_cast<long long>(one));
  out.bits("to unsigned long long", static_cast<unsigned long long>(one));
}

__global__ void evaluate(const Operands *in, Results *results) {
  Column out(results);
  const Operands &o = in[Column::index()];

  functions(out, o, __NV_SATFINITE, __NV_E4M3);
  functions(out, o, __NV_NOSAT, __NV_E4M3);
  types<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>(out, o, __NV_E4M3);
  functions(out, o, __NV_SATFINITE, __NV_E5M2);
  functions(out, o, __NV_NOSAT, __NV_E5M2);
  types<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>(out, o, __NV_E5M2);
}

int main(int argc, char **argv) {
  return sweep(evaluate, argc > 1 ? argv[1] : nullptr);
}
