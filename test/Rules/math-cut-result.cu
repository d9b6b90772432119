// RUN: check-rule %s %t
#include <cmath>

#define POWER(n) powf(2, n)
// DIAG: [[@LINE-1]]:18: warning: the result of 'powf' is approximate, {{.*}} [math-cut-result]

__device__ float bits_of(int n) { return log2f(n); }
// DIAG: [[@LINE-1]]:42: warning: the result of 'log2f'

__global__ void reported(int *out, float *real, int n, float x) {
  out[0] = (int)std::pow(2.0, (double)n);
  // DIAG: [[@LINE-1]]:22: warning: the result of 'pow'
  out[1] = POWER(n) - 1;
  out[2] = bits_of(n) + 1;
  real[0] = ceilf(logf(n) / logf(2));
  // DIAG: [[@LINE-1]]:19: warning: the result of 'logf'
  const float root = cbrtf(x);
  // DIAG: [[@LINE-1]]:22: warning: the result of 'cbrtf'
  out[3] = root;
  out[4] = __float2int_rd(__fdividef(x, n));
  // DIAG: [[@LINE-1]]:27: warning: the result of '__fdividef'
  out[5] += n * powf(10, n);
  // DIAG: [[@LINE-1]]:17: warning: the result of 'powf'
  out[6] = __logf(x) * 1.442695f;
  // DIAG: [[@LINE-1]]:12: warning: the result of '__logf'
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += exp10f(i);
  // DIAG: [[@LINE-1]]:12: warning: the result of 'exp10f'
  out[7] = sum;
}

__global__ void silent(int *out, float *real, int n, float x) {
  out[0] = (int)rintf(powf(2, n)) + (int)(powf(2, n) + 0.5f) + lrintf(cbrtf(x));
  out[1] = 255 * powf(x, 1 / 2.2f);
  out[2] = (int)(n * cosf(x)) + (int)(10 * log10f(x)) + (int)sqrtf(x);
  out[3] = (int)exp2f(n) + __float2int_rn(log2f(x));
  float power = powf(3, n);
  real[0] = power;
  power = roundf(power);
  out[4] = power;
}

int on_host(int n) { return (int)pow(2, n); }
