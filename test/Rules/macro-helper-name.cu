// RUN: check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/macro-helper-name.cu -o /dev/null
#define syncwarp() __syncwarp()
// CHECK: #define syncwarp() hipshift::syncwarp()
#define dp4a(a, b) __dp4a(a, b, 0)
#ifdef ALIASES
#define vadd4 __vadd4
#define ADD_TWICE(a) __vadd4(a, a)
// DIAG: :[[@LINE-1]]:22: warning: the macro 'vadd4' would replace
#endif

__global__ void k(int *p) {
  syncwarp();
  // CHECK: {{^}}  syncwarp();
  __syncwarp(3);
  // CHECK: (hipshift::syncwarp)(3);
  p[0] = dp4a(p[1], p[2]) + ::__dp4a(p[1], p[2], p[3]) + __vsub4(p[1], 1);
  // CHECK: = dp4a(p[1], p[2]) + (::hipshift::dp4a)(p[1], p[2], p[3]) + hipshift::vsub4(p[1], 1);
}

#define volatile
// DIAG: :[[@LINE-1]]:9: warning: this macro breaks the headers
#undef volatile
