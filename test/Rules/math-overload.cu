// RUN: check-rule %s %t
// RUN: %hipnvcc -w -c %t/out/math-overload.cu -o /dev/null
#include <cmath>
#include <cstdio>

template <class T> __device__ T scale(T x) { return rsqrt(x) + std::pow(x, 2); }
// CHECK: return hipshift::rsqrt(x) + hipshift::pow(x, 2);

__global__ void device(float f, double d, int n, float *out) {
  sincos(f, out, out + 1);
  // CHECK: sincosf(f, out, out + 1);
  out[2] = rsqrt(f) + rsqrt(d) + rsqrtf(f) + exp10(f) + jn(2, f) + scale(f) + scale(d);
  // CHECK: rsqrtf(f) + rsqrt(d) + rsqrtf(f) + exp10f(f) + hipshift::jn(2, f)
  out[3] = pow(f, 2) + std::pow(f, n) + pow(d, 2) + pow(f, f);
  // CHECK: pow(f, 2.0) + std::pow(f, static_cast<double>(n)) + pow(d, 2) + pow(f, f);
  (void)llroundf(f);
  // CHECK: (void)hipshift::llroundf(f);
  std::printf("%d\n", std::ilogb(f));
  // CHECK: {{^}}  ::printf("%d\n", hipshift::ilogb(f));
  out[5] = cospi(d) + sinpif(f) + tgamma(f) + std::tgamma(d) + __powf(f, f);
  // CHECK: hipshift::cospi(d) + hipshift::sinpif(f) + hipshift::tgamma(f) + std::tgamma(d) + hipshift::powf(f, f);
  out[4] = std::abs(f) + std::abs(n) + std::isfinite(d) + std::sqrt(f);
  // CHECK: std::abs(f) + std::abs(n) + std::isfinite(d) + std::sqrt(f);
}

void host(float f, double d) {
  std::printf("%f\n", rsqrtf(f) + normcdf(d) + pow(d, 2));
  // CHECK: std::printf("%f\n", hipshift::rsqrtf(f) + hipshift::normcdf(d) + pow(d, 2));
}

namespace imported { using ::rsqrt; using ::rsqrtf; }
namespace standard = std;
__device__ double aliased(float f) { return standard::pow(f, 2) + standard::pow(f, f) + imported::rsqrtf(f); }
// CHECK: return standard::pow(f, 2.0) + standard::pow(f, f) + imported::rsqrtf(f);
__device__ float narrow(float f) { return imported::rsqrt(f); }
// CHECK: return hipshift::rsqrt(f);
float aliased_on_host(float f) { return imported::rsqrtf(f); }
// CHECK: return hipshift::rsqrtf(f);

#define POWER pow
// DIAG: :[[@LINE-1]]:{{.*}} warning: {{.*}} write 'std::pow' out
__device__ double hidden(float f) { return std::POWER(f, 2); }
