// RUN: check-rule %s %t

// CHECK: constexpr float scale = 2;
// CHECK: template <class T> static constexpr T table[2] = {T(scale), T(1)};
const float scale = 2;
template <class T> static const T table[2] = {T(scale), T(1)};
// CHECK: template <class T> const T on_host = T(1);
// CHECK: template <int N> const int twice = 2 * N;
template <class T> const T on_host = T(1);
template <int N> const int twice = 2 * N;

__global__ void fold(float *out) {
  const float first = table<float>[0];
  *out = first + twice<2>;
}
float host() { return on_host<float>; }

struct Dynamic { Dynamic(int); };
// DIAG: :[[@LINE+1]]:28: warning: Clang lets device code read 'one' only if it is constexpr
template <class T> const T one = T(1);
const Dynamic *dynamic = &one<Dynamic>;
inline __host__ __device__ float unit() { return one<float>; }
