// RUN: check-rule %s %t
#include <cuda_runtime.h>

// CHECK: typedef float2 Point;
typedef struct float2 Point;
// CHECK: double4 wide = make_double4(1, 2, 3, 4);
double4_32a wide = make_double4_32a(1, 2, 3, 4);
// CHECK: void fill(longlong4 *out, const int3 *in);
void fill(longlong4_16a *out, const struct int3 *in);

// CHECK: struct point3 { int x; };
struct point3 { int x; };
// CHECK: struct point3 own4_16a;
struct point3 own4_16a;
