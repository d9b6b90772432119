// hipshift: off
// CUDA's integer dot products, distances and byte swaps.

#ifndef HIPSHIFT_INTEGER_H
#define HIPSHIFT_INTEGER_H

#if defined(__HIP__)

#include "simd.h"

namespace hipshift {
namespace detail {

// c plus the products of a's lanes with b's first lanes, wrapping.
template <class LaneA, class LaneB>
__device__ inline unsigned dot(unsigned a, unsigned b, unsigned c) {
  for (unsigned i = 0; i < 4 / sizeof(LaneA); ++i)
    c += to_lanes<LaneA>(a)[i] * to_lanes<LaneB>(b)[i];
  return c;
}

} // namespace detail

__device__ inline int dp4a(int a, int b, int c) {
#if __has_builtin(__builtin_amdgcn_sdot4)
  return __builtin_amdgcn_sdot4(a, b, c, false);
#elif __has_builtin(__builtin_amdgcn_sudot4)
  return __builtin_amdgcn_sudot4(true, a, true, b, c, false);
#else
  return detail::dot<signed char, signed char>(a, b, c);
#endif
}

__device__ inline unsigned dp4a(unsigned a, unsigned b, unsigned c) {
#if __has_builtin(__builtin_amdgcn_udot4)
  return __builtin_amdgcn_udot4(a, b, c, false);
#else
  return detail::dot<unsigned char, unsigned char>(a, b, c);
#endif
}

__device__ inline int dp2a_lo(int a, int b, int c) {
  return detail::dot<short, signed char>(a, b, c);
}
__device__ inline unsigned dp2a_lo(unsigned a, unsigned b, unsigned c) {
  return detail::dot<unsigned short, unsigned char>(a, b, c);
}
__device__ inline int dp2a_hi(int a, int b, int c) {
  return dp2a_lo(a, b >> 16, c);
}
__device__ inline unsigned dp2a_hi(unsigned a, unsigned b, unsigned c) {
  return dp2a_lo(a, b >> 16, c);
}

#define HIPSHIFT_DOT_OF_VECTORS(name, Word, A, B)                              \
  __device__ inline Word name(A a, B b, Word c) {                              \
    Word x, y;                                                                 \
    __builtin_memcpy(&x, &a, sizeof x);                                        \
    __builtin_memcpy(&y, &b, sizeof y);                                        \
    return name(x, y, c);                                                      \
  }

HIPSHIFT_DOT_OF_VECTORS(dp4a, int, char4, char4)
HIPSHIFT_DOT_OF_VECTORS(dp4a, unsigned, uchar4, uchar4)
HIPSHIFT_DOT_OF_VECTORS(dp2a_lo, int, short2, char4)
HIPSHIFT_DOT_OF_VECTORS(dp2a_lo, unsigned, ushort2, uchar4)
HIPSHIFT_DOT_OF_VECTORS(dp2a_hi, int, short2, char4)
HIPSHIFT_DOT_OF_VECTORS(dp2a_hi, unsigned, ushort2, uchar4)

#undef HIPSHIFT_DOT_OF_VECTORS

// |a - b| + c, where the difference may need all 32 bits.
__device__ inline unsigned sad(int a, int b, unsigned c) {
  const unsigned x = a, y = b;
  return (a > b ? x - y : y - x) + c;
}

__host__ __device__ inline unsigned short nv_bswap16(unsigned short x) {
  return __builtin_bswap16(x);
}
__host__ __device__ inline unsigned nv_bswap32(unsigned x) {
  return __builtin_bswap32(x);
}
__host__ __device__ inline unsigned long long nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

// HIP's give the other signedness.
__device__ inline int popc(unsigned x) { return __popc(x); }
__device__ inline int popcll(unsigned long long x) { return __popcll(x); }
__device__ inline unsigned umul24(unsigned a, unsigned b) {
  return __umul24(a, b);
}
__device__ inline unsigned fns(unsigned mask, unsigned base, int offset) {
  return __fns(mask, base, offset);
}

// HIP's have a second overload, which makes other integers ambiguous.
__device__ inline int ffs(int x) { return __ffs(x); }
__device__ inline int ffsll(long long x) { return __ffsll(x); }

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

HIPSHIFT_FORWARD(dp4a)
HIPSHIFT_FORWARD(dp2a_lo)
HIPSHIFT_FORWARD(dp2a_hi)
HIPSHIFT_FORWARD(sad)
HIPSHIFT_FORWARD(popc)
HIPSHIFT_FORWARD(popcll)
HIPSHIFT_FORWARD(umul24)
HIPSHIFT_FORWARD(fns)
HIPSHIFT_FORWARD(ffs)
HIPSHIFT_FORWARD(ffsll)
HIPSHIFT_FORWARD(nv_bswap16)
HIPSHIFT_FORWARD(nv_bswap32)
HIPSHIFT_FORWARD(nv_bswap64)

} // namespace hipshift

#endif

#endif // HIPSHIFT_INTEGER_H
