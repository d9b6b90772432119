// RUN: check-rule %s %t
__device__ int publish(int value);
__device__ void fill(int &value);

template <class T> __device__ T claim(T *next) {
  T start;
  // CHECK: T start{};
  if (threadIdx.x == 0)
    start = atomicAdd(next, 1);
  return start;
}

__global__ void k(int *out, int what) {
  int passed, later, shuffled, both, filled, same;
  // CHECK: int passed{}, later{}, shuffled, both, filled, same;
  if (threadIdx.x == 0)
    passed = later = shuffled = claim(out);
  out[0] = publish(passed + 1) + __shfl_sync(~0u, shuffled, 0);
  if (threadIdx.x < 32)
    out[1] = publish(later);
  if (what)
    both = same = 1;
  else
    both = 2;
  fill(filled);
  out[2] = publish(both) + publish(filled);
  if (what)
    out[3] = publish(same);

  switch (what) {
  case 0:
    int skipped;
    // DIAG: :[[@LINE-1]]:9: warning: Clang assumes that 'skipped' is set {{.*}} [dialect-unset-argument]
    if (threadIdx.x == 0)
      skipped = 1;
    out[4] = publish(skipped);
  case 1:
    break;
  }
}

__global__ void parts(int *out) {
  int2 pair, set;
  // CHECK: int2 pair{}, set;
  int row[2], copied;
  // CHECK: int row[2]{}, copied{};
  set.x = 0;
  if (threadIdx.x == 0)
    pair.x = set.x = row[0] = copied = claim(out);
  const int copy = copied;
  out[0] = publish(pair.x) + publish(set.x) + publish(row[0]) + publish(copy);
}

__device__ int publish(int value) { return value; }
__device__ void fill(int &value) { value = 1; }
