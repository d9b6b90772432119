// RUN: check-rule %s %t
// An overload takes numbers or not by what its types are, not by how they are spelled.
typedef float2 Point;

namespace own {
using ::max;
__host__ __device__ inline Point max(Point a, Point /*b*/) { return a; }
template <class T> __host__ __device__ T higher(T a, T b) { return max(a, b); }
// CHECK: T higher(T a, T b) { return hipshift::max(a, b); }

using ::min;
using Byte8 = char;
__host__ __device__ inline Byte8 min(Byte8 a, Byte8 /*b*/) { return a; }
template <class T> __host__ __device__ T lower(T a, T b) { return min(a, b); }
// CHECK: T lower(T a, T b) { return min(a, b); }
} // namespace own

int main() { return own::higher(0.5f, 0.25f) + own::lower('b', 'a') + own::lower(1, 2); }
