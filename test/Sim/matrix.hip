// Each dense matrix instruction, against a product on the host, on fibers and as loops.
//
// DEFINE: %{run} = env HIPSHIFT_SIM_OPTIMIZE=never %t && env HIPSHIFT_SIM_OPTIMIZE=always %t
// RUN: sim-build gfx90a %t %s -- -std=c++20 -DGFX=0x90a && %{run}
// RUN: sim-build gfx942 %t %s -- -std=c++20 -DGFX=0x942 && %{run}
// RUN: sim-build gfx1100 %t %s -- -std=c++20 -DGFX=0x1100 && %{run}
// RUN: sim-build gfx1201 %t %s -- -std=c++20 -DGFX=0x1201 && %{run}
// RUN: hipshift simulate --rocm-path %{sdk}/rocm7 --arch gfx950 -- hipcc -O2 -std=c++20 -DGFX=0x950 %s -o %t && %{run}

#include "Inputs/matrix.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>
#include <vector>

struct type {
  int bits;
  // Of a float.
  int fraction_bits = 0, bias = 0;
  bool is_signed = true;

  unsigned long long encode(long long value) const {
    if (!fraction_bits || !value)
      return value & ~0ull >> (64 - bits);
    int exponent = std::ilogb(value);
    unsigned long long significand = std::ldexp(std::abs(value), fraction_bits - exponent);
    return (value < 0 ? 1ull << (bits - 1) : 0) + ((exponent + bias - 1ull) << fraction_bits) + significand;
  }
};

constexpr int fnuz = GFX == 0x942;
constexpr type i4{4}, u4{4, 0, 0, false}, i8{8}, u8{8, 0, 0, false}, i32{32}, fp8{8, 3, 7 + fnuz},
    bf8{8, 2, 15 + fnuz}, f16{16, 10, 15}, bf16{16, 7, 127}, f32{32, 23, 127}, f64{64, 52, 1023};

struct form {
  int size, depth, blocks;
  type a, b, c;
  int cbsz = 0, abid = 0, blgp = 0, half = 0;
};

struct place {
  int lane, element;
};

// Of A[i][k], and of B[k][i].
place input_place(const form &f, int block, int i, int k) {
  if (GFX == 0x1100)
    return {i, k};
  if (GFX == 0x1201 && f.a.bits == 16)
    return {k / 4 % 2 * 16 + i, k / 8 * 4 + k % 4};
  int in_lane = f.size * f.depth * f.blocks / lanes;
  return {(k / in_lane * f.blocks + block) * f.size + i, k % in_lane};
}

place output_place(const form &f, int block, int i, int j) {
  if (GFX == 0x1100)
    return {i % 2 * 16 + j, i / 2 * 32 / f.c.bits + f.half};
  if (GFX == 0x1201)
    return {i / 8 * 16 + j, i % 8};
  if (f.c.bits == 64)
    return {i % 4 * 16 + block * 4 + j, i / 4};
  if (f.size == 4)
    return {block * 4 + j, i};
  if (f.size == 16)
    return {i / 4 * 16 + j, block * 4 + i % 4};
  return {i / 4 % 2 * 32 + j, block * 16 + i / 8 * 4 + i % 4};
}

void put(operand &to, int element, type t, long long value) {
  unsigned long long code = t.encode(value);
  if (t.bits == 4)
    to.bytes[element / 2] |= code << element % 2 * 4;
  else
    std::memcpy(to.bytes + element * t.bits / 8, &code, t.bits / 8);
}

bool holds(const operand &in, int element, type t, long long value) {
  unsigned long long code = t.encode(value);
  return !std::memcmp(in.bytes + element * t.bits / 8, &code, t.bits / 8);
}

// Gives each lane random elements, so small that no sum is rounded.
auto fill(registers *wave, operand registers::*which, type t) {
  static std::minstd_rand random;
  std::vector<std::vector<int>> values(lanes, std::vector<int>(std::min(32, 1024 / t.bits)));
  for (int lane = 0; lane < lanes; ++lane)
    for (size_t element = 0; element < values[lane].size(); ++element) {
      int &value = values[lane][element];
      if (GFX == 0x1100 && which != &registers::c && lane >= 16)
        value = values[lane - 16][element];
      else if (t.fraction_bits)
        value = int(1 + random() % 3) * (random() % 2 ? 1 : -1);
      else
        value = int(random() % (1 << std::min(t.bits, 8))) - (t.is_signed << (std::min(t.bits, 8) - 1));
      put(wave[lane].*which, element, t, value);
    }
  return values;
}

