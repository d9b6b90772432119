// RUN: check-rule %s %t

__device__ void lock(int *m) { while (atomicCAS(m, 0, 1)); }
__device__ void unlock(int *m) { atomicExch(m, 0); }
struct Guard {
  int *m;
  __device__ Guard(int *m) : m(m) { lock(m); }
  __device__ ~Guard() { unlock(m); }
};
template <class P> __device__ void spin_until(P ready) { while (!ready()); }

#define GUARD(m) Guard guard(m)
#define WITH_LOCK(m) for (int once = (lock(m), 1); once; once = 0, unlock(m))
#define SPIN_WHILE(c) while (c) {}
#define BEGIN(m) for (bool done = false; !done;) { if (atomicCAS(m, 0, 1) == 0) {
#define END(m) atomicExch(m, 0); done = true; } }
// CHECK-LABEL: struct Guard
// CHECK-NOT: HIPSHIFT_

// CHECK-LABEL: void guarded(
// CHECK-SAME: { HIPSHIFT_BEGIN_TURNS; GUARD(m); ++*c; HIPSHIFT_END_TURNS; }
__global__ void guarded(int *m, int *c) { GUARD(m); ++*c; }
// CHECK: { HIPSHIFT_BEGIN_TURNS; WITH_LOCK(m) { ++*c; } HIPSHIFT_END_TURNS; c[1] = 2; }
__global__ void with(int *m, int *c) { WITH_LOCK(m) { ++*c; } c[1] = 2; }
// CHECK: { HIPSHIFT_BEGIN_TURNS; SPIN_WHILE(atomicMax(m, 1)); ++*c; unlock(m); HIPSHIFT_END_TURNS; }
__global__ void spin(int *m, int *c) { SPIN_WHILE(atomicMax(m, 1)); ++*c; unlock(m); }
// CHECK: { HIPSHIFT_BEGIN_TURNS; spin_until({{.*}} unlock(m); HIPSHIFT_END_TURNS; }
__global__ void until(int *m) { spin_until([&] { return !atomicExch(m, 1); }); unlock(m); }
// CHECK: { HIPSHIFT_BEGIN_TURNS; BEGIN(m) ++*c; END(m) ; HIPSHIFT_END_TURNS; }
__global__ void pair(int *m, int *c) { BEGIN(m) ++*c; END(m) }

__device__ void acquire(int *s) { while (atomicSub(s, 1) <= 0) atomicAdd(s, 1); }
// CHECK-NOT: HIPSHIFT_
// CHECK: semaphore(int *s) { HIPSHIFT_BEGIN_TURNS; acquire(s); atomicAdd(s, 1); HIPSHIFT_END_TURNS; }
__global__ void semaphore(int *s) { acquire(s); atomicAdd(s, 1); }

// CHECK-LABEL: void version(
// CHECK: HIPSHIFT_BEGIN_TURNS;
__global__ void version(unsigned *word) {
  unsigned v;
  do { v = *(volatile unsigned *)word & ~1u; } while (atomicCAS(word, v, v | 1) != v);
  atomicExch(word, v + 2);
}

// CHECK-LABEL: void cases(
// CHECK: case 0: HIPSHIFT_BEGIN_TURNS; {{.*}} HIPSHIFT_END_TURNS; break;
// CHECK: default: HIPSHIFT_BEGIN_TURNS;
__global__ void cases(int *m, int *c) {
  switch (*c) {
  case 0: lock(m); ++*c; unlock(m); break;
  default: lock(m); --*c; unlock(m);
  }
}

// CHECK-LABEL: void builds(
// CHECK-NEXT: HIPSHIFT_BEGIN_TURNS;
// CHECK-NEXT: #ifdef
__global__ void builds(int *m) {
#ifdef SECOND
  lock(m + 1);
#else
  lock(m);
#endif
  unlock(m);
}
