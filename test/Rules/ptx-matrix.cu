// RUN: env ARCHS='gfx942 gfx1100' check-rule %s %t
// CHECK: #include "hipshift/ptx_matrix.h"
#include <cuda_fp16.h>

template <class T> struct Name;
template <> struct Name<half> { static constexpr char value[] = "f16"; };
template <> struct Name<short> { static constexpr char value[] = "bf16"; };
struct Unrelated { static constexpr char value[] = "text"; };

template <class T, int Count> __device__ void built(float *d, unsigned *r, unsigned row) {
  // CHECK: if (hipshift::ptx::spelled(Name<T>::value, "bf16")) {
  // CHECK-NEXT: mma<float, {{.*}}bf16, {{.*}}bf16, float>({r[0], r[1]}, {r[2]}, {d[0], d[1], d[2], d[3]}).assign_to(d[0], d[1], d[2], d[3]);
  // CHECK-NEXT: } else if (hipshift::ptx::spelled(Name<T>::value, "f16")) {
  // CHECK-NOT: "text"
  asm("mma.sync.aligned.m16n8k8.row.col.f32.%7.%8.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(r[0]), "r"(r[1]), "r"(r[2]), "C"(Name<T>::value), "C"(Name<T>::value));
  // CHECK: ldmatrix<2, {{.*}}by_columns>({{.*}}shared(row, 16)).assign_to(r[0], r[1]);
  // CHECK-NEXT: static_assert(
  // CHECK-NEXT: (Count) == 2,
  asm("ldmatrix.sync.aligned.m8n8.x%3.trans.shared.b16 {%0,%1}, [%2 + 16];" : "=r"(r[0]), "=r"(r[1]) : "r"(row), "n"(Count));
}

__global__ void plain(float *d, unsigned *r, int *s) {
  built<half, 2>(d, r, 0);
  // CHECK: mma<int32_t, hipshift::ptx::u4, hipshift::ptx::s4, int32_t, hipshift::ptx::satfinite>({r[0]}, {r[1]}, {0, 0}).assign_to(s[0], s[1]);
  asm("mma.sync.aligned.m8n8k32.row.col.satfinite.s32.u4.s4.s32 {%0,%1}, %2, %3, {0,0};" : "=r"(s[0]), "=r"(s[1]) : "r"(r[0]), "r"(r[1]));
  // CHECK: hipshift::ptx::stmatrix(hipshift::ptx::shared(r[0]), {r[1]});
  asm("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(r[0]), "r"(r[1]));
}
