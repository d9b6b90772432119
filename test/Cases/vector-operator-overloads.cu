// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Defines component-wise arithmetic operators for float3 and uses them in a kernel.
#include <cuda_runtime.h>

inline __host__ __device__ float3 operator+(float3 l, float3 r) { return make_float3(l.x + r.x, l.y + r.y, l.z + r.z); }
inline __host__ __device__ float3 operator*(float3 l, float3 r) { return make_float3(l.x * r.x, l.y * r.y, l.z * r.z); }
inline __host__ __device__ float3 operator*(float3 l, float s) { return make_float3(l.x * s, l.y * s, l.z * s); }
inline __host__ __device__ float3 operator-(float3 v) { return make_float3(-v.x, -v.y, -v.z); }
inline __host__ __device__ void operator+=(float3 &l, float3 r) { l.x += r.x; l.y += r.y; l.z += r.z; }

__global__ void drift(float3 *pos, const float3 *vel, float3 drag, float dt) {
  int i = threadIdx.x;
  pos[i] += (vel[i] + -(vel[i] * drag)) * dt;
}

// CHECK: #if !defined(__HIP_PLATFORM_AMD__)
// CHECK-COUNT-5: inline __host__ __device__ {{.*}} operator
// CHECK-NEXT: #endif
// CHECK: pos[i] += (vel[i] + -(vel[i] * drag)) * dt;
