// Where translations go, and how they treat operands. kernels/ptx-*.cu check what they compute.
// RUN: env ARCHS="gfx90a gfx1100" check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/ptx-inline.cu -o %t/out.ptx
// RUN: FileCheck %s --check-prefix=NVIDIA --input-file %t/out.ptx
#include <cuda_runtime.h>
// CHECK-DAG: #include "hipshift/ptx_bits.h"
// CHECK-DAG: #include "hipshift/ptx_integer.h"
#include <cstdint>

enum class Colour : unsigned { Red };

// CHECK-LABEL: void placement(
// NVIDIA: bfe.u32
__global__ void placement(unsigned *p, unsigned a, unsigned b) {
  // CHECK:      {{^}}#ifdef __HIP_PLATFORM_AMD__
  // CHECK-NEXT: {{^}}  p[0] = hipshift::ptx::bfe<uint32_t>(a, b, 8);
  // CHECK-NEXT: {{^}}#else
  // CHECK-NEXT: {{^}}  asm("bfe.u32 %0, %1, %2, 8;" : "=r"(p[0]) : "r"(a), "r"(b)); // A byte.
  // CHECK-NEXT: {{^}}#endif
  asm("bfe.u32 %0, %1, %2, 8;" : "=r"(p[0]) : "r"(a), "r"(b)); // A byte.
  ++a;

  // Neighbours share one conditional.
  // CHECK:      p[1] = hipshift::lane_id();
  // CHECK-NEXT: p[2] = hipshift::ptx::popc<uint32_t>(a);
  // CHECK-NEXT: #else
  __asm("mov.u32 %0, %laneid;" : "=r"(p[1]));
  __asm__ __volatile__("popc.b32 %0," " %1;" : "=r"(p[2]) : "r"(a));

  // CHECK:      if (a){{$}}
  // CHECK-NEXT: #ifdef __HIP_PLATFORM_AMD__
  // CHECK-NEXT: {}
  // CHECK-NEXT: #else
  // CHECK-NEXT: asm("prefetch
  // CHECK-NEXT: #endif
  // CHECK-NEXT: else ++*p;
  if (a) asm("prefetch.global.L2 [%0];" ::"l"(p)); else ++*p;

  // CHECK:      #ifdef __HIP_PLATFORM_AMD__
  // CHECK-NEXT: {}
  // CHECK-NEXT: #else
  // CHECK-NEXT: asm("prefetch.global.L1
  if (b)
#ifdef COUNT
    ++*p;
#else
    asm("prefetch.global.L1 [%0];" ::"l"(p));
#endif

  // A guard must not capture the else.
  // CHECK:      if (b)
  // CHECK-NEXT: #ifdef
  // CHECK-NEXT: {
  // CHECK-NEXT:   if (ptx_q) __builtin_trap();
  asm(".reg .pred q; setp.eq.u32 q, %0, 0;" ::"r"(a));
  if (b)
    asm("@q trap;");
  else
    ++*p;
}

// CHECK-LABEL: void operands(
__device__ unsigned next();
__device__ void operands(unsigned *p, unsigned a, int i, float f, Colour c, double d) {
  // CHECK:      const auto asm_in1 = next();
  // CHECK-NEXT: a = hipshift::ptx::mul_hi<uint32_t>(asm_in1, asm_in1);
  asm("mul.hi.u32 %0, %1, %1;" : "=r"(a) : "r"(next()));
  // CHECK: (void)(i++);
  asm("mov.u32 %0, 010;" : "=r"(a) : "r"(i++));
  // CHECK:      auto &asm_out1 = p[i];
  // CHECK-NEXT: i = ptx::mov<uint32_t>(1);
  asm("mov.u32 %0, 1; mov.u32 %1, 2;" : "=r"(i), "=r"(p[i]));
  // CHECK:      auto asm_in1 = a;
  // CHECK-NEXT: asm_in1 = ptx::bit_not<uint32_t>(asm_in1);
  asm("not.b32 %1, %1; mov.b32 %0, %1;" : "=r"(i) : "r"(a));
  // CHECK: f = hipshift::ptx::mov<uint32_t>(threadIdx.y);
  asm("mov.b32 %0, %%tid.y;" : "=f"(f));
  // CHECK: c = hipshift::ptx::add<uint32_t>(c, (i++, a));
  asm("add.u32 %0, %0, %1;" : "+r"(c) : "r"(i++, a));
  // CHECK: f = hipshift::ptx::fma<float, hipshift::ptx::rz | hipshift::ptx::ftz>(f, 1.442695f, -0.5f);
  asm("fma.rz.ftz.f32 %0, %0, 0f3FB8AA3B, -0.5;" : "+f"(f));
  // CHECK: d = hipshift::ptx::max<double>(d, 0xfff0000000000000);
  asm("max.f64 %0, %0, 0dFFF0000000000000;" : "+d"(d));
  // CHECK: a = hipshift::ptx::ld<uint32_t>(hipshift::ptx::at(p, int64_t(sizeof *p) * 2LL));
  asm("ld.u32 %0, [%1 + %2 * 2];" : "=r"(a) : "l"(p), "n"(sizeof *p));
  // Other rules' changes reach the copy of an operand.
  // CHECK: a = hipshift::ptx::mov<uint32_t>(+hipErrorInvalidValue);
  asm("mov.u32 %0, %1;" : "=r"(a) : "r"(/* why */
                                        +cudaErrorInvalidValue));
#ifdef __clang__
  // CHECK:      a = i;
  // CHECK-NEXT: a = hipshift::ptx::sub<uint32_t>(a, asm_in2);
  asm("sub.u32 %[sum], %1, %[step];" : [sum] "=r"(a) : "0"(i), [step] "r"(*p));
#endif
}

