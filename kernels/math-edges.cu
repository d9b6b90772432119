// Device math where CUDA promises a zero of one sign, and where a result is
// tiny or a divisor huge.
#include <cmath>
#include <cstdio>

constexpr int kValues = 16, kResults = 10;

template <class Real> __device__ void turns(double *out, Real x) {
  out[0] = sinpi(x);
  out[1] = cospi(x);
}

__global__ void edges(const float *values, double *out) {
  const float x = values[threadIdx.x];
  out += threadIdx.x * kResults;
  turns(out, x);
  turns(out + 2, static_cast<double>(x));
  float sine, cosine;
  sincospif(x, &sine, &cosine);
  out[4] = sine;
  out[5] = cosine;
  out[6] = cospif(x);
  out[7] = tgammaf(x);
  out[8] = __fdividef(1e30f, x);
  out[9] = __fdividef(x, x);
}

int main() {
  const float list[kValues] = {0.5f,   -0.5f,  1.5f,   2.5f,  1,     -1,
                               2,      -3,     -31.5f, -32.5f, -33.5f, -50.5f,
                               -51.5f, 1e38f,  -1e38f, 8e37f};
  float *values;
  double *out;
  cudaMallocManaged(&values, sizeof list);
  cudaMallocManaged(&out, kValues * kResults * sizeof(double));
  for (int i = 0; i < kValues; ++i)
    values[i] = list[i];
  edges<<<1, kValues>>>(values, out);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;
  for (int i = 0; i < kValues * kResults; ++i)
    std::printf("%.3g%c", std::isnan(out[i]) ? NAN : out[i],
                (i + 1) % kResults ? ' ' : '\n');
}
