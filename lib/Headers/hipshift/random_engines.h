// hipshift: off
// The arithmetic behind cuRAND's XORWOW and Philox numbers, in C. hipRAND has
// both generators, but seeds them and makes floats in other ways.

#ifndef HIPSHIFT_RANDOM_ENGINES_H
#define HIPSHIFT_RANDOM_ENGINES_H

#include "host_device.h"

#include <math.h>

#define HIPSHIFT_RAND_INLINE static inline HIPSHIFT_HOST_DEVICE

// XORWOW is from Marsaglia, "Xorshift RNGs" (2003). Its state is five words `v`
// of a linear generator, and a counter `d`.

#define HIPSHIFT_XORWOW_INCREMENT 362437u

HIPSHIFT_RAND_INLINE void hipshift_xorwow_seed(unsigned v[5], unsigned *d,
                                               unsigned long long seed) {
  const unsigned low = ((unsigned)seed ^ 0xaad26b49u) * 1099087573u;
  const unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
  v[0] = 123456789u + low;
  v[1] = 362436069u ^ low;
  v[2] = 521288629u + high;
  v[3] = 88675123u ^ high;
  v[4] = 5783321u + low;
  *d = 6615241u + low + high;
}

HIPSHIFT_RAND_INLINE void hipshift_xorwow_step(unsigned v[5]) {
  const unsigned t = v[0] ^ (v[0] >> 2);
  for (int i = 0; i < 4; ++i)
    v[i] = v[i + 1];
  v[4] ^= (v[4] << 4) ^ t ^ (t << 1);
}

HIPSHIFT_RAND_INLINE unsigned hipshift_xorwow_next(unsigned v[5], unsigned *d) {
  hipshift_xorwow_step(v);
  *d += HIPSHIFT_XORWOW_INCREMENT;
  return v[4] + *d;
}

// To jump n steps, take x^n modulo the step's characteristic polynomial, and
// put the step in the place of x (Haramoto et al., 2008). A polynomial has 160
// bits, with the constant term first.

HIPSHIFT_RAND_INLINE void hipshift_xorwow_times_x(unsigned p[5]) {
  const unsigned modulus[5] = {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035,
                               0x00000f0e};
  const unsigned overflow = 0u - (p[4] >> 31);
  for (int i = 4; i >= 0; --i)
    p[i] = (p[i] << 1 | (i ? p[i - 1] >> 31 : 0)) ^ (modulus[i] & overflow);
}

// Multiplies `v`, a state or another polynomial, by `p`.
HIPSHIFT_RAND_INLINE void
hipshift_xorwow_multiply(unsigned v[5], const unsigned p[5], int is_state) {
  unsigned term[5], sum[5] = {0};
  for (int i = 0; i < 5; ++i)
    term[i] = v[i];
  for (int word = 0; word < 5; ++word)
    for (int bit = 0; bit < 32; ++bit) {
      for (int i = 0; i < 5; ++i)
        sum[i] ^= term[i] & (0u - (p[word] >> bit & 1));
      if (is_state)
        hipshift_xorwow_step(term);
      else
        hipshift_xorwow_times_x(term);
    }
  for (int i = 0; i < 5; ++i)
    v[i] = sum[i];
}

// Makes the jump `p` n times, and spoils `p`.
HIPSHIFT_RAND_INLINE void hipshift_xorwow_jump(unsigned v[5], unsigned p[5],
                                               unsigned long long n) {
  for (; n; n >>= 1) {
    if (n & 1)
      hipshift_xorwow_multiply(v, p, 1);
    if (n > 1)
      hipshift_xorwow_multiply(p, p, 0);
  }
}

HIPSHIFT_RAND_INLINE void hipshift_xorwow_skip(unsigned v[5], unsigned *d,
                                               unsigned long long n) {
  unsigned x_to_the_128[5] = {0, 0, 0, 0, 1};
  for (unsigned i = 0; i < n % 128; ++i)
    hipshift_xorwow_step(v);
  hipshift_xorwow_jump(v, x_to_the_128, n / 128);
  *d += HIPSHIFT_XORWOW_INCREMENT * (unsigned)n;
}

