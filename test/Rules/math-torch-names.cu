// RUN: env AMD_FLAGS=-I%S/Inputs/torch check-rule %s %t

// The names stay where no source includes PyTorch's headers.
// RUN: grep -v 'ATen\|CHECK' %s | hipshift translate - | grep -F 'return std::min(a, b)'

#include <ATen/cuda/DeviceUtils.cuh>
#include <algorithm>
#include <cmath>

long onHost(long a, long b, float x) {
  if (std::ceil(x) > ::std::max(x, 1.0f))
    // CHECK: if ((std::ceil)(x) > (::std::max)(x, 1.0f))
    return std::min(a, b);
  // CHECK: return (std::min)(a, b);
  return std::max<long>(a, std::sqrt(x));
  // CHECK: return std::max<long>(a, std::sqrt(x));
}

__global__ void onDevice(float *x) { x[0] = std::max(std::exp(x[1]), x[2]); }
// CHECK: x[0] = (std::max)(std::exp(x[1]), x[2]);
