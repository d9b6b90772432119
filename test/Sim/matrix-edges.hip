// Matrix instructions: how they round, in loops and calls, and where they stop the run.
//
// DEFINE: %{both} = sh -c 'for when in never always; do HIPSHIFT_SIM_OPTIMIZE=$when "$0" "$1" 2>&1; echo "status $?"; done' %t
// DEFINE: %{check} = FileCheck %s -DERROR='hipshift-sim: error: matrix instruction' --check-prefix
// RUN: sim-build gfx90a %t %s -- -std=c++20 -DGFX=0x90a -O0 && %{both} none | %{check} FINE
// FINE-COUNT-2: status 0

#include "Inputs/matrix.h"

#include <climits>
#include <cmath>
#include <string>

template <typename T, int N> using vector = T __attribute__((ext_vector_type(N)));
using sums = vector<float, MFMA ? 4 : 8>;

// The first result, if all lanes hold these operands.
template <typename In, typename Out> Out uniform(void (*kernel)(registers *), In a, In b, Out c) {
  registers *wave = managed<registers>(lanes);
  OK(hipDeviceSynchronize());
  for (int lane = 0; lane < lanes; ++lane) {
    wave[lane].a = vector<In, 16>(a);
    wave[lane].b = vector<In, 16>(b);
    wave[lane].c = vector<Out, 8>(c);
  }
  run(kernel, wave);
  return wave->c;
}

void check_numbers() {
  constexpr bool flushes = GFX == 0x90a;
#if MFMA
  auto halves = CALL(mfma_f32_16x16x16f16, r.a, r.b, r.c, 0, 0, 0);
  auto bfloats = CALL(mfma_f32_16x16x16bf16_1k, r.a, r.b, r.c, 0, 0, 0);
  auto floats = CALL(mfma_f32_4x4x1f32, r.a, r.b, r.c, 0, 0, 0);
  auto bytes = CALL(mfma_i32_4x4x4i8, r.a, r.b, r.c, 0, 0, 0);
  EXPECT(uniform(floats, 0x1p-140f, 2.f, 0.f) == 0x1p-139f);
  EXPECT(uniform(floats, 1 + 0x1p-20f, 1 - 0x1p-20f, -1.f) == -0x1p-40f);
  EXPECT(uniform<char>(bytes, 1, 1, INT_MAX) == INT_MIN + 3);
#else
  auto halves = CALL(wmma_f32_16x16x16_f16_w32, r.a, r.b, r.c);
  auto bfloats = CALL(wmma_f32_16x16x16_bf16_w32, r.a, r.b, r.c);
  auto wrapping = CALL(wmma_i32_16x16x16_iu8_w32, true, r.a, true, r.b, r.c, false);
  auto clamping = CALL(wmma_i32_16x16x16_iu8_w32, true, r.a, true, r.b, r.c, true);
  EXPECT(uniform<char>(wrapping, 1, 1, INT_MAX) == INT_MIN + 15);
  EXPECT(uniform<char>(clamping, 1, 1, INT_MAX) == INT_MAX);
  EXPECT(uniform<char>(clamping, -1, 1, INT_MIN) == INT_MIN);
#endif
#if GFX == 0x942
  auto shortened = CALL(mfma_f32_16x16x8_xf32, r.a, r.b, r.c, 0, 0, 0);
  EXPECT(uniform(shortened, 1 + 0x7p-12f, 1.f, 0.f) == 8 + 0x1p-7f);
#endif
  EXPECT(uniform<_Float16>(halves, 0x1p-24, 2, 0.f) == (flushes ? 0 : 0x1p-19f));
  EXPECT(uniform<_Float16>(halves, 0, 0, 0x1p-140f) == (flushes ? 0 : 0x1p-140f));
  EXPECT(uniform<_Float16>(halves, 1, 1, 0x1p24f) == 0x1p24f);
  EXPECT(uniform<_Float16>(halves, -INFINITY, 1, 0.f) == -INFINITY);
  EXPECT(std::isnan(uniform<_Float16>(halves, INFINITY, 0, 0.f)));
  // 2^-126 times 2^-7.
  EXPECT(uniform<short>(bfloats, 0x0080, 0x3c00, 0.f) == (flushes ? 0 : 0x1p-129f));

  auto dot = CALL(fdot2, r.a, r.b, r.c, false);
  EXPECT(uniform<_Float16>(dot, 0x1p-24, 2, 0.f) == (flushes ? 0 : 0x1p-22f));
  EXPECT(uniform<_Float16>(dot, -0x1p-14, 2, 0.f) == -0x1p-12f);
}

