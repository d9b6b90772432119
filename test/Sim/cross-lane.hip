// Cross-lane instructions, against the formulas in AMD's instruction set guides.
//
// RUN: sim-build gfx942 %t.64 %s && %t.64
// RUN: sim-build gfx1100 %t.32 %s && %t.32

#include "Inputs/expect.h"

#define THREADS(name, actual, expected)                                                  \
  expect_threads(                                                                        \
      name, 128, [] __device__(int t) -> long long { return actual; },                   \
      [=](int t) -> long long { return expected; })
#define DPP(control, rows, banks, zero)                                                  \
  __builtin_amdgcn_update_dpp(-1, t, control, rows, banks, zero)

#ifdef __GFX9__
#define CDNA(x) x
#define RDNA(x) 0
#else
#define CDNA(x) 0
#define RDNA(x) x
#endif

int main() {
  const int n = wave_size();
  const unsigned long long all = ~0ull >> (64 - n);

  THREADS("lane id", __lane_id(), t % n);
  THREADS("ballot", __ballot(t % 2), 0xaaaaaaaaaaaaaaaa & all);
  THREADS("any", __any(t == 40), t / n == 40 / n);
  THREADS("shfl_down", __shfl_down(t, 3), t % n + 3 < n ? t + 3 : t);
  THREADS("shfl double", __shfl_xor(t * 1e10, 5, 8), (t ^ 5) * 1e10);
  THREADS("bpermute wraps", __builtin_amdgcn_ds_bpermute(4 * (t + 70), t),
          t / n * n + (t + 70) % n);
  THREADS("bpermute from an inactive lane",
          t % 2 ? __builtin_amdgcn_ds_bpermute(4 * (t % 4), t) + __builtin_amdgcn_ds_bpermute(0, 7) : -1,
          t % 2 ? t / n * n + t % 4 : -1);
  THREADS("permute", __builtin_amdgcn_ds_permute(4 * (__lane_id() / 2), t),
          t % n < n / 2 ? t / n * n + t % n * 2 + 1 : 0);
  THREADS("readlane", __builtin_amdgcn_readlane(t, 9), t / n * n + 9);
  THREADS("readfirstlane", t % 16 > 4 ? __builtin_amdgcn_readfirstlane(t) : -1,
          t % 16 > 4 ? t / n * n + 5 : -1);
  THREADS("uicmp", __builtin_amdgcn_uicmp(t % 4, 0, 32) & 0xffffffff, 0x11111111);

  THREADS("swizzle xor", __builtin_amdgcn_ds_swizzle(t, 0x401f), t ^ 16);
  THREADS("swizzle broadcast", __builtin_amdgcn_ds_swizzle(t, 3 << 5 | 0x18), (t & ~7) | 3);
  THREADS("swizzle quad", __builtin_amdgcn_ds_swizzle(t, 0x801b), t ^ 3);
  THREADS("swizzle rotate", __builtin_amdgcn_ds_swizzle(t, 0xc020), (t & ~31) | (t + 1) % 32);

  THREADS("quad_perm", DPP(0xb1, 15, 15, false), t ^ 1);
  THREADS("row_shl", DPP(0x102, 15, 15, false), t % 16 < 14 ? t + 2 : -1);
  THREADS("row_shr, bound", DPP(0x113, 15, 15, true), t % 16 >= 3 ? t - 3 : 0);
  THREADS("row_ror", DPP(0x121, 15, 15, false), t % 16 ? t - 1 : t + 15);
  THREADS("row_mirror", DPP(0x140, 15, 15, false), t / 16 * 16 + 15 - t % 16);
  THREADS("row and bank masks", DPP(0x141, 0xa, 0x3, true),
          t / 16 % 2 && t % 16 < 8 ? t / 8 * 8 + 7 - t % 8 : -1);

  if (n == 64) {
    THREADS("wave_shr", CDNA(DPP(0x138, 15, 15, false)), t % 64 ? t - 1 : -1);
    THREADS("wave_rol", CDNA(DPP(0x134, 15, 15, false)), t % 64 < 63 ? t + 1 : t - 63);
    THREADS("row_bcast15", CDNA(DPP(0x142, 0xa, 15, false)), t / 16 % 2 ? t / 16 * 16 - 1 : -1);
    THREADS("row_bcast31", CDNA(DPP(0x143, 0xc, 15, false)), t % 64 >= 32 ? t / 64 * 64 + 31 : -1);
  } else {
    THREADS("row_share", RDNA(DPP(0x155, 15, 15, false)), t / 16 * 16 + 5);
    THREADS("row_xmask", RDNA(DPP(0x169, 15, 15, false)), t ^ 9);
    THREADS("dpp8", RDNA(__builtin_amdgcn_mov_dpp8(t, 001234567)), t ^ 7);
    THREADS("permlane16", RDNA(__builtin_amdgcn_permlane16(0, t, 0x89abcdef, 0x01234567, 0, 0)), t ^ 15);
    THREADS("permlanex16", RDNA(__builtin_amdgcn_permlanex16(0, t, 0x76543210, 0xfedcba98, 0, 0)), t ^ 16);
  }

  // Waves are filled along x first, and the last one may be short.
  expect_threads(
      "partial wave", dim3(5, 7, 2), [] __device__(int) { return __popcll(__ballot(1)); },
      [=](int t) { return t < 64 ? n : 6; });
}
