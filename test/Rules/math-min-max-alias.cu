// RUN: check-rule %s %t
// An overload takes numbers or not by what its types are, not by how they are spelled.
typedef float real32;
typedef float2 Point;

namespace own {
using ::max;
using ::min;
__host__ __device__ inline real32 min(real32 a, real32 /*b*/, int = 0) { return a; }
template <class T> __host__ __device__ T lower(T a, T b) { return ::min(a, b); }
// CHECK: T lower(T a, T b) { return

__host__ __device__ inline Point max(Point a, Point /*b*/) { return a; }
template <class T> __host__ __device__ T higher(T a, T b) { return max(a, b); }
// CHECK: T higher(T a, T b) { return hipshift::max(a, b); }
} // namespace own

int main() { return own::higher(0.5f, 0.25f) + own::lower(1, 2); }
