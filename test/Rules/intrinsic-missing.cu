// RUN: env ARCHS="gfx90a gfx1030" check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/intrinsic-missing.cu -o /dev/null
#include <cuda_bf16.h>
#include <cuda_runtime.h>

// CHECK-DAG: #include "hipshift/simd.h"
// CHECK-DAG: #include "hipshift/integer.h"
// CHECK-DAG: #include "hipshift/atomic.h"

#define ADD_BYTES __vadd4
// CHECK: #define ADD_BYTES hipshift::vadd4
#ifdef __dp4a
// CHECK: #ifdef __dp4a
#endif

template <class T> __device__ T stream(const T *p) { return __ldlu(p); }
// CHECK: return hipshift::ldlu(p);

__global__ void kernel(unsigned *u, int *i, float4 *v, __nv_bfloat162 *b, float x) {
  u[0] = ADD_BYTES(u[1], ::__vsadu4(u[2], umin(u[3], 7)));
  // CHECK: ADD_BYTES(u[1], ::hipshift::vsadu4(u[2], hipshift::umin(u[3], 7)));
  atomicAdd_block(i, __dp4a(i[1], i[2], 0));
  // CHECK: hipshift::atomicAdd_block(i, hipshift::dp4a(i[1], i[2], 0));
  __stcs(v, stream(v + 1));
  // CHECK: hipshift::stcs(v, stream(v + 1));
  b[0] = make_bfloat162(__float2bfloat16_rn(x), __float2bfloat16_rz(x));
  // CHECK: __halves2bfloat162(__float2bfloat16(x), hipshift::float2bfloat16_rz(x));
  u[4] = __brev(u[5]) + __byte_perm(u[6], u[7], 0x3210);
  // CHECK: u[4] = __brev(u[5]) + __byte_perm(u[6], u[7], 0x3210);
}

struct Range {
  int umax;
  int llmin(int, int);
};
int own(Range r, int umin) { return r.umax + r.llmin(1, 2) + umin; }
// CHECK: { return r.umax + r.llmin(1, 2) + umin; }

namespace imported { using ::umax; }
// CHECK: namespace imported { using ::hipshift::umax; }
__device__ unsigned qualified(unsigned n) { return imported::umax(n, 2); }
// CHECK: { return hipshift::umax(n, 2); }
