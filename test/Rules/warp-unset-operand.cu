// RUN: check-rule %s %t
template <class T> __device__ T broadcast(T v, int lane) { return __shfl_sync(~0u, v, lane); }
__device__ int twice(int v) { return 2 * v; }

__global__ void claim(int *counter, int *out) {
  int first, direct, both, other;
  // CHECK: int first{}, direct, both, other{};
  __shared__ int shared;
  // CHECK: __shared__ int shared;
  if (threadIdx.x == 0) {
    first = atomicAdd(counter, 32);
    direct = other = shared = 1;
  }
  if (threadIdx.x == 0)
    both = 1;
  else
    both = 2;
  *out = broadcast<int>(first, 0) + __shfl_sync(~0u, direct, 0) + broadcast(both, 0) + twice(other) +
         broadcast(shared, 0);
}

__device__ int fromLeader(int v) { return broadcast(v, 0); }
#define FROM_LEADER(v) fromLeader(v)

__global__ void indirect(int *counter, float *out) {
  auto spread = [](int v) { return FROM_LEADER(v); };
  int self, nested, read, set;
  // CHECK: int self{}, nested{}, read{}, set;
  float converted;
  // CHECK: float converted{};
  set = 0;
  if (threadIdx.x == 0) {
    self = nested = set = atomicAdd(counter, 32);
    read = 1;
    converted = out[read];
  }
  self = broadcast(self, 0);
  *out = self + spread(nested) + fromLeader(read + 1) + fromLeader(set) +
         __shfl_sync(~0u, __float_as_int(converted), 0);
}

struct Pair { int first, second; };
__global__ void namesakes(Pair pair, int *out) {
  int first, second;
  // CHECK: int first{}, second;
  if (threadIdx.x == 0)
    first = second = pair.first;
  *out = broadcast(first, 0) + broadcast(pair.second, 0);
}

struct Spread { __device__ int operator()(int v) { return __shfl_sync(~0u, v, 0); } };
struct Keep { __device__ int operator()(int v) { return v; } };
__global__ void objects(int *out) {
  int spread, kept;
  // CHECK: int spread{}, kept{};
  if (threadIdx.x == 0)
    spread = kept = *out;
  *out = Spread()(spread) + Keep()(kept);
}

#define SYNC(name) name##_sync
#define SPREAD SYNC(__shfl)
__device__ int by_paste(int v) { return SPREAD(~0u, v, 0); }
__global__ void pasted(int *out) {
  int leader;
  // CHECK: int leader{};
  if (threadIdx.x == 0)
    leader = *out;
  out[threadIdx.x] = by_paste(leader);
}
