// RUN: %nvcc -std=c++20 -w -ptx %s -o /dev/null
// RUN: env AMD_FLAGS="-std=c++20 -DOTHER_BUILD" check-rule %s %t
#include <array>
#include <cuComplex.h>
#include <cuda_runtime.h>

typedef float4 Colour;
struct Ray { float3 from, to; int depth; };
struct Pairs { int2 items[2]; };
__device__ void take(int3) {}

// CHECK: #define UNIT_X {1, 0, 0}
#define UNIT_X {1}
#define FIRST_TWO 1, 2

// CHECK: __constant__ int2 steps[] = {{[{][{]}}1, 0}, {0, 1}, {-1, 0}};
__constant__ int2 steps[] = {1, 0, 0, 1, -1};

// CHECK: float4 widen(float2 v) { return {v.x, v.y, 0, 0}; }
__device__ float4 widen(float2 v) { return {v.x, v.y}; }

template <class T> __device__ T sum(const T *items) {
  // CHECK: T total = {};
  T total = {0};
  // CHECK: T parts[2] = {};
  T parts[2] = {0};
  // CHECK: float2 scaled{sizeof(T) * 1.f, 0};
  float2 scaled{sizeof(T) * 1.f};
  return total;
}

template <class T> __device__ float4 lift(T x) {
  // CHECK: return float4{x, 0, 0, 0};
  return float4{x};
}

__global__ void changed(float s, float4 *out) {
  // CHECK: int4 a{7, 0, 0, 0}, b = {1, 2, 0, 0,};
  int4 a{7}, b = {1, 2,};
  // CHECK: Colour c = {0, 0, 0, 0};
  Colour c = {0};
  // CHECK: hipComplex one = {1, 0};
  cuComplex one = {1};
  // CHECK: *out = float4{s, 0, 0, 0};
  *out = float4{s};
  // CHECK: take({5, 0, 0});
  take({5});
  // CHECK: int1 single = int1{3};
  int1 single = {3};
  // CHECK: int4 named = {0, 2, 0, 4}, early = {1, 0, 0, 0};
  int4 named = {.y = 2, .w = 4}, early = {.x = 1};
  // CHECK: int2 round(3, 0);
  int2 round(3);
  // CHECK: int3 axis = UNIT_X, plane = {FIRST_TWO, 0};
  int3 axis = UNIT_X, plane = {FIRST_TWO};
  // CHECK: Ray flat = {{[{][{]}}1, 2, 3}, {4, 5, 6}, 7}, part = {{[{][{]}}1, 0, 0}}, none = {};
  Ray flat = {1, 2, 3, 4, 5, 6, 7}, part = {{1}}, none = {0};
  // CHECK: Pairs pairs = {int2{1, 2}, int2{3, 4}};
  Pairs pairs = {1, 2, 3, 4};
  // CHECK: std::array<int2, 1> boxed = {int2{1, 2}};
  std::array<int2, 1> boxed = {1, 2};
  // CHECK: int2 sized[] = {{[{][{]}}0, 0}};
  int2 sized[] = {0};
  sum(out), sum(&s), lift(s);
#ifdef OTHER_BUILD
  // CHECK: float4 unseen{s, 0, 0, 0}, copy{c};
  float4 unseen{s}, copy{c};
  // CHECK: Colour other = {1, 2, 0, 0};
  Colour other = {1, 2};
  // CHECK: float4 unclear{out[0]};
  float4 unclear{out[0]};
#endif
}

__global__ void unchanged(float4 v) {
  // CHECK: float4 full{1, 2, 3, 4}, empty = {}, zero{0}, copy{v}, again = {v};
  float4 full{1, 2, 3, 4}, empty = {}, zero{0}, copy{v}, again = {v};
  // CHECK: float4 list[3] = {v, {1, 2, 3, 4}};
  float4 list[3] = {v, {1, 2, 3, 4}};
  // CHECK: dim3 shape{4};
  dim3 shape{4};
  // CHECK: struct Own { int x, y; } own{1};
  struct Own { int x, y; } own{1};
}

#define VECTOR(T, N) T##N
#if 0
__device__ void unparsed(float s) {
  // CHECK: VECTOR(float, 3) v{hipshift::braced<decltype(v)>(s)};
  VECTOR(float, 3) v{s};
  // CHECK: float plain{s};
  float plain{s};
}
template <class T> struct Derived : T {
  using Base = T;
  // CHECK: Derived(float s) : Base{hipshift::braced<Base>(s)} {}
  Derived(float s) : Base{s} {}
};
#endif

template <class T> struct Strong { Strong(T) {} };
// CHECK: #define STRONG(Name, T) struct Name : Strong<T> { Name(T v) : Strong<T>(v) {} };
#define STRONG(Name, T) struct Name : Strong<T> { Name(T v) : Strong<T>(v) {} };
template <class T> struct Stronger : Strong<Strong<T>> {
  // CHECK: , kept{hipshift::braced<decltype(kept)>(x)} {}
  Stronger(float x, Strong<T> s) : Strong<Strong<T>>{s}, kept{x} {}
  T kept;
};