// Not a template, which would be slow to compile.
void check(const char *name, form f, void (*kernel)(registers *)) {
  registers *wave = managed<registers>(lanes);
  OK(hipDeviceSynchronize());
  auto a = fill(wave, &registers::a, f.a), b = fill(wave, &registers::b, f.b),
       c = fill(wave, &registers::c, f.c);
  run(kernel, wave);

  // For doubles, the bits of blgp negate A, B and C.
  int negated = f.c.bits == 64 ? std::exchange(f.blgp, 0) : 0;
  const int quarter_of_b[8][4] = {{0, 1, 2, 3}, {0, 1, 0, 1}, {2, 3, 2, 3}, {1, 2, 3, 0},
                                  {0, 0, 0, 0}, {1, 1, 1, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}};
  for (int block = 0; block < f.blocks; ++block)
    for (int i = 0; i < f.size; ++i)
      for (int j = 0; j < f.size; ++j) {
        place d = output_place(f, block, i, j);
        int sum = c[d.lane][d.element] * (negated & 4 ? -1 : 1);
        for (int k = 0; k < f.depth; ++k) {
          place x = input_place(f, (block >> f.cbsz << f.cbsz) + f.abid, i, k), y = input_place(f, block, j, k);
          y.lane = quarter_of_b[f.blgp][y.lane / 16] * 16 + y.lane % 16;
          sum += a[x.lane][x.element] * (negated & 1 ? -1 : 1) * b[y.lane][y.element] * (negated & 2 ? -1 : 1);
        }
        expect_true(holds(wave[d.lane].c, d.element, f.c, sum), name, 0);
        if (GFX == 0x1100 && f.c.bits == 16) {
          bool keeps_other_half = holds(wave[d.lane].c, d.element ^ 1, f.c, c[d.lane][d.element ^ 1]);
          expect_true(keeps_other_half == bool(std::strstr(name, "tied")), name, 0);
        }
      }
  OK(hipFree(wave));
}

