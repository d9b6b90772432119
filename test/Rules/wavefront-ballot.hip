// RUN: check-lint %s %t
// RUN: hipshift check %s --arch gfx1100 --fail-on warning
#define HIP_ENABLE_WARP_SYNC_BUILTINS
#include <hip/hip_runtime.h>

#define BALLOT(p) __ballot(p)
typedef unsigned int u32;
using LaneBits = unsigned long long;
__device__ LaneBits vote(int p) { return __ballot(p); }
__device__ int leader(unsigned votes) { return __ffs(votes) - 1; }

__global__ void wrong(int *out, unsigned *words, int v) {
  const unsigned votes = __ballot(v > 0);
  // DIAG: :[[@LINE-1]]:18: error: '__ballot' gives 64 bits and 'votes' keeps 32, so lanes 32 to 63 are lost; use 64 bits throughout [wavefront-ballot]
  // CHECK: const unsigned long long votes = __ballot(v > 0);
  out[0] = __popc(votes);
  // CHECK: out[0] = __popcll(votes);
  out[1] = __popc(__ballot(v) & __lanemask_lt());
  // DIAG: :[[@LINE-1]]:12: error: {{.*}} '__popc' takes 32
  // CHECK: out[1] = __popcll(
  uint64_t wide = __activemask();
  out[2] = __builtin_ctz(~wide);
  // DIAG: :[[@LINE-1]]:12: error: '__activemask' {{.*}} '__builtin_ctz' takes 32
  out[3] = __ffs(wide);
  // DIAG: :[[@LINE-1]]:12: error: {{.*}} '__ffs' takes 32
  // CHECK: __ffsll(static_cast<unsigned long long>(wide))
  out[4] = __clz(vote(v));
  // DIAG: :[[@LINE-1]]:12: error: 'vote' {{.*}} '__clz' takes 32
  words[v] = BALLOT(v);
  // DIAG: :[[@LINE-1]]:3: error: 'BALLOT' {{.*}} 'words' keeps 32
  u32 a = 0, b;
  b = v ? __ballot(v) : 0;
  // DIAG: :[[@LINE-1]]:3: error: {{.*}} 'b' keeps 32
  out[5] = (uint32_t)__ballot(v) + a + b;
  // DIAG: :[[@LINE-1]]:13: error: {{.*}} this cast keeps 32
  out[6] = 1 + static_cast<int>(__ballot(v));
  // DIAG: :[[@LINE-1]]:28: error: {{.*}} this cast keeps 32
  out[8] = __popc(wide << v);
  // DIAG: :[[@LINE-1]]:12: error: {{.*}} '__popc' takes 32
  auto deduced = (__ballot(v));
  out[7] = leader(deduced);
  // DIAG: :[[@LINE-1]]:12: error: {{.*}} 'leader' takes 32
}

__device__ unsigned returned(int v) { return __ballot(v); }
// DIAG: :[[@LINE-1]]:39: error: {{.*}} 'returned' returns 32

__global__ void right(int *out, LaneBits *words, int v) {
  LaneBits votes = __ballot(v);
  words[0] = votes;
  int count = __popcll(votes), any = __ballot(v) != 0, first = votes & 1;
  bool some = __ballot(v);
  unsigned mine = votes >> v;
  out[0] = count + any + first + some + __popc(mine);
}

__device__ int inHalves(int v) {
  auto votes = __ballot(v);
  return __popc((unsigned)votes) + __popc((unsigned)(votes >> 32));
}

__device__ int byWidth(int v) {
  if (warpSize == 32)
    return __popc(__ballot(v));
  return __popcll(__ballot(v));
}

template <int WFSIZE> __device__ int byParameter(int v) {
  return WFSIZE == 32 ? __popc(__ballot(v)) : __popcll(__ballot(v));
}

#if defined(__gfx1100__)
__device__ unsigned onRdna(int v) { return __ballot(v); }
#endif
#ifdef __HIP_PLATFORM_NVIDIA__
__device__ unsigned onNvidia(int v) { return __ballot(v); }
#endif

__device__ unsigned upperHalf(LaneBits bits) { return bits >> 32; }
#define HIGH(bits) (unsigned)((bits) >> 32)

__device__ void halfByHelper(unsigned *words, int v) {
  LaneBits votes = __ballot(v);
  words[0] = static_cast<unsigned>(votes);
  words[1] = upperHalf(votes);
}

__device__ void halfByMacro(unsigned *words, int v) {
  words[0] = __ballot(v);
  words[1] = HIGH(__ballot(v));
}

constexpr bool Wide = __AMDGCN_WAVEFRONT_SIZE == 64;
constexpr int Half = 32;
__device__ constexpr bool isNarrow() { return warpSize == 32; }

__device__ int byConstant(int v) { return Wide ? __popcll(__ballot(v)) : __popc(__ballot(v)); }
__device__ int byFunction(int v) { return isNarrow() ? __popc(__ballot(v)) : __popcll(__ballot(v)); }
__device__ int byName(int v) { return warpSize == Half ? __popc(__ballot(v)) : __popcll(__ballot(v)); }
__global__ void __launch_bounds__(32) smallBlock(unsigned *out) { *out = __ballot(*out); }

constexpr bool Verbose = true;
__device__ int byOtherTest(int v) { return Verbose ? __popc(__ballot(v)) : 0; }
// DIAG: :[[@LINE-1]]:54: error: {{.*}} '__popc' takes 32
