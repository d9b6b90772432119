// CUDA's complex modulus and quotient scale their operands, so they work where
// the squares would overflow or underflow, on the device and on the host.
#include <cuComplex.h>

#include <cmath>
#include <cstdio>

constexpr int kResults = 12;

#define COMPLEX(name) cuC##name

__host__ __device__ void measure(double *out, float f, double d) {
  const cuFloatComplex a = make_cuFloatComplex(3 * f, 4 * f);
  const cuDoubleComplex b = make_cuDoubleComplex(3 * d, 4 * d);
  const cuFloatComplex p = cuCdivf(make_cuFloatComplex(f, 8 * f), a);
  const cuDoubleComplex q = COMPLEX(div)(make_cuDoubleComplex(d, -d), b);
  double (*const modulus)(cuDoubleComplex) = cuCabs;
  out[0] = cuCabsf(a);
  out[1] = modulus(b);
  out[2] = cuCrealf(p);
  out[3] = cuCimagf(p);
  out[4] = cuCreal(q);
  out[5] = cuCimag(q);
  out[6] = COMPLEX(absf)(make_cuComplex(NAN, f));
  out[7] = cuCabs(make_cuDoubleComplex(d, NAN));
  out[8] = cuCrealf(cuCdivf(make_cuComplex(1, 2), a));
  out[9] = cuCabs(make_cuDoubleComplex(-d, 1));
  // The addend cancels one product, and would swallow the other.
  out[10] = cuCimagf(cuCfmaf(make_cuComplex(f, 1), make_cuComplex(1, 1),
                             make_cuComplex(0, -f)));
  out[11] = cuCimag(cuCfma(make_cuDoubleComplex(d, 1),
                           make_cuDoubleComplex(1, 1),
                           make_cuDoubleComplex(0, -d)));
}

__global__ void on_device(double *out, float f, double d) {
  measure(out, f, d);
}

static void print(const char *where, const double *out) {
  std::printf("%s", where);
  for (int i = 0; i < kResults; ++i)
    std::printf(" %.4g", std::isnan(out[i]) ? NAN : out[i]);
  std::printf("\n");
}

int main() {
  double *out;
  if (cudaMallocHost(&out, kResults * sizeof(double)) != cudaSuccess)
    return 1;
  const float floats[] = {1, 1e25f, -1e-25f, 4e37f, 1e-39f, 1e-44f, 0, INFINITY};
  const double doubles[] = {1, 1e200, -1e-200, 2e307, 1e-309, 1e-320, 0, INFINITY};
  for (int i = 0; i < 8; ++i) {
    on_device<<<1, 1>>>(out, floats[i], doubles[i]);
    if (cudaDeviceSynchronize() != cudaSuccess)
      return 1;
    print("device", out);
    measure(out, floats[i], doubles[i]);
    print("host  ", out);
  }
}