#define MODIFIED(out, size, depth, suffix, blocks, a_type, b_type, cbsz, abid, blgp)                 \
  check(#size "x" #size "x" #depth #suffix " " #cbsz #abid #blgp,                                    \
        {size, depth, blocks, a_type, b_type, out, cbsz, abid, blgp},                                \
        CALL(mfma_##out##_##size##x##size##x##depth##suffix, r.a, r.b, r.c, cbsz, abid, blgp))
#define SINGLE(out, suffix, a_type, b_type, depth32, depth16)                                        \
  MODIFIED(out, 32, depth32, suffix, 1, a_type, b_type, 0, 0, 0);                                    \
  MODIFIED(out, 16, depth16, suffix, 1, a_type, b_type, 0, 0, 0)
#define BLOCKS(out, suffix, in, depth, cbsz, abid, blgp)                                             \
  MODIFIED(out, 32, depth, suffix, 2, in, in, 0, 0, blgp);                                           \
  MODIFIED(out, 16, depth, suffix, 4, in, in, 1, 1, 0);                                              \
  MODIFIED(out, 4, depth, suffix, 16, in, in, cbsz, abid, 0)

#define WMMA(name, depth, a_type, b_type, out, half, ...)                                            \
  check(#name, {16, depth, 1, a_type, b_type, out, 0, 0, 0, half}, CALL(name, __VA_ARGS__))

int main() {
#if MFMA
  BLOCKS(f32, f32, f32, 1, 0, 0, 1);
  BLOCKS(f32, f16, f16, 4, 2, 1, 2);
  BLOCKS(f32, bf16_1k, bf16, 4, 4, 13, 3);
  BLOCKS(i32, i8, i8, 4, 2, 3, 0);
  SINGLE(f32, f32, f32, f32, 2, 4);
  SINGLE(f32, f16, f16, f16, 8, 16);
  SINGLE(f32, bf16_1k, bf16, bf16, 8, 16);
  MODIFIED(f32, 16, 4, f32, 1, f32, f32, 0, 0, 6);
  MODIFIED(f64, 16, 4, f64, 1, f64, f64, 0, 0, 0);
  MODIFIED(f64, 4, 4, f64, 4, f64, f64, 0, 0, 0);
#endif
#if GFX == 0x90a
  BLOCKS(f32, bf16, bf16, 2, 3, 5, 7);
  SINGLE(f32, bf16, bf16, bf16, 4, 8);
  SINGLE(i32, i8, i8, i8, 8, 16);
#elif MFMA
  SINGLE(i32, _i8, i8, i8, 16, 32);
  SINGLE(f32, _fp8_fp8, fp8, fp8, 16, 32);
  SINGLE(f32, _fp8_bf8, fp8, bf8, 16, 32);
  SINGLE(f32, _bf8_fp8, bf8, fp8, 16, 32);
  SINGLE(f32, _bf8_bf8, bf8, bf8, 16, 32);
  MODIFIED(f64, 16, 4, f64, 1, f64, f64, 0, 0, 1);
  MODIFIED(f64, 4, 4, f64, 4, f64, f64, 0, 0, 6);
#endif
#if GFX == 0x942
  SINGLE(f32, _xf32, f32, f32, 4, 8);
#elif GFX == 0x950
  SINGLE(f32, _f16, f16, f16, 16, 32);
  SINGLE(f32, _bf16, bf16, bf16, 16, 32);
  SINGLE(i32, _i8, i8, i8, 32, 64);
#elif GFX == 0x1100
  WMMA(wmma_f32_16x16x16_f16_w32, 16, f16, f16, f32, 0, r.a, r.b, r.c);
  WMMA(wmma_f32_16x16x16_bf16_w32, 16, bf16, bf16, f32, 0, r.a, r.b, r.c);
  WMMA(wmma_f16_16x16x16_f16_w32, 16, f16, f16, f16, 0, r.a, r.b, r.c, false);
  WMMA(wmma_bf16_16x16x16_bf16_w32, 16, bf16, bf16, bf16, 1, r.a, r.b, r.c, true);
  WMMA(wmma_f16_16x16x16_f16_tied_w32, 16, f16, f16, f16, 1, r.a, r.b, r.c, true);
  WMMA(wmma_bf16_16x16x16_bf16_tied_w32, 16, bf16, bf16, bf16, 0, r.a, r.b, r.c, false);
  WMMA(wmma_i32_16x16x16_iu8_w32, 16, i8, u8, i32, 0, true, r.a, false, r.b, r.c, false);
  WMMA(wmma_i32_16x16x16_iu4_w32, 16, u4, i4, i32, 0, false, r.a, true, r.b, r.c, false);
#elif GFX == 0x1201
  WMMA(wmma_f32_16x16x16_f16_w32_gfx12, 16, f16, f16, f32, 0, r.a, r.b, r.c);
  WMMA(wmma_f32_16x16x16_bf16_w32_gfx12, 16, bf16, bf16, f32, 0, r.a, r.b, r.c);
  WMMA(wmma_f16_16x16x16_f16_w32_gfx12, 16, f16, f16, f16, 0, r.a, r.b, r.c);
  WMMA(wmma_bf16_16x16x16_bf16_w32_gfx12, 16, bf16, bf16, bf16, 0, r.a, r.b, r.c);
  WMMA(wmma_i32_16x16x16_iu8_w32_gfx12, 16, u8, i8, i32, 0, false, r.a, true, r.b, r.c, false);
  WMMA(wmma_i32_16x16x16_iu4_w32_gfx12, 16, i4, u4, i32, 0, true, r.a, false, r.b, r.c, false);
  WMMA(wmma_i32_16x16x32_iu4_w32_gfx12, 32, i4, i4, i32, 0, true, r.a, true, r.b, r.c, true);
  WMMA(wmma_f32_16x16x16_fp8_fp8_w32_gfx12, 16, fp8, fp8, f32, 0, r.a, r.b, r.c);
  WMMA(wmma_f32_16x16x16_fp8_bf8_w32_gfx12, 16, fp8, bf8, f32, 0, r.a, r.b, r.c);
  WMMA(wmma_f32_16x16x16_bf8_fp8_w32_gfx12, 16, bf8, fp8, f32, 0, r.a, r.b, r.c);
  WMMA(wmma_f32_16x16x16_bf8_bf8_w32_gfx12, 16, bf8, bf8, f32, 0, r.a, r.b, r.c);
#endif
}
