// RUN: check-rule %s %t
// RUN: %hipnvcc -w -c %t/out/math-min-max.cu -o /dev/null
#include <algorithm>

__host__ __device__ inline float2 min(float2 a, float2 b) { return a.x < b.x ? a : b; }
// CHECK: inline float2 min(float2 a, float2 b)

#define CLAMP(x, high) min(x, high)
// CHECK: #define CLAMP(x, high) hipshift::min(x, high)

template <class T> __host__ __device__ T smaller(T a, T b) { return min(a, b); }
// CHECK: { return hipshift::min(a, b); }

// Every use of this one is seen, and HIP is right for each.
template <class T> __device__ T larger(T a, T b) { return max(a, b); }
// CHECK: { return max(a, b); }

__global__ void device(int i, unsigned u, short s, size_t n, float f, float2 v, double *out) {
  out[0] = min(i, u) + max(s, i) + max(u, 1000) / 3;
  // CHECK: hipshift::min(i, u) + hipshift::max(s, i) + max(u, 1000u) / 3;
  out[1] = min(i, 3) + max(n, n) + min(f, 2.5) + min(v, v).x + ::max(u, threadIdx.x);
  // CHECK: = min(i, 3) + max(n, n) + min(f, 2.5) + min(v, v).x + ::max(u, threadIdx.x);
  out[2] = CLAMP(i, u) + smaller(v, v).x + smaller(s, s) + larger(i, i) + larger(f, f);
}

double host(int i, short s, size_t n, float f, float2 v) {
  double wide = max(n, n) + min(f, 1.5f);
  // CHECK: hipshift::max(n, n) + hipshift::min(f, 1.5f);
  return wide + max(i, s) + std::max(n, n) + min(v, v).x + smaller(v, v).x + smaller(n, n);
  // CHECK: wide + max(i, s) + std::max(n, n) + min(v, v).x
}

namespace imported { using ::max; }
namespace own { inline float max(float a, float b) { return b; } }
#define STANDARD_MIN min
// CHECK: #define STANDARD_MIN min
float qualified(int i, float f) {
  return imported::max(f, f) + imported::max(i, i) + own::max(f, f) + std::STANDARD_MIN(f, f);
  // CHECK: return hipshift::max(f, f) + imported::max(i, i) + own::max(f, f) + std::STANDARD_MIN(f, f);
}
