// RUN: env ARCHS='gfx942 gfx1100' check-rule %s %t
// CHECK: #include "hipshift/wmma.h"
#include <mma.h>
using namespace nvcuda::wmma;

using A = fragment<matrix_a, 16, 16, 16, half, row_major>;
using B = fragment<matrix_b, 16, 16, 16, half, col_major>;
using C = fragment<accumulator, 16, 16, 16, float>;

// CHECK-LABEL: void alike(
__global__ void alike(const half *in, float *out, float alpha, int rows) {
  // CHECK: hipshift::native<A> x[2];
  A x[2];
  // CHECK: hipshift::native<B> b;
  B b;
  // CHECK: hipshift::native<fragment<accumulator, 16, 16, 16, float>> sum, bias;
  fragment<accumulator, 16, 16, 16, float> sum, bias;
  // CHECK: hipshift::native<fragment<accumulator, 16, 16, 16, half>> narrow;
  fragment<accumulator, 16, 16, 16, half> narrow;
  fill_fragment(sum, 0);
  alpha /= 2;
  load_matrix_sync(b, in, 16);
  for (int k = 0; k < 2; ++k) {
    load_matrix_sync(x[k], in + 256 * k, 16);
    mma_sync(sum, x[k], b, sum);
  }
  if (threadIdx.x / warpSize < rows) {
    load_matrix_sync(bias, out, 16, mem_row_major);
    for (int i = 0; i < sum.num_elements; ++i) {
      const float scaled = alpha * sum.x[i] + bias.x[i];
      narrow.x[i] = __float2half(fmaxf(scaled, 0));
    }
    store_matrix_sync(reinterpret_cast<half *>(out), narrow, 16, mem_row_major);
  }
}

// CHECK-NOT: native
__device__ void helper(C &);
#define FIRST c.x[0]

__global__ void by_index(float *out) { A a; B b; C c; mma_sync(c, a, b, c); *out = c.x[2]; }
__global__ void by_macro(float *out) { A a; B b; C c; mma_sync(c, a, b, c); *out = FIRST; }
__global__ void by_address(float *out) { A a; B b; C c; mma_sync(c, a, b, c); *out = *(float *)&c; }
__device__ void by_parameter(C &c) { A a; B b; mma_sync(c, a, b, c); }
template <int> __global__ void by_helper() { A a; B b; C c; mma_sync(c, a, b, c); helper(c); }
template <int> __global__ void by_sibling() { A a; B b; C c, d; mma_sync(c, a, b, c); helper(d); }
__global__ void filled_by_lane() { A a; B b; C c; fill_fragment(c, threadIdx.x); mma_sync(c, a, b, c); }

__global__ void scaled_by_lane(const float *scales) {
  A a; B b; C c;
  const float scale = scales[threadIdx.x / 4];
  mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; ++i) c.x[i] *= scale;
}
__global__ void scaled_by_index() {
  A a; B b; C c;
  mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; ++i) c.x[i] *= i;
}
__global__ void in_some_lanes() {
  A a; B b; C c;
  mma_sync(c, a, b, c);
  if (threadIdx.x < 4)
    for (int i = 0; i < c.num_elements; ++i) c.x[i] = 0;
}
__global__ void summed(float *out) {
  A a; B b; C c;
  mma_sync(c, a, b, c);
  float total = 0;
  for (int i = 0; i < c.num_elements; ++i) total += c.x[i];
  *out = total;
}
__global__ void chained() {
  A a; B b; C c;
  mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; ++i) a.x[i] = c.x[i];
  mma_sync(c, a, b, c);
}
__device__ void scaled_by_parameter(float scale) {
  A a; B b; C c;
  mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; ++i) c.x[i] *= scale;
}
__device__ void find_row(int &);
template <int> __global__ void set_by_reference() {
  A a; B b; C c;
  int row = 0;
  find_row(row);
  mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; ++i) c.x[i] += row;
}
__global__ void skipped_by_some_lanes() {
  A a; B b; C c;
  for (int k = 0; k < 2; ++k) {
    mma_sync(c, a, b, c);
    if (threadIdx.x % 2) continue;
    for (int i = 0; i < c.num_elements; ++i) c.x[i] = 0;
  }
}
#define IN_ONE_LANE if (threadIdx.x == 0)
__global__ void hidden_test() { A a; B b; C c; IN_ONE_LANE fill_fragment(c, 1); mma_sync(c, a, b, c); }

struct Derived : C {};
__global__ void derived() { A a; B b; Derived c; mma_sync(c, a, b, c); }
__global__ void aligned() { A a; B b; alignas(16) C c; mma_sync(c, a, b, c); }
__global__ void in_two_branches() {
  A a; C c;
#ifndef BY_ROWS
  B b;
#else
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
#endif
  mma_sync(c, a, b, c);
}
template <class Epilogue> __global__ void by_functor() {
  A a; B b; C c;
  mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; ++i) c.x[i] = Epilogue{}(c.x[i]);
}
