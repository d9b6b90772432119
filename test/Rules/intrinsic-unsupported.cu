// RUN: check-rule %s %t
__global__ void kernel(int *p, double d) {
  __prof_trigger(1);
  // DIAG: :[[@LINE-1]]:3: error: HIP has no '__prof_trigger'; {{.*}} rocprofiler [intrinsic-unsupported]
  p[0] = __isConstant(p);
  // DIAG: :[[@LINE-1]]:10: error: HIP has no '__isConstant'
  p[1] = double2int(d);
  // DIAG: :[[@LINE-1]]:10: error: HIP has no 'double2int'
  p[2] = any(from_a_missing_header(p));
}

__device__ double dmul(double a, double b) { return a * b; }
__device__ double square(double x) { return dmul(x, x); }
// CHECK: return dmul(x, x);
