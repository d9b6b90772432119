// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Puts the execution-space qualifiers on a member's declaration and leaves them off its definition.
#include <cuda_runtime.h>

struct Line {
  float slope, offset;
  __host__ __device__ float at(float x) const;
};

inline float Line::at(float x) const { return slope * x + offset; }

__global__ void plot(Line line, float *y) { y[threadIdx.x] = line.at(threadIdx.x); }

// CHECK: __host__ __device__ inline float Line::at
