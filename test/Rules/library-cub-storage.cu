// RUN: env AMD_FLAGS="--cuda-device-only -fsyntax-only" check-rule %s %t
#include <cub/cub.cuh>

using Scan = cub::BlockScan<int, 128>;
struct Policy {
  typedef cub::BlockReduce<int, 64> Reduce;
};
#define WAIT() __syncthreads()

template <class P> __global__ void in_a_row(int *p) {
  __shared__ typename P::Reduce::TempStorage one, other;
  // CHECK: p[0] = typename P::Reduce(one).Sum(p[0]);
  // CHECK: p[1] = HIPSHIFT_AFTER_BARRIER(typename P::Reduce(one)).Sum(p[1]);
  // CHECK: p[2] = typename P::Reduce(other).Sum(p[2]);
  // CHECK: p[3] = typename P::Reduce(one).Sum(p[3]);
  // CHECK: p[4] = typename P::Reduce(one).Sum(p[4]);
  p[0] = typename P::Reduce(one).Sum(p[0]);
  p[1] = typename P::Reduce(one).Sum(p[1]);
  p[2] = typename P::Reduce(other).Sum(p[2]);
  p[3] = typename P::Reduce(one).Sum(p[3]);
  WAIT();
  p[4] = typename P::Reduce(one).Sum(p[4]);
}
template __global__ void in_a_row<Policy>(int *);

__global__ void loops(int n) {
  __shared__ Scan::TempStorage storage;
  Scan scan(storage);
  int a = 1, b = 2;
  for (int i = 0; i < n; ++i) {
    // CHECK: {{^ *}}scan.ExclusiveSum(a, a);
    scan.ExclusiveSum(a, a);
    __syncthreads();
  }
  // CHECK: HIPSHIFT_AFTER_BARRIER(scan).ExclusiveSum(b, b);
  while (n--)
    scan.ExclusiveSum(b, b);
}

__global__ void either(int a) {
  // CHECK: if (a) Scan().ExclusiveSum(a, a); else Scan().InclusiveSum(a, a);
  if (a) Scan().ExclusiveSum(a, a); else Scan().InclusiveSum(a, a);
}

// CHECK: void twice(int &a) { HIPSHIFT_AFTER_BARRIER(Scan()).InclusiveSum(a, a); }
// CHECK: void apart(int &a) { Scan().InclusiveSum(a, a); }
__device__ void twice(int &a) { Scan().InclusiveSum(a, a); }
__device__ void apart(int &a) { Scan().InclusiveSum(a, a); }
__device__ void outer(int &a) { twice(a); }
__global__ void helpers(int a) {
  apart(a);
  __syncthreads();
  apart(a);
  __syncthreads();
  outer(a);
  outer(a);
}

// A warp's class has no barrier, whatever its alias is called.
__global__ void warps(int a) {
  using Scan = cub::WarpScan<int>;
  __shared__ Scan::TempStorage storage;
  // CHECK: {{^ *}}for (;;) Scan(storage).InclusiveSum(a, a);
  for (;;) Scan(storage).InclusiveSum(a, a);
}