// A subsequence has 2^67 steps, after which `d` is what it was.
HIPSHIFT_RAND_INLINE void
hipshift_xorwow_skip_subsequences(unsigned v[5], unsigned long long n) {
  // The jumps of 1, 2, 4, ... subsequences.
  static const unsigned jumps[24][5] = {
      {0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2},
      {0x5f39c379, 0x95e20ba6, 0x20e9ff72, 0x1244ce5e, 0xe8fd228f},
      {0xa7474d19, 0x37c549e0, 0x140877d2, 0x24c43924, 0xcd52ebec},
      {0xe0360ec5, 0xb1c96c24, 0xdbb91766, 0x666ff5dc, 0xf19a7e52},
      {0xfcc8f692, 0x35aa698a, 0x04ebbf85, 0x448304b0, 0x082f3fd5},
      {0x48c289bd, 0xe851cf98, 0x845ad581, 0xfd70752a, 0x2c3e63f6},
      {0xe502f5b3, 0x77859d31, 0x97e1cbb3, 0xea09047a, 0x61d5f37e},
      {0xb89326d0, 0x5a8655a9, 0xfb6e98f5, 0x02102162, 0x7e6fcf6f},
      {0xb3a15db4, 0xc6df3330, 0x1a8be751, 0xf1e4b221, 0x6bb61c05},
      {0x133de1d0, 0x361e4422, 0xc6131fcf, 0xd9719f45, 0x9658a164},
      {0x19e2bee8, 0xf8974218, 0x4e65536a, 0xa2570336, 0xe9b88082},
      {0x7863644b, 0x2a21ce84, 0x112e86f1, 0xed01ce0e, 0xba143e84},
      {0x0e2cae2e, 0xd1011279, 0x58923768, 0x2bf650ba, 0xc985bcda},
      {0x213a286a, 0x6596b510, 0x6fc10eae, 0x38a13547, 0x11c7749e},
      {0x146281e7, 0xa45b4452, 0xafa8c695, 0x74a0ac94, 0x4b250e0a},
      {0x2306bc52, 0x790f3b4c, 0x2fe473b9, 0xbc81d7c0, 0x093efe98},
      {0x89658c8b, 0xf3914315, 0xa73fe84b, 0x3c5fadb6, 0xadba8dd6},
      {0x09e49814, 0x09caf5ed, 0x6b2460d9, 0x1b9981c1, 0x2d1fefc3},
      {0x82161afc, 0x9bb13c55, 0xfd20d7fb, 0x306d90b9, 0x92bf386f},
      {0x96d32350, 0x0e081864, 0x69faa798, 0xe7faecf5, 0xf1f951be},
      {0x3e9058c1, 0x71da9705, 0xe2cb1f2b, 0x73456536, 0xbd6501b6},
      {0x990ffc6e, 0xbfdd1b5d, 0xc83e520b, 0xe972936a, 0xac79abb9},
      {0xb1321eb5, 0xb06d01a2, 0x51532012, 0x8fb59962, 0x141d3b0b},
      {0x3257dfe1, 0xd8a3d601, 0x3a58c735, 0x845f36e4, 0x0112c611}};
  for (int k = 0; k < 23 && n; ++k, n >>= 1)
    if (n & 1)
      hipshift_xorwow_multiply(v, jumps[k], 1);
  unsigned last[5];
  for (int i = 0; i < 5; ++i)
    last[i] = jumps[23][i];
  hipshift_xorwow_jump(v, last, n);
}

// Philox4x32-10 is from Salmon et al., "Parallel random numbers: as easy as 1,
// 2, 3" (2011). This turns a counter into four random words.
HIPSHIFT_RAND_INLINE void hipshift_philox(unsigned w[4], unsigned key_low,
                                          unsigned key_high) {
  for (unsigned r = 0; r < 10; ++r) {
    const unsigned long long first = 0xd2511f53ull * w[0];
    const unsigned long long second = 0xcd9e8d57ull * w[2];
    w[0] = (unsigned)(second >> 32) ^ w[1] ^ (key_low + r * 0x9e3779b9u);
    w[1] = (unsigned)second;
    w[2] = (unsigned)(first >> 32) ^ w[3] ^ (key_high + r * 0xbb67ae85u);
    w[3] = (unsigned)first;
  }
}

// From random words to floating-point numbers. Uniform ones lie in (0, 1].

#define HIPSHIFT_RAND_2_TO_MINUS_32 (1.0 / 4294967296.0)
#define HIPSHIFT_RAND_2_TO_MINUS_53 (1.0 / 9007199254740992.0)

// a * b + c, fused where nvcc fuses it.
HIPSHIFT_RAND_INLINE float hipshift_rand_mad(float a, float b, float c) {
#if defined(__HIP_DEVICE_COMPILE__)
  return fmaf(a, b, c);
#else
  return a * b + c;
#endif
}

HIPSHIFT_RAND_INLINE float hipshift_rand_to_float(unsigned w) {
  return ((float)w + 0.5f) * (float)HIPSHIFT_RAND_2_TO_MINUS_32;
}

HIPSHIFT_RAND_INLINE double hipshift_rand_to_double(unsigned low,
                                                    unsigned high) {
  const unsigned long long bits = (unsigned long long)high << 21 ^ low;
  return ((double)bits + 0.5) * HIPSHIFT_RAND_2_TO_MINUS_53;
}

// Box and Muller's transform.
HIPSHIFT_RAND_INLINE void hipshift_rand_to_normals(const unsigned w[2],
                                                   float pair[2]) {
  const float unit = 6.2831855f * (float)HIPSHIFT_RAND_2_TO_MINUS_32;
  const float angle = hipshift_rand_mad((float)w[1], unit, unit / 2);
  const float radius = sqrtf(-2 * logf(hipshift_rand_to_float(w[0])));
#if defined(__HIP_DEVICE_COMPILE__)
  pair[0] = radius * __sinf(angle);
  pair[1] = radius * __cosf(angle);
#else
  pair[0] = radius * sinf(angle);
  pair[1] = radius * cosf(angle);
#endif
}

HIPSHIFT_RAND_INLINE void hipshift_rand_to_double_normals(const unsigned w[4],
                                                          double pair[2]) {
  const double half_turns = 2 * hipshift_rand_to_double(w[2], w[3]);
  const double radius = sqrt(-2 * log(hipshift_rand_to_double(w[0], w[1])));
#if defined(__HIP_DEVICE_COMPILE__)
  pair[0] = radius * sinpi(half_turns);
  pair[1] = radius * cospi(half_turns);
#else
  pair[0] = radius * sin(half_turns * 3.141592653589793);
  pair[1] = radius * cos(half_turns * 3.141592653589793);
#endif
}

#endif // HIPSHIFT_RANDOM_ENGINES_H
