// RUN: check-rule %s %t
#include <cstdint>
typedef uint64_t ullong;
// CHECK: typedef uint64_t ullong_own;
typedef unsigned char uchar;
// CHECK: typedef unsigned char uchar;
__global__ void widen(ullong *out, uchar in) { *out = in; }
// CHECK: widen(ullong_own *out, uchar in)
