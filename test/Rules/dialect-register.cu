// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
#define FAST register
// CHECK: #define FAST {{$}}
__device__ int twice(register int x) {
  // CHECK: twice(int x)
  register const int two = 2; // a register
  // CHECK: {{^}}  const int two = 2; // a register
  FAST int registered = x * two;
  return registered;
}
