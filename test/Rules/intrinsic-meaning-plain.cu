// A program with none of the types that HIP's overloads lack needs no helper,
// even in a template.
// RUN: check-rule %s %t
// CHECK-NOT: hipshift
template <class T> __global__ void add(T *total, const T *x) { atomicAdd(total, __ldg(x)); }
// CHECK: { atomicAdd(total, __ldg(x)); }
template __global__ void add(float *, const float *);