__device__ __noinline__ sums add_products(_Float16 a, _Float16 b, sums c) {
#if MFMA
  return __builtin_amdgcn_mfma_f32_16x16x16f16(vector<_Float16, 4>(a), vector<_Float16, 4>(b), c, 0, 0, 0);
#else
  return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(vector<_Float16, 16>(a), vector<_Float16, 16>(b), c);
#endif
}

// Recursion stays on fibers in a kernel that runs as loops.
__device__ __noinline__ sums descend(int depth) {
  return depth ? add_products(1, depth, descend(depth - 1)) : sums{};
}

void check_control_flow() {
  expect_threads(
      "each wave has its own loop", 3 * lanes,
      [] __device__(int t) {
        sums c = t;
        for (int i = 0; i <= t / lanes; ++i)
          c = add_products(2, t % 16, c);
        return c[1];
      },
      [](int t) { return t + (t / lanes + 1) * 32 * (t % 16); });
  expect_threads(
      "recursion", lanes, [] __device__(int) { return descend(opaque(3))[0]; }, [](int) { return 16 * 6; });
  expect_threads(
      "a test of the execution mask", lanes + 16,
      [] __device__(int) {
        return __builtin_amdgcn_read_exec() == ~0ull >> (64 - lanes) ? add_products(1, 1, 0)[0] : -1;
      },
      [](int t) { return t < lanes ? 16 : -1; });
}

__global__ void misuse(float *out, int active, int odd_a, int odd_b) {
  if (threadIdx.x < active)
    out[threadIdx.x] = add_products(threadIdx.x == odd_a, threadIdx.x == odd_b, 0)[0];
}

int main(int, char **arguments) {
  std::string which = arguments[1];
  float *out = managed<float>(128);
  if (which == "none") {
    check_numbers();
    check_control_flow();
  }

  // RUN: sim-build gfx942 %t %s -- -std=c++20 -DGFX=0x942 && %{both} none | %{check} FINE
  // RUN: %{both} inactive | %{check} INACTIVE
  // INACTIVE-COUNT-2: [[ERROR]] mfma.f32.16x16x16f16 needs all 64 lanes of the wave, but the active ones are 0xffff: kernel misuse({{.*}}matrix-edges.hip:[[#@LINE-46]]{{[[:space:]]}}status 86
  if (which == "inactive")
    misuse<<<1, lanes>>>(out, 16, -1, -1);
  // RUN: %{both} short | %{check} SHORT
  // SHORT-COUNT-2: [[ERROR]] {{.*}} the active ones are 0xffffffff: {{.*}} thread (64,0,0)
  if (which == "short")
    misuse<<<1, 96>>>(out, 96, -1, -1);

#if GFX == 0x942
  // RUN: %{both} dropped | %{check} DROPPED
  // DROPPED-COUNT-2: [[ERROR]] mfma.i32.16x16x16i8 does not exist on gfx942
  if (which == "dropped")
    run(CALL(mfma_i32_16x16x16i8, r.a, r.b, r.c, 0, 0, 0), managed<registers>(lanes));
  // RUN: %{both} modifier | %{check} MODIFIER
  // MODIFIER-COUNT-2: [[ERROR]] mfma.f32.4x4x4f16 does not take cbsz 1, abid 2 and blgp 0 on gfx942
  if (which == "modifier")
    run(CALL(mfma_f32_4x4x4f16, r.a, r.b, r.c, 1, 2, 0), managed<registers>(lanes));
#endif

  // RUN: sim-build gfx1100 %t %s -- -std=c++20 -DGFX=0x1100 && %{both} none | %{check} FINE
  // RUN: %{both} inactive | %{check} HALF
  // HALF-COUNT-2: [[ERROR]] wmma.f32.16x16x16.f16 needs all 32 lanes
  // RUN: %{both} a | %{check} UNLIKE -DOPERAND=A
  // RUN: %{both} b | %{check} UNLIKE -DOPERAND=B
  // UNLIKE-COUNT-2: [[ERROR]] wmma.f32.16x16x16.f16 needs the same [[OPERAND]] in both halves of the wave, but lanes 5 and 21 differ: {{.*}}matrix-edges.hip:[[#@LINE-68]]
  if (which == "a")
    misuse<<<1, lanes>>>(out, lanes, 21, -1);
  if (which == "b")
    misuse<<<1, lanes>>>(out, lanes, -1, 5);
  OK(hipDeviceSynchronize());
}
