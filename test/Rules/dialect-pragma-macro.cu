// RUN: %nvcc -ptx %s -o /dev/null
// RUN: check-rule %s %t
#define UNROLL #pragma unroll 4
// CHECK: #define UNROLL _Pragma("unroll 4")
#define NAME(pragma) #pragma
// CHECK: #define NAME(pragma) #pragma

__global__ void fill(char *out) {
  UNROLL
  for (int i = 0; i < 8; ++i)
    out[i] = NAME(abcdefgh)[i];
}
