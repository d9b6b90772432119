// RUN: check-rule %s %t
// At global scope the project's template loses to CUDA's overloads, so where the
// operands' types are unknown they may well be mixed.
template <class T> __host__ __device__ T max(const T &a, const T &b) { return a < b ? b : a; }
// CHECK: T max(const T &a, const T &b)

template <class T> __device__ double larger(T a, unsigned b) { return max(a, b); }
// CHECK: return hipshift::max(a, b);
#define LARGER(a, b) max(a, b)
// CHECK: #define LARGER(a, b) hipshift::max(a, b)

__global__ void k(double *out, int i, unsigned u) { *out = larger(i, u) + LARGER(i, u); }
