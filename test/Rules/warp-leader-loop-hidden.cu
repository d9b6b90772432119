// RUN: check-rule %s %t
// The leader's tests are in an argument, a functor and a loop's macro.

__device__ int grab(int *next) {
  return __shfl_sync(0xffffffff, threadIdx.x % 32 == 0 ? atomicAdd(next, 1) : 0, 0);
}

// CHECK: for (int job; (job = grab(next)) < 9;) { HIPSHIFT_RECONVERGE; work(job); }
template <class F> __device__ void for_each(int *next, F work) {
  for (int job; (job = grab(next)) < 9;) work(job);
}

// CHECK: #define FOR_EACH(job, next) for (int job; (job = grab(next)) < 9;){{$}}
#define FOR_EACH(job, next) for (int job; (job = grab(next)) < 9;)

// CHECK: FOR_EACH(job, next) {
// CHECK-NEXT: HIPSHIFT_RECONVERGE;
__global__ void queue(int *next, int *out) {
  FOR_EACH(job, next) {
    if (threadIdx.x % 32 == 0) out[job] = job;
  }
}
