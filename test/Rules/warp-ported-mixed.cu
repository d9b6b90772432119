// RUN: check-rule %s %t
// The advice on the size, followed:
// RUN: hipshift translate %s -o %t/wide --arch gfx942 2>&1 | not grep 'has 32 lanes on'

#ifdef __HIP_PLATFORM_AMD__
#define WARP_SIZE 64
// DIAG: :[[@LINE-1]]:19: warning: a wavefront has 32 lanes on gfx1100, and this code keeps the wavefront because of '__builtin_amdgcn_readlane' at warp-ported-mixed.cu:
// CHECK: #define WARP_SIZE 64
#else
#define WARP_SIZE 32
#endif

__device__ int warpSum(int v) {
  for (int flip = WARP_SIZE / 2; flip > 0; flip /= 2)
    v += __shfl_xor_sync(0xffffffff, v, flip);
#ifdef __HIP_PLATFORM_AMD__
  v = __builtin_amdgcn_readlane(v, 0);
#endif
  return v;
}

// The advice on a 32, followed.
__global__ void derived(int *p) { p[threadIdx.x / WARP_SIZE] = warpSum(*p); }

__global__ void literal(int *p) {
  p[threadIdx.x / 32] = warpSum(*p);
  // DIAG: :[[@LINE-1]]:19: warning: this assumes 32 lanes, in code that spans the wavefront because of '__builtin_amdgcn_readlane'
  const unsigned votes = __ballot_sync(0xffffffff, *p);
  // DIAG: :[[@LINE-1]]:26: warning: this assumes 32 lanes
  for (int offset = 16; offset > 0; offset /= 2)
    // DIAG: :[[@LINE-1]]:21: warning: this assumes 32 lanes
    *p += __shfl_down_sync(0xffffffff, votes, offset);
}

// With explicit widths, no operation spans the wavefront.
__global__ void explicitWidth(int *p) {
  p[threadIdx.x / 32] = __shfl_sync(0xffffffff, *p, 0, 32) * WARP_SIZE;
}

template <int Width> __device__ int allOf(int p) {
  if (Width == WARP_SIZE) {
    return __all_sync(0xffffffff, p);
  }
  return __shfl_xor_sync(0xffffffff, p, 1, Width) && p;
}
__global__ void testedWidth(int *p) { p[threadIdx.x / 32] = allOf<2>(*p); }

// A fence keeps a branch as it is, and so the width of all that uses it.
// hipshift: off
#ifdef __HIP_PLATFORM_AMD__
constexpr int Lanes = warpSize;
#else
constexpr int Lanes = 32;
#endif
// hipshift: on
__global__ void fenced(int *p) { *p = __shfl_sync(0xffffffff, *p, Lanes - 1); }
// CHECK: *p = hipshift::wave::shfl_sync(0xffffffff, *p, Lanes - 1);

// Its use shows that this is the width.
#ifdef __HIP_PLATFORM_AMD__
#define GROUP 64
// CHECK: #define GROUP 32
#else
#define GROUP 32
#endif
__global__ void grouped(int *p) {
  for (int flip = GROUP / 2; flip > 0; flip /= 2)
    p[threadIdx.x >> 5] += __shfl_xor_sync(0xffffffff, *p, flip);
}

// Nothing here was written for AMD.
__global__ void plain(long long *p) { *p = __clzll(*p) + warpSize; }
// CHECK: + hipshift::warp_size; }
