// Device math near the ends of the range, and where a plain recurrence or a sum
// of squares would lose the result.
#include <cmath>
#include <cstdio>

constexpr int kResults = 14;

template <class Real> __device__ void lengths(double *out, Real x) {
  out[0] = hypot(3 * x, 4 * x);
  out[1] = jn(4, x);
  out[2] = jn(9, -7 * x);
}

__global__ void single(double *out, float x, int order) {
  const float parts[] = {2 * x, -3 * x, 6 * x}, broken[] = {NAN, x};
  lengths(out, x);
  out[3] = rhypotf(3 * x, 4 * x);
  out[4] = norm3df(parts[0], parts[1], parts[2]);
  out[5] = rnorm4df(x, x, x, x);
  out[6] = normf(3, parts);
  out[7] = rnormf(3, parts);
  out[8] = normf(2, broken);
  out[9] = jnf(order, x);
  out[10] = ynf(order, fminf(x, 5));
  out[11] = cyl_bessel_i1f(-20 * x);
  out[12] = __log2f(x);
  out[13] = rcbrtf(x);
}

__global__ void twice(double *out, double x, int order) {
  const double parts[] = {2 * x, -3 * x, 6 * x}, broken[] = {NAN, x};
  lengths(out, x);
  out[3] = rhypot(3 * x, 4 * x);
  out[4] = norm3d(parts[0], parts[1], parts[2]);
  out[5] = rnorm4d(x, x, x, x);
  out[6] = norm(3, parts);
  out[7] = rnorm(3, parts);
  out[8] = norm(2, broken);
  out[9] = jn(order, x);
  out[10] = yn(order, fmin(x, 5.0));
  out[11] = cyl_bessel_i1(-20 * x);
  out[12] = log2(x);
  out[13] = rcbrt(x);
}

// CUDA's Bessel functions are not accurate for huge or tiny arguments.
static bool print(const double *out, bool is_extreme) {
  if (cudaDeviceSynchronize() != cudaSuccess)
    return false;
  for (int i = 0; i < kResults; ++i)
    if (!is_extreme || (i != 1 && i != 2 && i != 9))
      std::printf("%.3g ", std::isnan(out[i]) ? NAN : out[i] + 0.0);
  std::printf("\n");
  return true;
}

int main() {
  double *out;
  if (cudaMallocHost(&out, kResults * sizeof(double)) != cudaSuccess)
    return 1;
  const float floats[] = {1, 0.01f, 3, 1e25f, 1e-25f, 1e-39f, 0, INFINITY};
  const double doubles[] = {1, 0.01, 3, 1e200, 1e-200, 1e-309, 0, INFINITY};
  const int orders[] = {-1, 6, 20, 0, 4, 4, 3, 3};
  for (int i = 0; i < 8; ++i) {
    single<<<1, 1>>>(out, floats[i], orders[i]);
    if (!print(out, i >= 3 && i < 7))
      return 1;
    twice<<<1, 1>>>(out, doubles[i], orders[i]);
    if (!print(out, i >= 3 && i < 7))
      return 1;
  }
}
