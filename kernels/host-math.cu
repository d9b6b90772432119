// What nvcc's implicit headers give to host code, and CUDA's float overloads on
// the device.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

template <class A, class B> __host__ __device__ auto smaller(A a, B b) {
  return min(a, b);
}
template <class T> __host__ __device__ T inverse_length(T x, T y) {
  return rsqrt(x * x + y * y);
}

struct Metres {
  int value;
};
__host__ __device__ Metres min(Metres a, Metres b) {
  return a.value < b.value ? a : b;
}

__global__ void overloads(float x, int n, double *out) {
  float sine, cosine;
  sincos(x, &sine, &cosine);
  out[0] = sine * sine + cosine * cosine;
  sincospi(x, &sine, &cosine);
  out[1] = sine + 2 * cosine;
  out[2] = sizeof(rsqrt(x)) + 10 * sizeof(exp10(x)) + 100 * sizeof(normcdf(x)) +
           1000 * sizeof(j0(x));
  out[3] =
      pow(x + 4096.5f, 2) - 4097.0 * 4096; // Needs the precision of double.
  out[4] = pow(x * 1e30f, n) / 1e59;
  out[5] = smaller(-1, 5u) + smaller(Metres{n}, Metres{9}).value +
           inverse_length(3 * x, 4 * x);
}

int main() {
  double *out, device[6];
  if (cudaMalloc(&out, sizeof device) != cudaSuccess)
    return 1;
  overloads<<<1, 1>>>(0.5f, 2, out);
  if (cudaMemcpy(device, out, sizeof device, cudaMemcpyDeviceToHost) !=
      cudaSuccess)
    return 1;
  for (const double value : device)
    std::printf("%.4f\n", value);

  const size_t bytes = 6ull << 32;
  const float third = 1.0f / 3, none = nanf("");
  std::printf("%zu %u %lld %g %g\n", max(bytes, sizeof(int)), min(-1, 7u),
              llmin(-5, 3), min(third, 1.0f), max(none, 2.5));
  std::printf("%u %g %d %g\n", smaller(-1, 5u), smaller(0.5f, 0.25),
              smaller(Metres{4}, Metres{3}).value, inverse_length(3.0f, 4.0f));
  std::printf("%d %d %d %d\n", isnan(none), isinf(third), isfinite(third),
              signbit(-third));
  std::printf("%.12f %.12f %zu %zu\n", sqrt(third), fabs(third) * third,
              sizeof(exp(third)), sizeof(exp10(third)));

  for (const double x :
       {-0.999, -0.3, 0.0, 1e-12, 0.25, 0.5, 0.75, 1.0, 1.9, 30.0})
    std::printf("%-6g %.9g %.9g %.9g %.9g %.9g\n", x, rcbrt(x), sinpi(x),
                cospi(x) + 0.0, erfcx(x), normcdf(x));
  for (const double p : {1e-200, 1e-9, 0.01, 0.3, 0.6, 0.975, 0.999999})
    std::printf("%-8g %.9g %.9g %.9g %.5g\n", p, erfinv(p), erfcinv(p),
                normcdfinv(p), rsqrtf(p + 1));

  for (const float x : {0.1f, -1.00001f, 470.0f, 70000.0f, 1e-7f})
    std::printf("%04x %04x %04x %04x %02x %d\n", __half_as_ushort(__float2half_rd(x)),
                __half_as_ushort(__float2half_rz(x)), __half_as_ushort(__int2half_rn(x)),
                __bfloat16_as_ushort(__float2bfloat16_ru(x)), __nv_fp8_e4m3(x).__x,
                __half2short_rz(__float2half(x)));
}
