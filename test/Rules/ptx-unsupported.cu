// RUN: check-rule %s %t
// CHECK-NOT: HIPSHIFT_PTX
#include <cuda_runtime.h>

// DIAG: :[[@LINE+1]]:24: error: PTX instruction 'wgmma.mma_async.sync.aligned.' has no AMD equivalent
#define PRODUCT(shape) asm volatile("wgmma.mma_async.sync.aligned." shape ";")
// DIAG: :[[@LINE+1]]:19: error: the translation of this PTX uses the name 'x'; rename that macro parameter
#define COLUMN(x) asm("mov.u32 %0, %%tid.x;" : "=r"(x))
#define BOTH(v) "=r"(v[0]), "=r"(v[1])

__device__ void hardware(float *d, unsigned *r, unsigned s) {
  // DIAG: :[[@LINE+1]]:3: error: cannot translate PTX instruction 'ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8': {{.*}} [ptx-unsupported]
  asm("ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8 {%0, %1}, [%2];" : "=r"(r[0]), "=r"(r[1]) : "r"(s));
  // DIAG: error: PTX instruction 'cp.async.bulk.commit_group' {{.*}} ordinary loads and stores
  asm("cp.async.bulk.commit_group;");
  // DIAG: error: PTX instruction 'ld.shared::cluster.u32' {{.*}} no thread block clusters
  asm("ld.shared::cluster.u32 %0, [%1];" : "=r"(r[0]) : "r"(s));
  // DIAG: error: cannot translate PTX instruction 'mov.u32': AMD has no register like '%nsmid'
  asm("mov.u32 %0, %%nsmid;" : "=r"(r[0]));
  // DIAG: error: cannot translate PTX instruction 'vadd.u32.u32.u32.sat': NVIDIA's GPUs do not compute this form
  asm("vadd.u32.u32.u32.sat %0.h1, %1, %1, %1;" : "=r"(r[0]) : "r"(s));
  // DIAG: error: PTX instruction 'exit' has no AMD equivalent
  asm("exit;");
}

__device__ void illegible(unsigned *r, float f) {
  // DIAG: error: this PTX is built from 'FROM_ELSEWHERE', whose value is not known
  asm(FROM_ELSEWHERE : "=r"(r[0]));
  // DIAG: error: the PTX operand 'BOTH' is not known
  asm("mov.b64 {%0, %1}, 0;" : BOTH(r));
  // DIAG: error: a directive or a macro hides part of this PTX statement
  asm("mov.u32 %0, 1;"
#ifdef TWICE
      "add.u32 %0, %0, %0;"
#endif
      : "=r"(r[0]));
  { asm(".reg .u32 t;"); }
  // DIAG: error: cannot translate PTX instruction 'mov.u32': 't' is not a register that this statement, or an earlier one in its block, declares
  asm("mov.u32 %0, t;" : "=r"(r[0]));
  // DIAG: error: the PTX directive '.shared.u32' has no translation
  asm(".shared .u32 cell; ld.shared.u32 %0, [cell];" : "=r"(r[0]));
  // DIAG: error: cannot translate PTX instruction 'bra.uni': the label 'OUT' is in another statement
  asm("bra.uni OUT;");
}

#define bf16 short
__device__ void invalid(unsigned a, float f, bf16 h) {
  // DIAG: error: the translation of this PTX uses the name 'bf16'; rename that macro [
  asm("cvt.f32.bf16 %0, %1;" : "=f"(f) : "h"(h));
  // DIAG: error: cannot translate PTX instruction 'frobnicate.u32': it is unknown
  asm("frobnicate.u32 %0;" : "+r"(a));
  // DIAG: error: cannot translate PTX instruction 'add.u32': it has too few operands
  asm("add.u32 %0, %0;" : "+r"(a));
  // DIAG: error: cannot translate PTX instruction 'not.b32': the statement has no operand %1
  asm("not.b32 %0, %1;" : "+r"(a));
  // DIAG: error: cannot translate PTX instruction 'mul.f32': '2' is not a .f32 constant
  asm("mul.f32 %0, %0, 2;" : "+f"(f));
  // DIAG: error: the PTX ends in mid-instruction
  asm("ld.u32 %0, [%0" : "+r"(a));
}

// A replacement beside the original settles the matter.
__device__ void ported() {
#ifdef __HIP_PLATFORM_AMD__
  __syncthreads();
#else
  asm("barrier.cluster.wait;");
#endif
}
