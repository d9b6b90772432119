// RUN: check-rule %s %t
// A build flag can bring in a use that no parse saw, so the operator keeps its name.

#ifdef QUADRATIC
template <class T> __host__ __device__ T next(T z) { return z * z; }
#else
template <class T> __host__ __device__ T next(T z) { return z; }
#endif

// CHECK: HIPSHIFT_PREFER
// CHECK-SAME: operator*(float2 a, float2 b)
__host__ __device__ float2 operator*(float2 a, float2 b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// CHECK: next(*z) * *z
__global__ void step(float2 *z) { *z = next(*z) * *z; }
