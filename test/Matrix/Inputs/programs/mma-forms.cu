// The common forms of PTX's mma.sync, on registers filled straight from memory: each lane's layout must hold.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include "../harness.cuh"

constexpr int Threads = 96;

#define FOUR_BY_TWO(kernel, instruction, Sum, constraint)                                           \
  __global__ void kernel(const uint4* a, const uint2* b, Sum* d) {                                  \
    const uint4 x = a[threadIdx.x];                                                                 \
    const uint2 y = b[threadIdx.x];                                                                 \
    Sum* s = d + 4 * threadIdx.x;                                                                   \
    asm volatile(instruction " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"               \
                 : constraint(s[0]), constraint(s[1]), constraint(s[2]), constraint(s[3])           \
                 : "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(y.x), "r"(y.y));                     \
  }

FOUR_BY_TWO(f16, "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", float, "+f")
FOUR_BY_TWO(bf16, "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32", float, "+f")
FOUR_BY_TWO(tf32, "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32", float, "+f")
FOUR_BY_TWO(e4m3, "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32", float, "+f")
FOUR_BY_TWO(s8, "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32", int, "+r")
FOUR_BY_TWO(u8s8, "mma.sync.aligned.m16n8k32.row.col.satfinite.s32.u8.s8.s32", int, "+r")
FOUR_BY_TWO(s4, "mma.sync.aligned.m16n8k64.row.col.s32.s4.s4.s32", int, "+r")

__global__ void half_sum(const uint4* a, const uint2* b, half* d) {
  const uint4 x = a[threadIdx.x];
  const uint2 y = b[threadIdx.x];
  unsigned* s = reinterpret_cast<unsigned*>(d) + 2 * threadIdx.x;
  asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%8,%9};"
      : "=r"(s[0]), "=r"(s[1])
      : "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(y.x), "r"(y.y), "r"(s[0]), "r"(s[1]));
}

__global__ void short_k(const uint4* a, const uint2* b, float* d) {
  float* s = d + 4 * threadIdx.x;
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%7,%7,%7};"
      : "=f"(s[0]), "=f"(s[1]), "=f"(s[2]), "=f"(s[3])
      : "r"(a[threadIdx.x].x), "r"(a[threadIdx.x].y), "r"(b[threadIdx.x].x), "f"(0.0f));
}

__global__ void small_s8(const uint4* a, const uint2* b, int* d) {
  int* s = d + 4 * threadIdx.x;
  asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+r"(s[0]), "+r"(s[1])
      : "r"(a[threadIdx.x].x), "r"(b[threadIdx.x].x));
}

__global__ void f64(const uint4* a, const uint2* b, double* d) {
  double* s = d + 4 * threadIdx.x;
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+d"(s[0]), "+d"(s[1])
      : "d"(reinterpret_cast<const double*>(a)[threadIdx.x]), "d"(reinterpret_cast<const double*>(b)[threadIdx.x]));
}

template <class Element, class Sum>
void run(const char* name, void (*kernel)(const uint4*, const uint2*, Sum*), int limit = 4) {
  Element* a = upload(numbers<Element>(Threads * 16 / sizeof(Element), 1, -limit, limit));
  Element* b = upload(numbers<Element>(Threads * 8 / sizeof(Element), 2, -limit, limit));
  Sum* d = upload(numbers<Sum>(Threads * 4, 3, -9, 9));
  kernel<<<1, Threads>>>(reinterpret_cast<uint4*>(a), reinterpret_cast<uint2*>(b), d);
  report(name, d, Threads * 4);
}

int main() {
  run<half>("f16", f16);
  run<half>("f16 sum", half_sum);
  run<half>("m16n8k8", short_k);
  run<__nv_bfloat16>("bf16", bf16);
  run<float>("tf32", tf32);
  run<__nv_fp8_e4m3>("e4m3", e4m3);
  run<signed char>("s8", s8, 127);
  run<signed char>("u8 s8", u8s8, 127);
  run<signed char>("s4", s4, 127);
  run<signed char>("m8n8k16", small_s8, 127);
  run<double>("f64", f64);
}
