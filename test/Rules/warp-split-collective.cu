// RUN: check-rule %s %t

__global__ void split(int *p) {
  const int lane = threadIdx.x & 31;
  int v = p[threadIdx.x];
  if (lane < 16)
    v = __shfl_xor_sync(0xffffffff, v, 16);
  else
    v = __shfl_xor_sync(~0u, -v, 16);
  // DIAG: :[[@LINE-1]]:9: warning: on AMD, lanes at this '__shfl_xor_sync' do not meet those at the one in the other branch; {{.*}} [warp-split-collective]

  if (threadIdx.x % 2) {
    p[lane] = v;
    __syncwarp();
  } else {
    __syncwarp();
    // DIAG: :[[@LINE-1]]:5: warning: {{.*}} '__syncwarp'
    v = p[lane + 1];
  }
  *p = v > 0 ? __ballot_sync(~0u, v & 1) : __ballot_sync(~0u, v & 2);
  // DIAG: :[[@LINE-1]]:44: warning: {{.*}} '__ballot_sync'
}

__global__ void whole_warps_or_own_masks(int *p, int n) {
  const int lane = threadIdx.x & 31, warp = threadIdx.x / 32;
  int v = p[threadIdx.x];
  if (warp == 0)
    v = __shfl_sync(~0u, v, 1);
  else if (threadIdx.x < 64)
    v = __shfl_sync(~0u, v, 2);
  else if (__any_sync(~0u, v) && n > 0)
    v = __shfl_sync(~0u, v, 3);
  else
    v = __shfl_sync(~0u, v, 4);

  if (lane < 16)
    v = __shfl_sync(0x0000ffff, v, 0);
  else
    v = __shfl_sync(0xffff0000, v, 16);

  const unsigned peers = __match_any_sync(~0u, v & 1);
  *p = v & 1 ? __ballot_sync(peers, v) : __ballot_sync(peers, n);
}

__global__ void barriers(int *p, int n) {
  if (threadIdx.x < 32) {
    __syncthreads();
    p[1] = p[0];
  } else {
    p[0] = 1;
    __syncthreads();
    // DIAG: :[[@LINE-1]]:5: warning: {{.*}} '__syncthreads'
  }
  if (blockIdx.x < n)
    __syncthreads();
  else
    __syncthreads();
}

__device__ int swap_halves(int v, unsigned mask) { return __shfl_xor_sync(mask, v, 16); }
__device__ void meet() { __syncthreads(); }

__device__ void by_role(int role, int *p) {
  switch (role) {
  case 0:
    meet();
    break;
  default:
    p[0] = 1;
    meet();
    // DIAG: :[[@LINE-1]]:5: warning: on AMD, lanes at the barrier in 'meet' do not meet
  }
}

__global__ void through_helpers(int *p) {
  by_role(threadIdx.x >> 5, p);
  if (threadIdx.x % 32 < 16) {
    *p = swap_halves(1, ~0u);
    return;
  }
  *p = swap_halves(2, ~0u);
  // DIAG: :[[@LINE-1]]:8: warning: on AMD, lanes at the collective in 'swap_halves' do not meet
}

__global__ void warps_leave_early(int *p) {
  __shared__ int handed[4];
  const int warp = threadIdx.x / 32;
  int sum = p[threadIdx.x];
  for (int staying = 2; warp < staying; staying /= 2) {
    __syncthreads();
    // DIAG: :[[@LINE-1]]:5: warning: on AMD, this '__syncthreads' does not wait for the threads of its wavefront that skip it
    sum += handed[warp + staying];
  }
  handed[warp] = sum;
}

// CHECK-LABEL: void store_and_return(
// CHECK: { HIPSHIFT_RECONVERGE;
// CHECK-NEXT: if (threadIdx.x >= 32) {
// CHECK: return;
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NOT: HIPSHIFT_
__global__ void store_and_return(int *p) {
  __shared__ int handed[64];
  if (threadIdx.x >= 32) {
    handed[threadIdx.x] = p[threadIdx.x];
    return;
  }
  __syncthreads();
  p[threadIdx.x] += handed[threadIdx.x + 32];
}

__global__ void whole_wavefronts_or_bounds(int *p, int n) {
  const int warp = threadIdx.x / 32;
  if (warp < 2)
    meet();
  else
    meet();
  if (blockIdx.x * 4 + warp >= n)
    return;
  meet();
}

#define SHUFFLE(kind, value) __shfl_##kind##_sync(0xffffffff, value, 16)
__global__ void pasted_by_register(int *p) {
  int place;
  asm("mov.u32 %0, %%laneid;" : "=r"(place));
  if (place < 16)
    p[0] = SHUFFLE(xor, p[1]);
  else
    p[2] = SHUFFLE(xor, p[3]);
  // DIAG: :[[@LINE-1]]:12: warning: on AMD, lanes at the collective in 'SHUFFLE' {{.*}} [warp-split-collective]
}

__device__ unsigned scramble(unsigned x) { return x ^ x >> 16; }
__global__ void split_by_data(int *p) {
  if (p[threadIdx.x] < 64)
    p[0] = __ballot_sync(~0u, p[1]);
  else
    p[2] = __ballot_sync(~0u, p[3]);
  // DIAG: :[[@LINE-1]]:12: warning: {{.*}} '__ballot_sync'
  if (scramble(threadIdx.x) >> 8)
    p[0] = __any_sync(~0u, p[1]);
  else
    p[2] = __any_sync(~0u, p[3]);
  // DIAG: :[[@LINE-1]]:12: warning: {{.*}} '__any_sync'
}

struct Roles {
  __device__ void operator()(int rank, int *p) const {
    if (rank / 32 == 1) {
      __syncthreads();
    } else {
      __syncthreads();
      // DIAG: :[[@LINE-1]]:7: warning: {{.*}} '__syncthreads'
      p[rank] = 0;
    }
  }
};
__global__ void by_functor(int *p) { Roles()(threadIdx.x, p); }

__global__ void ballot_for_both(int *p, int n) {
  const unsigned members = __ballot_sync(~0u, threadIdx.x < n);
  int sum = p[threadIdx.x];
  *p = threadIdx.x & 1 ? __shfl_sync(members, 1, 0) : __shfl_sync(members, 2, 1);
  // DIAG: :[[@LINE-1]]:55: warning: on AMD, lanes at this '__shfl_sync'
  for (int flip = 16; flip; flip /= 2)
    sum += __shfl_xor_sync(~0u, sum, flip);
  *p = sum > 0 ? __any_sync(~0u, n) : __any_sync(~0u, -n);
}
