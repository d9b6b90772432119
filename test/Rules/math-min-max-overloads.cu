// RUN: check-rule %s %t

template <class T> struct Pair { T x, y; };
template <class T> __host__ __device__ Pair<T> min(Pair<T> a, Pair<T> b) { return {::min(a.x, b.x), a.y}; }
// CHECK: return {::hipshift::min(a.x, b.x), a.y};

namespace geometry {
using ::min;
__host__ __device__ inline float2 min(float2 a, float2 /*b*/) { return a; }
template <int N> struct Point { float v[N]; };
template <int N> __host__ __device__ float lowest(Point<N> p) { return min(p.v[0], p.v[1]); }
// CHECK: { return hipshift::min(p.v[0], p.v[1]); }
template <class T> __host__ __device__ T corner(T a, T b) { return min(a, b); }
// CHECK: { return min(a, b); }
} // namespace geometry

int main() {
  return min(Pair<float>{}, Pair<float>{}).x + geometry::lowest<2>({}) + geometry::corner(float2{}, float2{}).x;
}
