// Results that the host's own instructions would get wrong, and instructions
// that the host does not have.
//
// RUN: sim-build gfx942 %t.64 %s -- -DOCML_BASIC_ROUNDED_OPERATIONS && %t.64
// RUN: sim-build gfx1100 %t.32 %s -- -DOCML_BASIC_ROUNDED_OPERATIONS && %t.32
// RUN: sim-build gfx1201 %t.ocp %s -- -DOCML_BASIC_ROUNDED_OPERATIONS && %t.ocp

#include "Inputs/expect.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <cmath>

// Fails with the line of the first check that does not hold.
#define HOLDS(condition)                                                                 \
  if (!(condition))                                                                      \
  return __LINE__

using half_pair = _Float16 __attribute__((ext_vector_type(2)));

__device__ int integers() {
  opaque(opaque(1) / opaque(0) + opaque(INT_MIN) % opaque(-1)); // Must not trap.
  HOLDS(__clz(opaque(0)) == 32);
  HOLDS(__builtin_amdgcn_perm(opaque(0x87654321), 0x0fedcba9, 0x0c0b0400) == 0x00ff21a9);
  HOLDS(__builtin_amdgcn_perm(opaque(0), 0x00008000, 0x0d090801) == 0xff00ff80);
  HOLDS(__builtin_amdgcn_alignbyte(opaque(0x11223344), 0x55667788, 5) == 0x44556677);
  HOLDS(__builtin_amdgcn_ubfe(opaque(0xabcd1234), opaque(36), opaque(8)) == 0x23);
  HOLDS(__builtin_amdgcn_ubfe(opaque(0xabcd1234), 0, opaque(32)) == 0);
  HOLDS((int)__builtin_amdgcn_sbfe(opaque(0xf0), 4, opaque(4)) == -1);
  HOLDS(__builtin_amdgcn_sad_u8(opaque(0x00ff0a05), 0x01000505, 100) == 361);
  HOLDS(__builtin_amdgcn_msad_u8(opaque(0x00ff0a05), 0x01000505, 100) == 106);
  HOLDS(__builtin_amdgcn_lerp(opaque(0xff000101), 0xff000202, 1) == 0xff000102);
  HOLDS(__builtin_amdgcn_udot4(opaque(0xff020304), 0xff010101, 1, false) == 65035);
  HOLDS(__builtin_amdgcn_udot4(opaque(0xff), 0xff, 0xffffff00, true) == 0xffffffff);
  HOLDS(amd_mixed_dot(char4(opaque(-128), 2, 3, -4), char4(-128, 1, 1, 1), -1, false) == 16384);
  HOLDS(amd_mixed_dot(char4(opaque(-128), 0, 0, 0), char4(1, 0, 0, 0), INT_MIN, true) == INT_MIN);
  return 0;
}

__device__ int conversions() {
  HOLDS(int(opaque(3e9f)) == INT_MAX);
  HOLDS(int(opaque(-1e300)) == INT_MIN);
  HOLDS(int(opaque(NAN)) == 0);
  HOLDS(unsigned(opaque(-1.5f)) == 0);
  HOLDS((long long)opaque(-0x1.8p40f) == -(3ll << 39));
  HOLDS((long long)opaque(-5000000001.5) == -5000000001);
  HOLDS((unsigned long long)opaque(0x1p63) == 1ull << 63);
  HOLDS(__half_as_ushort(__float2half(opaque(1 + 0x1p-11f))) == 0x3c00);
  HOLDS(__half_as_ushort(__float2half_ru(opaque(1 + 0x1p-20f))) == 0x3c01);
  HOLDS(__half_as_ushort(__float2half(opaque(0x1p-24f))) == 1);
  HOLDS(bits<unsigned>(__builtin_amdgcn_cvt_pkrtz(opaque(1e9f), -1.9999f)) == 0xbfff7bff);
  HOLDS(__bfloat16_as_ushort(__float2bfloat16(opaque(1 + 0x3p-8f))) == 0x3f82);
  HOLDS(bits<unsigned short>(__bf16(opaque(1 + 0x3p-8f))) == 0x3f82);
  HOLDS(bits<unsigned short>(__bf16(opaque(1 + 0x1p-8 + 0x1p-40))) == 0x3f81);
#ifdef __gfx942__
  // The largest value is 240; zero has no sign, and 0x80 is the only NaN.
  HOLDS(__builtin_amdgcn_cvt_pk_fp8_f32(opaque(240.f), -0.f, -1, true) == 0x007fffff);
  HOLDS(__builtin_amdgcn_cvt_pk_fp8_f32(opaque(1.f), 1e6f, 0, false) == 0x8040);
  HOLDS(__builtin_amdgcn_cvt_pk_bf8_f32(opaque(-57344.f), 1.f, 0, false) == 0x40ff);
  HOLDS(__builtin_amdgcn_cvt_f32_fp8(opaque(0x0100), 1) == 0x1p-10f);
  HOLDS(isnan(__builtin_amdgcn_cvt_f32_bf8(opaque(0x80), 0)));
#elif defined(__gfx1201__)
  // The largest value is 448, zero has a sign, and only the wider format has an infinity.
  HOLDS(__builtin_amdgcn_cvt_pk_fp8_f32(opaque(448.f), -0.f, -1, true) == int(0x807effff));
  HOLDS(__builtin_amdgcn_cvt_pk_fp8_f32(opaque(1.f), 1e6f, 0, false) == 0x7f38);
  HOLDS(__builtin_amdgcn_cvt_pk_bf8_f32(opaque(-57344.f), 1e6f, 0, false) == 0x7cfb);
  HOLDS(__builtin_amdgcn_cvt_f32_fp8(opaque(0x0100), 1) == 0x1p-9f);
#endif
  return 0;
}