// A chain that ends in its statement needs no shared flag.
// CHECK-LABEL: uint64_t own_carry(
// CHECK:      bool asm_carry = false;
// CHECK-NEXT: low = ptx::add_cc<uint32_t>(low, 1, asm_carry);
// CHECK-NEXT: high = ptx::addc<uint32_t>(high, 0, asm_carry);
__device__ uint64_t own_carry(unsigned low, unsigned high) {
  asm("add.cc.u32 %0, %0, 1; addc.u32 %1, %1, 0;" : "+r"(low), "+r"(high));
  return uint64_t(high) << 32 | low;
}

#define TEXT(x) #x
#define STRING(x) TEXT(x)
#define WIDTH 32
#define POINTER "l"
#define PTX(...) asm volatile(__VA_ARGS__)
#ifdef SIGNED
#define SIGN "s"
#else
#define SIGN "u"
#endif

// CHECK-LABEL: #define ROTATE(x, n) HIPSHIFT_PTX(({ \
// CHECK-NEXT: auto &asm_out0 = (x); \
// CHECK-NEXT: asm_out0 = hipshift::ptx::shf_l_wrap(asm_out0, asm_out0, n); \
// CHECK-NEXT: }), \
// CHECK-NEXT: asm("shf.l.wrap.b32
#define ROTATE(x, n) asm("shf.l.wrap.b32 %0, %0, %0, " #n ";" : "+r"(x))

// Uses that mean the same share one translation, and no others are accepted.
// CHECK-LABEL: #define LOAD(hint, d, p)
// CHECK-NEXT: (d) = hipshift::ptx::ld<uint32_t>(p);
// CHECK-NEXT: static_assert(
// CHECK-NEXT: spelled(#hint, "ca") ||
// CHECK-NEXT: spelled(#hint, "cs"),
#define LOAD(hint, d, p) asm("ld." #hint ".u32 %0, [%1];" : "=r"(d) : POINTER(p))
#define LOAD_TWO(hint, p) LOAD(hint, p[0], p + 2); LOAD(cs, p[1], p + 3)
#define ONCE(statement) do { statement; } while (0)
#define FORWARD(statement) ONCE(statement)

// CHECK-LABEL: void macros(
__device__ void macros(unsigned *p, unsigned a) {
  ROTATE(a, 3);
  LOAD_TWO(ca, p);
  // CHECK: a = hipshift::ptx::clz<uint32_t>(a);
  PTX("clz.b" STRING(WIDTH) " %0, %0;" : "+r"(a));
  // CHECK:      if (hipshift::ptx::spelled(SIGN, "s")) {
  // CHECK-NEXT:   a = hipshift::ptx::shr<int32_t>(a, 1);
  // CHECK-NEXT: } else if (hipshift::ptx::spelled(SIGN, "u")) {
  asm("shr." SIGN "32 %0, %0, 1;" : "+r"(a));
  // CHECK: FORWARD(HIPSHIFT_PTX((*p = hipshift::ptx::cvt<int8_t, uint32_t>(a)),
  FORWARD(asm("cvt.s8.u32 %0, %1;" : "=r"(*p) : "r"(a)));
}

__device__ void may_differ(unsigned *p, uint64_t *t) {
  // DIAG: :[[@LINE+1]]:3: warning: '*p++' is now evaluated once
  asm("not.b32 %0, %0;" : "+r"(*p++));
  // DIAG: :[[@LINE+1]]:3: warning: '%smid' becomes __smid(), {{.*}} [ptx-inline]
  asm("mov.u32 %0, %%smid;" : "=r"(p[0]));
  // DIAG: :[[@LINE+1]]:3: warning: '%warpid' becomes the warp's number
  asm("mov.u32 %0, %%warpid;" : "=r"(p[1]));
  // DIAG: :[[@LINE+1]]:3: warning: '%globaltimer' becomes wall_clock64()
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(t[0]));
  // CHECK: t[1] = ::clock64();
  // CHECK: hipshift::nanosleep(20);
  asm volatile("mov.u64 %0, %%clock64; nanosleep.u32 20;" : "=l"(t[1]));
}

// CHECK-LABEL: void not_ptx(
// CHECK-NOT: {{__HIP_PLATFORM_AMD__|HIPSHIFT}}
void not_ptx(unsigned x) {
  asm volatile("" ::: "memory");
#if defined(__x86_64__)
  asm volatile("pause; bswap %0" : "+r"(x));
#elif defined(__arm__)
  asm("vadd.f32 q0, q1, q2; vcvt.f32.u32 d0, d1; add.w %0, %0, #1" : "+r"(x));
#elif defined(__riscv)
  asm("fence.i; fence rw, rw");
#elif defined(__AMDGCN__)
  asm("v_add_u32 %0, 1, %0" : "+v"(x));
#endif
}
extern int renamed asm("another_name");