__device__ int reals() {
  float near_one = opaque(1 + 0x1p-12f);
  HOLDS(near_one * near_one - opaque(1 + 0x1p-11f) == 0x1p-24f); // Fused.
  HOLDS(signbit(fminf(opaque(0.f), opaque(-0.f))) && signbit(fminf(opaque(-0.f), opaque(0.f))));
  HOLDS(fmax(opaque(2.0), opaque(double(NAN))) == 2);
  HOLDS(opaque(0x1p-140f) * opaque(0.5f) == 0x1p-141f);
  HOLDS(__builtin_amdgcn_rcpf(opaque(0x1p127f)) == 0); // Flushes denormals.
  HOLDS(__builtin_amdgcn_fmed3f(opaque(5.f), -1.f, opaque(2.f)) == 2);
  HOLDS(__builtin_amdgcn_fractf(opaque(-0x1p-40f)) == 1 - 0x1p-24f);
  HOLDS(__builtin_amdgcn_sinf(opaque(0.75f)) == -1 && __builtin_amdgcn_cosf(opaque(0.5f)) == -1);
  HOLDS(__builtin_amdgcn_classf(opaque(-0.f), opaque(1 << 5)));
  HOLDS(__builtin_amdgcn_fdot2(half_pair{opaque(_Float16(2)), 3}, half_pair{4, 5}, 1, false) == 24);
  // 1.5 * 683 is a tie, which an addend too small for a float to hold breaks.
  HOLDS(__half2float(__hfma(__half(opaque(1.5f)), __half(opaque(683.f)), __half(opaque(0x1p-24f)))) == 1025);

  HOLDS(__fadd_ru(opaque(1.f), 0x1p-40f) == 1 + 0x1p-23f);
  HOLDS(__fadd_rd(opaque(-1.f), -0x1p-40f) == -1 - 0x1p-23f);
  HOLDS(__fsub_rz(opaque(1.f), 0x1p-40f) == 1 - 0x1p-24f);
  HOLDS(__fmul_rz(opaque(1e30f), 1e30f) == 0x1.fffffep127f);
  HOLDS(__fma_ru(opaque(0x1p-40), 0x1p-40, 1) == 1 + 0x1p-52);
  HOLDS(opaque(1.f) + opaque(0x1p-40f) == 1); // The mode is back to nearest.
  return 0;
}

template <typename T> __host__ __device__ T function(int which, T x) {
  switch (which) {
  case 0: return sin(x);
  case 1: return cos(x);
  case 2: return tan(x);
  case 3: return log(x);
  case 4: return exp(log(x) / 64);
  case 5: return sqrt(x);
  case 6: return cbrt(x);
  case 7: return pow(x, T(0.3));
  case 8: return atan(x);
  case 9: return erf(x);
  case 10: return tanh(x);
  default: return fmod(x, T(0.7));
  }
}

template <typename T> __global__ void tabulate(const T *inputs, T *outputs) {
  outputs[blockIdx.x * blockDim.x + threadIdx.x] = function(blockIdx.x, inputs[threadIdx.x]);
}

// ROCm's math library against the host's, over the whole range of exponents.
template <typename T> void compare_with_libm(int max_exponent, T tolerance) {
  constexpr int functions = 12, points = 64;
  T *inputs = managed<T>(points), *outputs = managed<T>(functions * points);
  for (int i = 0; i < points; ++i)
    inputs[i] = std::ldexp(T(1.1) + T(i) / 97, i < 32 ? i / 2 - 8 : max_exponent * (i - 31) / 32);
  tabulate<<<functions, points>>>(inputs, outputs);
  OK(hipDeviceSynchronize());
  for (int i = 0; i < functions * points; ++i) {
    T expected = function(i / points, inputs[i % points]);
    EXPECT(std::abs(outputs[i] - expected) <= tolerance * std::abs(expected));
  }
}

int main() {
  auto none = [](int) { return 0; };
  expect_threads("integers", 1, [] __device__(int) { return integers(); }, none);
  expect_threads("conversions", 1, [] __device__(int) { return conversions(); }, none);
  expect_threads("reals", 1, [] __device__(int) { return reals(); }, none);
  compare_with_libm<float>(126, 1e-6f);
  compare_with_libm<double>(1022, 1e-14);
}
